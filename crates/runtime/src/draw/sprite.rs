//! Sprites: rectangles of texture, drawn texel for pixel.

use clutch_core::art::{Depth, PAGE_TEXELS};
use clutch_core::blend::Blend;
use clutch_core::clut::Clut;
use clutch_core::color::Rgb;
use clutch_core::halves::pack;
use clutch_core::hint::rarely;
use clutch_core::packet::command::{BLENDED, COLOR_BITS, RAW};
use clutch_core::packet::{DrawMode, TexturedRectangle};
use clutch_core::point::Point;
use clutch_core::position::Position;

use super::frame::{Draw, Frame};
use super::viewport::Viewport;
use crate::hw::cpu::opaque;
use crate::video::packets::Packets;

/// A rectangle of a texture, and how to colour it. It is a small value that owns no VRAM.
///
/// ```no_run
/// use clutch::{Frame, Rgb, Texture};
///
/// fn draw(frame: &mut Frame, sheet: &Texture, faces_left: bool) {
///     let ship = sheet.crop(16, 0, 16, 16).tint(Rgb::hex(0xFF8080));
///     frame.sprite(&ship.flip(faces_left, false), (100, 100), sheet.clut());
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// The draw mode that selects its texture page and blend mode.
    pub(super) mode: DrawMode,
    pub(super) command: u32,
    /// `v << 8 | u`. The high half is added to the CLUT id.
    pub(super) texel: u32,
    /// `height << 16 | width`.
    pub(super) size: u32,
}

impl Sprite {
    /// The `width` by `height` texels of `depth` that start at VRAM cell (`x`, `y`), for a game
    /// that places its own. It is cut short where the 256×256 texture page ends.
    #[inline]
    pub const fn new(x: u16, y: u16, width: u16, height: u16, depth: Depth) -> Self {
        let whole_page = Self {
            mode: DrawMode::of_page(x, y, depth),
            command: TexturedRectangle::COMMAND | RAW | Rgb::NEUTRAL.word(),
            texel: 0,
            size: pack(PAGE_TEXELS as i32, PAGE_TEXELS as i32),
        };
        whole_page.crop(x % 64 * depth.texels_per_cell(), y % PAGE_TEXELS, width, height)
    }

    /// The width in texels.
    #[inline]
    pub const fn width(&self) -> u16 {
        self.size as u16
    }

    /// The height in texels.
    #[inline]
    pub const fn height(&self) -> u16 {
        (self.size >> 16) as u16
    }

    /// The texture page, depth and blend mode, as a textured polygon's packet holds them.
    #[inline]
    pub const fn texture_page(&self) -> u16 {
        self.mode.texture_page()
    }

    /// What selects its texture page.
    #[inline]
    pub(crate) const fn draw_mode(&self) -> DrawMode {
        self.mode
    }

    /// Where its top left texel is within the texture page.
    #[inline]
    pub const fn uv(&self) -> (u8, u8) {
        (self.texel as u8, (self.texel >> 8) as u8)
    }

    /// The part that starts `x` and `y` texels in, cut short where the sprite ends.
    #[inline]
    #[must_use]
    pub const fn crop(&self, x: u16, y: u16, width: u16, height: u16) -> Self {
        #[inline(always)]
        const fn within(start: u16, len: u16, whole: u16) -> i32 {
            let left = whole.saturating_sub(start);
            (if len < left { len } else { left }) as i32
        }
        let size = pack(within(x, width, self.width()), within(y, height, self.height()));
        let (u, v) = self.uv();
        let texel = u.wrapping_add(x as u8) as u32 | (v.wrapping_add(y as u8) as u32) << 8;
        Self { texel, size, ..*self }
    }

    /// Its columns from `start` up to `end`, which the caller keeps within its width.
    #[inline(always)]
    pub(crate) const fn columns(&self, start: u32, end: u32) -> Self {
        Self { texel: self.texel + start, size: self.size & 0xFFFF_0000 | (end - start), ..*self }
    }

    /// Multiplies its colours: 128 leaves a channel as it is, 0 removes it and 255 doubles it.
    #[inline]
    #[must_use]
    pub const fn tint(&self, tint: Rgb) -> Self {
        let raw = if tint.word() == Rgb::NEUTRAL.word() { RAW } else { 0 };
        Self { command: self.command & !(COLOR_BITS | RAW) | raw | tint.word(), ..*self }
    }

    /// Mixes it with the picture. The GPU does that only for colours whose blend flag is set.
    #[inline]
    #[must_use]
    pub const fn blend(&self, blend: Blend) -> Self {
        Self { mode: self.mode.with_blend(blend), command: self.command | BLENDED, ..*self }
    }

    /// 1 if its left texel or its width is odd, so that it is drawn [in pieces](TexturedRectangle::pieces).
    #[inline(always)]
    fn odd_bit(&self) -> u32 {
        (self.texel | self.size) & 1
    }

    /// What [`Self::place`] must test, whatever the position. It is zero in the usual case.
    #[inline(always)]
    pub(super) fn obstacles(&self, viewport: &Viewport) -> u32 {
        self.odd_bit() | viewport.shift_bits
    }

    #[inline(always)]
    pub(super) fn packet(&self, position: u32, clut: Clut) -> TexturedRectangle {
        let texel = self.texel + clut.packet_bits();
        TexturedRectangle { command: self.command, position, texel, size: self.size }
    }

    /// How it is drawn `at` a position.
    #[inline(always)]
    pub(super) fn place(&self, viewport: &Viewport, obstacles: u32, at: impl Position) -> Place {
        // From 0 to 1023 both ways, a point is its own word of position.
        if at.near().raw() & 0xFC00_FC00 | obstacles == 0 {
            return Place::Whole(at.near().raw());
        }
        rarely();
        match viewport.locate_near(at) {
            at if !at.fits_gpu() => Place::Nowhere,
            at if self.odd_bit() == 0 => Place::Whole(at.word()),
            at => Place::InPieces(at.word()),
        }
    }

    /// Adds it to `packets`, where its draw mode is already set.
    #[inline(always)]
    fn push(&self, packets: &mut Packets, place: Place, clut: Clut) {
        match place {
            Place::Whole(position) => packets.push(self.packet(position, clut)),
            Place::InPieces(position) => packets.push_pieces(self.packet(position, clut)),
            Place::Nowhere => {}
        }
    }

    /// Calls `emit` for each rectangle that it takes, where `at` is in a packet's coordinates.
    #[inline(always)]
    pub(crate) fn pieces(&self, at: Point, clut: Clut, emit: impl FnMut(TexturedRectangle)) {
        if at.fits_gpu() {
            self.packet(at.word(), clut).pieces(emit);
        }
    }
}

/// How a sprite is drawn, with the word of position that its packet has.
pub(super) enum Place {
    Whole(u32),
    InPieces(u32),
    /// It is too far away to show.
    Nowhere,
}

impl Draw for Sprite {
    #[inline(always)]
    fn draw(&self, frame: &mut Frame, at: impl Position, clut: Clut) {
        // Writing both back on every path lets a game's loop keep them in registers.
        let (mut packets, mode) = (frame.encoder.packets.take(), self.mode);
        if mode != frame.encoder.mode {
            packets.push(mode);
        }
        let viewport = &frame.encoder.viewport;
        self.push(&mut packets, self.place(viewport, self.obstacles(viewport), at), clut);
        (frame.encoder.packets, frame.encoder.mode) = (packets, mode);
    }
}

impl Frame<'_> {
    /// Draws one sprite at each position, each in its own colours. It is the same as calling
    /// [`Self::sprite`] for each, with what they share checked once.
    #[inline(always)]
    pub fn sprites<P: Position>(
        &mut self,
        sprite: &Sprite,
        copies: impl IntoIterator<Item = (P, Clut)>,
    ) {
        let sprite = *sprite;
        // Otherwise the compiler would work this out again for each copy.
        let obstacles = opaque(sprite.obstacles(&self.encoder.viewport) as usize) as u32;
        self.encoder.set_mode(sprite.mode);
        let mut packets = self.encoder.packets.take();
        for (at, clut) in copies {
            sprite.push(&mut packets, sprite.place(&self.encoder.viewport, obstacles, at), clut);
        }
        self.encoder.packets = packets;
    }

    /// Draws `sprite` as cells side by side, each in the next CLUT. The first is at most `first_width`
    /// wide and the others `side`. If any would need pieces, it draws nothing and returns false.
    #[inline(always)]
    pub(crate) fn whole_cells(
        &mut self,
        sprite: &Sprite,
        at: (i32, i32),
        (first_width, side): (u32, u32),
        mut next_clut: impl FnMut() -> Clut,
    ) -> bool {
        let viewport = &self.encoder.viewport;
        let place = sprite.place(viewport, sprite.obstacles(viewport), at);
        let (Place::Whole(position), 0) = (place, (first_width | side) & 1) else { return false };
        self.encoder.set_mode(sprite.mode);
        let (mut packets, whole) = (self.encoder.packets.take(), u32::from(sprite.width()));
        let (mut start, mut end) = (0, first_width);
        while start < whole {
            let cell = sprite.columns(start, end.min(whole));
            packets.push(cell.packet(position.wrapping_add(start), next_clut()));
            (start, end) = (end, end + side);
        }
        self.encoder.packets = packets;
        true
    }
}
