//! Text, in the built-in font or a game's own.

use core::fmt::{self, Display, Write};

use clutch_core::art::Depth;
use clutch_core::clut::Clut;
use clutch_core::color::Rgb;
use clutch_core::point::Point;
use clutch_core::rect::Rect;
use clutch_core::{font, layout};

use super::grid::Grid;
use super::pen::Pen;
use super::{Frame, Sprite};
use crate::Gpu;

/// A bitmap font: a sheet of equal cells that hold consecutive characters, row by row.
#[derive(Clone, Copy, Debug)]
pub struct Font<'a> {
    grid: Grid,
    clut: Clut,
    first: char,
    advances: &'a [u8],
    line_height: u16,
}

impl<'a> Font<'a> {
    /// A font whose cells are `width` by `height` texels, starting with the character `first`.
    /// A character that it lacks shows as `?`, or as a gap if it lacks that too.
    pub const fn new(sheet: &Sprite, clut: Clut, (width, height): (u16, u16), first: char) -> Self {
        let grid = Grid::new(sheet, width, height);
        Self { grid, clut, first, advances: &[], line_height: height }
    }

    /// Makes it proportional: each character moves on by its entry here, in pixels.
    #[must_use]
    pub const fn advances(self, advances: &'a [u8]) -> Self {
        Self { advances, ..self }
    }

    /// Sets the pixels from one line to the next. They start as the cell's height.
    #[must_use]
    pub const fn line_height(self, line_height: u16) -> Self {
        Self { line_height, ..self }
    }

    /// The width of the longest line of `text`, in pixels.
    pub fn width(&self, text: impl Display) -> i32 {
        let (mut x, mut widest) = (0, 0);
        for_each_piece(&text, &mut |piece| {
            for letter in piece.chars() {
                x = if letter == '\n' { 0 } else { x + self.advance(self.cell(letter)) };
                widest = widest.max(x);
            }
        });
        widest
    }

    /// The cell that shows `letter`. It is past the last if there is none.
    #[inline(always)]
    fn cell(&self, letter: char) -> u32 {
        let cell = |letter| u32::from(letter).wrapping_sub(self.first.into());
        if cell(letter) < self.grid.count {
            cell(letter)
        } else {
            cell('?')
        }
    }

    #[inline(always)]
    fn advance(&self, cell: u32) -> i32 {
        self.advances
            .get(cell as usize)
            .map_or(self.grid.cell.width().into(), |&pixels| pixels.into())
    }

    fn draw(&self, pen: &mut Pen, at: Point, tint: Rgb, text: &dyn Display) {
        let font = Self { grid: Grid { cell: self.grid.cell.tint(tint), ..self.grid }, ..*self };
        let mut next = at.into();
        pen.set_page(font.grid.cell.page);
        for_each_piece(text, &mut |piece| next = font.draw_piece(pen, at.x().into(), next, piece));
    }

    /// Draws from (`x`, `y`), starting new lines at `left`, and returns where it ended.
    #[inline(never)]
    fn draw_piece(
        &self,
        pen: &mut Pen,
        left: i32,
        (mut x, mut y): (i32, i32),
        piece: &str,
    ) -> (i32, i32) {
        let font = *self;
        let mut packets = pen.packets.take();
        for letter in piece.chars() {
            if letter == '\n' {
                (x, y) = (left, y + i32::from(font.line_height));
                continue;
            }
            let cell = font.cell(letter);
            if letter != ' ' && cell < font.grid.count {
                font.grid.get(cell).push(&mut packets, (x, y).into(), font.clut);
            }
            x += font.advance(cell);
        }
        pen.packets = packets;
        (x, y)
    }
}

fn for_each_piece(text: &dyn Display, each: &mut dyn FnMut(&str)) {
    // Only a `Display` of the caller's can fail, and then its text just ends.
    let _ = Pieces(each).write_fmt(format_args!("{text}"));
}

struct Pieces<F>(F);

impl<F: FnMut(&str)> Write for Pieces<F> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        (self.0)(piece);
        Ok(())
    }
}

impl Frame<'_> {
    /// Writes `text`, such as a `&str` or `format_args!`, in the built-in font. Its ASCII letters
    /// are 6×8 pixels, and `\n` moves down 10.
    #[inline]
    pub fn text(&mut self, at: impl Into<Point>, color: Rgb, text: impl Display) {
        self.text_in(&Font::BUILT_IN, at, color, text);
    }

    /// Writes `text` in `font`, with a [tint](Sprite::tint): [`Rgb::NEUTRAL`] keeps its colours.
    #[inline]
    pub fn text_in(&mut self, font: &Font, at: impl Into<Point>, tint: Rgb, text: impl Display) {
        self.pen.detached(|pen| font.draw(pen, at.into(), tint, &text));
    }
}

// The built-in font is one strip of 32 cells. Each of three bit planes holds 32 characters, and
// has a CLUT that shows only that plane.
const CELLS: u16 = 32;
const CELL_WIDTH: u16 = 8;
const PLANES: u16 = 3;
const GLYPHS: Rect = Rect { height: font::HEIGHT, ..layout::FONT };
const CLUTS: Rect = Rect::new(GLYPHS.x, GLYPHS.y + GLYPHS.height, 16, PLANES);

impl Font<'static> {
    /// The font of [`Frame::text`]. Its tint is its colour.
    pub const BUILT_IN: Self = {
        let strip = Sprite::new(GLYPHS.x, GLYPHS.y, CELLS * CELL_WIDTH, font::HEIGHT, Depth::Four);
        let Ok(clut) = Clut::new(CLUTS.x, CLUTS.y, Depth::Four, 0) else { panic!() };
        let cells = Grid::new(&strip, CELL_WIDTH, font::HEIGHT);
        let grid = Grid {
            cell: cells.cell.crop(0, 0, font::WIDTH, font::HEIGHT),
            count: font::GLYPHS.len() as u32,
            row_step: 64 << 16,
            ..cells
        };
        Self { grid, clut, first: font::FIRST as char, advances: &[], line_height: 10 }
    };
}

/// Uploads the built-in font, from the bits that the crash screen shares.
pub fn load_font(gpu: &mut Gpu) {
    /// Half intensity, which a tint multiplies to exactly its own colour.
    const INK: u16 = 0x4210;
    let mut texels = [0u32; GLYPHS.area() / 2];
    let mut cluts = [0u16; CLUTS.area()];
    for (index, &row) in font::GLYPHS.as_flattened().iter().enumerate() {
        let (glyph, y) = (index / 8, index % 8);
        let (plane, cell) = (glyph / CELLS as usize, glyph % CELLS as usize);
        let mut spread = u32::from(row);
        for (shift, mask) in [(12, 0x000F_000F), (6, 0x0303_0303), (3, 0x1111_1111)] {
            spread = (spread | spread << shift) & mask;
        }
        texels[y * CELLS as usize + cell] |= spread << plane;
    }
    for (index, entry) in cluts.iter_mut().enumerate() {
        *entry = (index >> (index / 16) & 1) as u16 * INK;
    }
    // Both rectangles are constants that match their buffers.
    let _ = (gpu.load_image(GLYPHS, &texels), gpu.load_image(CLUTS, &cluts));
}
