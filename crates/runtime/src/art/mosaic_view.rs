//! Drawing a mosaic: whole or in part, tinted, blended or flipped.

use core::ops::Range;

use clutch_core::art::CellMap;
use clutch_core::blend::Blend;
use clutch_core::clut::Clut;
use clutch_core::color::Rgb;
use clutch_core::point::Point;
use clutch_core::rect::Rect;
use clutch_core::vram::ClutGrid;

use super::mosaic::Mosaic;
use crate::draw::{Draw, Frame, Position, Sprite};

/// A part of a [`Mosaic`], and how to draw it. Like a sprite, it is a small value that owns no VRAM.
#[derive(Clone, Copy, Debug)]
pub struct MosaicView<'a> {
    mosaic: &'a Mosaic,
    /// The texels that show.
    window: Rect,
    tint: Rgb,
    blend: Option<Blend>,
    flips: (bool, bool),
}

impl<'a> From<&'a Mosaic> for MosaicView<'a> {
    #[inline(always)]
    fn from(mosaic: &'a Mosaic) -> Self {
        let window = Rect::new(0, 0, mosaic.width(), mosaic.height());
        Self { mosaic, window, tint: Rgb::NEUTRAL, blend: None, flips: (false, false) }
    }
}

impl<'a> From<&MosaicView<'a>> for MosaicView<'a> {
    #[inline(always)]
    fn from(view: &Self) -> Self {
        *view
    }
}

macro_rules! views {
    ($lifetime:lifetime) => {
        /// Multiplies its colours: 128 leaves a channel as it is, 0 removes it and 255 doubles it.
        #[inline(always)]
        #[must_use]
        pub fn tint(&self, tint: Rgb) -> MosaicView<$lifetime> {
            MosaicView { tint, ..self.into() }
        }

        /// Mixes it with the picture. The GPU does that only for colours whose blend flag is set.
        #[inline(always)]
        #[must_use]
        pub fn blend(&self, blend: Blend) -> MosaicView<$lifetime> {
            MosaicView { blend: Some(blend), ..self.into() }
        }

        /// Mirrors it left to right if `x`, and top to bottom if `y`.
        #[inline(always)]
        #[must_use]
        pub fn flip(&self, x: bool, y: bool) -> MosaicView<$lifetime> {
            let view = MosaicView::from(self);
            MosaicView { flips: (view.flips.0 ^ x, view.flips.1 ^ y), ..view }
        }

        /// The part that starts `x` and `y` texels in from the top left as it is drawn, cut short
        /// where it ends.
        #[inline(always)]
        #[must_use]
        pub fn crop(&self, x: u16, y: u16, width: u16, height: u16) -> MosaicView<$lifetime> {
            let view = MosaicView::from(self);
            let (x, width) = view.across(0).part(x, width);
            let (y, height) = view.down(0).part(y, height);
            MosaicView { window: Rect::new(x, y, width, height), ..view }
        }
    };
}

impl Mosaic {
    views!('_);
}

impl<'a> MosaicView<'a> {
    views!('a);

    /// The width in texels.
    #[inline]
    pub fn width(&self) -> u16 {
        self.window.width
    }

    /// The height in texels.
    #[inline]
    pub fn height(&self) -> u16 {
        self.window.height
    }

    #[inline(always)]
    fn across(&self, at: i32) -> Span {
        Span { start: self.window.x, length: self.window.width, at, is_flipped: self.flips.0 }
    }

    #[inline(always)]
    fn down(&self, at: i32) -> Span {
        Span { start: self.window.y, length: self.window.height, at, is_flipped: self.flips.1 }
    }

    /// Draws the cells that show, a row of a piece at a time.
    #[inline(never)]
    fn draw_cells<const FLIPS: bool>(&self, frame: &mut Frame, at: (i32, i32), clut: Clut) {
        let size = (self.width().into(), self.height().into());
        let Some([first, last]) = frame.visible(at, size) else { return };
        let (CellMap { side, palettes }, grid) = (self.mosaic.cells, self.mosaic.cluts().grid());
        let (across, down) = (self.across(at.0), self.down(at.1));
        let (columns, rows) =
            (across.shown(first.0, last.0, side), down.shown(first.1, last.1, side));
        let stride = usize::from(self.mosaic.width().div_ceil(side));
        for (corner, texture) in self.mosaic.pieces() {
            let (left, top) = (corner.x() as u16, corner.y() as u16);
            let (x, mut y) = (columns.start.max(left), rows.start.max(top));
            let width = columns.end.min(left + texture.width()).saturating_sub(x);
            let bottom = rows.end.min(top + texture.height());
            let piece = texture.crop(x - left, 0, width, u16::MAX).tint(self.tint);
            let piece = self.blend.map_or(piece, |blend| piece.blend(blend));
            let mut strip = Strip {
                sprite: piece,
                first_width: side - x % side,
                side,
                flips: self.flips,
                grid,
                clut,
            };
            while y < bottom && width > 0 {
                let height = (side - y % side).min(bottom - y);
                let cell = usize::from(y / side) * stride + usize::from(x / side);
                strip.sprite = piece.crop(0, y - top, width, height);
                let at = (across.place(x, width), down.place(y, height));
                strip.draw::<FLIPS>(frame, at, palettes.get(cell..).unwrap_or_default());
                y += height;
            }
        }
    }
}

/// Cells side by side, within one texture.
struct Strip {
    sprite: Sprite,
    /// The texels that the first cell has here, at most.
    first_width: u16,
    side: u16,
    flips: (bool, bool),
    grid: ClutGrid,
    /// The first palette of the picture.
    clut: Clut,
}

impl Strip {
    /// `palettes` starts with that of its first cell.
    #[inline(never)]
    fn draw<const FLIPS: bool>(&self, frame: &mut Frame, at: (i32, i32), palettes: &[u16]) {
        let Self { sprite, first_width, side, flips, grid, clut } = *self;
        let (whole, mut palettes) = (u32::from(sprite.width()), palettes.iter());
        let mut next_clut =
            || clut.without_lease().moved_by(grid.id_offset(palettes.next().map_or(0, |&it| it)));
        let (mut start, mut end) = (0, u32::from(first_width));
        if !FLIPS && frame.whole_cells(&sprite, at, (end, side.into()), &mut next_clut) {
            return;
        }
        while start < whole {
            let (part, clut) = (sprite.columns(start, end.min(whole)), next_clut());
            let x = if FLIPS && flips.0 { whole - end.min(whole) } else { start };
            let at = at.moved(Point::wrapping(x as i32, 0));
            match FLIPS {
                true => part.flip(flips.0, flips.1).draw(frame, at, clut),
                false => part.draw(frame, at, clut),
            }
            (start, end) = (end, end + u32::from(side));
        }
    }
}

/// A window along one axis, and where it is drawn.
struct Span {
    start: u16,
    length: u16,
    at: i32,
    is_flipped: bool,
}

impl Span {
    /// The first texel and the length of the part that is drawn `offset` pixels in.
    #[inline(always)]
    fn part(&self, offset: u16, length: u16) -> (u16, u16) {
        let offset = offset.min(self.length);
        let length = length.min(self.length - offset);
        (self.start + if self.is_flipped { self.length - offset - length } else { offset }, length)
    }

    /// The texels of the cells that show from pixel `first` to `last`.
    #[inline(always)]
    fn shown(&self, first: i32, last: i32, side: u16) -> Range<u16> {
        let (start, length) = self.part((first - self.at) as u16, (last - first + 1) as u16);
        let end = (start + length).next_multiple_of(side);
        (start - start % side).max(self.start)..end.min(self.start + self.length)
    }

    /// The pixel where `length` texels from `start` are drawn.
    #[inline(always)]
    fn place(&self, start: u16, length: u16) -> i32 {
        let offset = start - self.start;
        self.at + i32::from(if self.is_flipped { self.length - offset - length } else { offset })
    }
}

impl Draw for MosaicView<'_> {
    // Once this is inlined, a game that never flips one links no code for it.
    #[inline(always)]
    fn draw(&self, frame: &mut Frame, at: impl Position, clut: Clut) {
        match self.flips {
            (false, false) => self.draw_cells::<false>(frame, at.pixels(), clut),
            _ => self.draw_cells::<true>(frame, at.pixels(), clut),
        }
    }
}

impl Draw for Mosaic {
    #[inline(always)]
    fn draw(&self, frame: &mut Frame, at: impl Position, clut: Clut) {
        MosaicView::from(self).draw(frame, at, clut);
    }
}
