//! Sprites: rectangles of texture, drawn texel for pixel.

use clutch_core::art::{Depth, PAGE_TEXELS};
use clutch_core::blend::Blend;
use clutch_core::clut::Clut;
use clutch_core::color::Rgb;
use clutch_core::halves::pack;
use clutch_core::packet::command::{BLENDED, COLOR_BITS, RAW};
use clutch_core::packet::{DrawMode, TexturedRectangle};
use clutch_core::point::Point;
use clutch_core::position::Position;

use super::frame::{Draw, Frame};
use super::viewport::Viewport;
use crate::hw::cpu::opaque;
use crate::video::packets::Packets;

/// A rectangle of a texture, and how to colour it. It is a small value that owns no VRAM.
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

    /// The bits that must be zero for [`is_one_packet`], whatever its position.
    #[inline(always)]
    pub(super) fn obstacles(&self, viewport: &Viewport) -> u32 {
        (self.texel | self.size) & 1 | viewport.shift_bits
    }

    #[inline(always)]
    pub(super) fn packet(&self, position: u32, clut: Clut) -> TexturedRectangle {
        let texel = self.texel + clut.packet_bits();
        TexturedRectangle { command: self.command, position, texel, size: self.size }
    }

    /// Adds it to `packets`, where its draw mode is already set.
    #[inline(always)]
    fn push(
        &self,
        packets: &mut Packets,
        viewport: &Viewport,
        obstacles: u32,
        at: impl Position,
        clut: Clut,
    ) {
        if is_one_packet(obstacles, at.near()) {
            packets.push(self.packet(at.near().raw(), clut));
        } else {
            let at = viewport.locate_near(at);
            // Copies go to the call, so that the originals can stay in registers.
            let mut copy = packets.take();
            { *self }.push_pieces(&mut copy, at, clut.without_lease());
            *packets = copy;
        }
    }

    /// As [`Self::push`], where `at` is already shifted and fits the GPU. `EVEN` says that its left
    /// texel and width are even. Either way it makes no call, so a loop keeps all its registers.
    #[inline(always)]
    pub(super) fn push_near<const EVEN: bool>(&self, packets: &mut Packets, at: Point, clut: Clut) {
        match EVEN {
            true => packets.push(self.packet(at.word(), clut)),
            false => self.pieces(at, clut, |packet| packets.push(packet)),
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn push_pieces(&self, packets: &mut Packets, at: Point, clut: Clut) {
        self.pieces(at, clut, |packet| packets.push(packet));
    }

    /// Calls `emit` for each rectangle that it takes. A console samples wrongly every 16 pixels if
    /// a rectangle's left texel or width is odd, so such a column is drawn by itself.
    #[inline(always)]
    pub(crate) fn pieces(&self, at: Point, clut: Clut, mut emit: impl FnMut(TexturedRectangle)) {
        let whole = u32::from(self.width());
        let head = self.texel & 1;
        if whole < head || !at.fits_gpu() {
            return;
        }
        let tail = (whole - head) & 1;
        // A piece that starts past 1023 wraps to far left of the screen, and is as little seen.
        let TexturedRectangle { command, position, texel, size } = self.packet(at.word(), clut);
        let mut piece = |start: u32, width: u32| {
            if width > 0 {
                let (position, texel) = (position + start, texel + start);
                emit(TexturedRectangle { command, position, texel, size: size - whole + width });
            }
        };
        piece(0, head);
        piece(head, whole - head - tail);
        piece(whole - tail, tail);
    }
}

/// Whether [`Sprite::packet`] alone draws a sprite, with no more checks: its left texel and width
/// are even, and `at` needs no shift and is from 0 to 1023 both ways.
#[inline(always)]
pub(super) fn is_one_packet(obstacles: u32, at: Point) -> bool {
    at.raw() & 0xFC00_FC00 | obstacles == 0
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
        self.push(&mut packets, viewport, self.obstacles(viewport), at, clut);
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
        let (sprite, viewport) = (*sprite, &self.encoder.viewport);
        // Otherwise the compiler would work this out again for each copy.
        let obstacles = opaque(sprite.obstacles(viewport) as usize) as u32;
        self.encoder.set_mode(sprite.mode);
        let mut packets = self.encoder.packets.take();
        for (at, clut) in copies {
            sprite.push(&mut packets, &self.encoder.viewport, obstacles, at, clut);
        }
        self.encoder.packets = packets;
    }
}
