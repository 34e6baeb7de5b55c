//! Sprites: rectangles of texture, drawn texel for pixel.

use clutch_core::art::{Depth, PAGE_TEXELS};
use clutch_core::blend::Blend;
use clutch_core::clut::Clut;
use clutch_core::color::Rgb;
use clutch_core::point::Point;

use super::pen::{BLENDS, BLEND_BITS, RAW};
use super::{Draw, Frame, SET_PAGE};
use crate::video::packets::Packets;

const TEXTURED_RECT: u32 = 0x6400_0000;

/// A rectangle of a texture, and how to colour it. It is a small value that owns no VRAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// The GP0(E1h) that it needs.
    pub(super) page: u32,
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
        let page = (x as u32 >> 6) & 15 | (y as u32 >> 8 & 1) << 4 | (depth as u32) << 7;
        let whole_page = Self {
            page: SET_PAGE | page,
            command: TEXTURED_RECT | RAW | Rgb::NEUTRAL.word(),
            texel: 0,
            size: 0x0001_0001 * PAGE_TEXELS as u32,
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
        self.page as u16 & 0x01FF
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
        const fn within(start: u16, len: u16, whole: u16) -> u32 {
            let left = whole.saturating_sub(start);
            (if len < left { len } else { left }) as u32
        }
        let size = within(x, width, self.width()) | within(y, height, self.height()) << 16;
        let (u, v) = self.uv();
        let texel = u.wrapping_add(x as u8) as u32 | (v.wrapping_add(y as u8) as u32) << 8;
        Self { texel, size, ..*self }
    }

    /// Multiplies its colours: 128 leaves a channel as it is, 0 removes it and 255 doubles it.
    #[inline]
    #[must_use]
    pub const fn tint(&self, tint: Rgb) -> Self {
        let raw = if tint.word() == Rgb::NEUTRAL.word() { RAW } else { 0 };
        Self { command: self.command & 0xFE00_0000 | raw | tint.word(), ..*self }
    }

    /// Mixes it with the picture. The GPU does that only for colours whose blend flag is set.
    #[inline]
    #[must_use]
    pub const fn blend(&self, blend: Blend) -> Self {
        let page = self.page & !BLEND_BITS | (blend as u32) << 5;
        Self { page, command: self.command | BLENDS, ..*self }
    }

    /// Whether [`Self::packet`] alone draws it, with no more checks: it is even, and `at` is from
    /// 0 to 1023 both ways.
    #[inline(always)]
    pub(super) const fn is_one_packet(&self, at: Point) -> bool {
        at.raw() & 0xFC00_FC00 | (self.texel | self.size) & 1 == 0
    }

    #[inline(always)]
    pub(super) fn packet(&self, position: u32, clut: Clut) -> [u32; 4] {
        [self.command, position, self.texel + clut.packet_bits(), self.size]
    }

    /// Adds it to `packets`, where its page is selected.
    #[inline(always)]
    pub(super) fn push(&self, packets: &mut Packets, at: Point, clut: Clut) {
        if self.is_one_packet(at) {
            packets.push(self.packet(at.raw(), clut));
        } else {
            // Copies go to the call, so that the originals can stay in registers.
            let mut copy = packets.take();
            { *self }.push_pieces(&mut copy, at, clut);
            *packets = copy;
        }
    }

    /// As [`Self::push`], where `at` fits the GPU. `EVEN` says that its left texel and width are,
    /// which leaves a loop over many with no call to save registers for.
    #[inline(always)]
    pub(super) fn push_near<const EVEN: bool>(&self, packets: &mut Packets, at: Point, clut: Clut) {
        match EVEN {
            true => packets.push(self.packet(at.word(), clut)),
            false => self.pieces(at, clut, |packet| packets.push(packet)),
        }
    }

    #[cold]
    #[inline(never)]
    fn push_pieces(&self, packets: &mut Packets, at: Point, clut: Clut) {
        self.pieces(at, clut, |packet| packets.push(packet));
    }

    /// Calls `emit` for each rectangle that it takes. A console samples wrongly every 16 pixels if
    /// a rectangle's left texel or width is odd, so such a column is drawn by itself.
    #[inline(always)]
    pub(super) fn pieces(&self, at: Point, clut: Clut, mut emit: impl FnMut([u32; 4])) {
        let whole = u32::from(self.width());
        let head = self.texel & 1;
        if whole < head || !at.fits_gpu() {
            return;
        }
        let tail = (whole - head) & 1;
        // A piece that starts past 1023 wraps to far left of the screen, and is as little seen.
        let [command, position, texel, size] = self.packet(at.word(), clut);
        let mut piece = |start: u32, width: u32| {
            if width > 0 {
                emit([command, position + start, texel + start, size - whole + width]);
            }
        };
        piece(0, head);
        piece(head, whole - head - tail);
        piece(whole - tail, tail);
    }
}

impl Draw for Sprite {
    #[inline(always)]
    fn draw(&self, frame: &mut Frame, at: Point, clut: Clut) {
        // Writing both back on every path lets a game's loop keep them in registers.
        let (mut packets, page) = (frame.pen.packets.take(), self.page);
        if page != frame.pen.page {
            packets.push([page]);
        }
        self.push(&mut packets, at, clut);
        (frame.pen.packets, frame.pen.page) = (packets, page);
    }
}

impl Frame<'_> {
    /// Draws one sprite at each position, each in its own colours. It is the same as calling
    /// [`Self::sprite`] for each, with what they share checked once.
    #[inline(always)]
    pub fn sprites<P: Into<Point>>(
        &mut self,
        sprite: &Sprite,
        copies: impl IntoIterator<Item = (P, Clut)>,
    ) {
        let sprite = *sprite;
        self.pen.set_page(sprite.page);
        let mut packets = self.pen.packets.take();
        for (at, clut) in copies {
            sprite.push(&mut packets, at.into(), clut);
        }
        self.pen.packets = packets;
    }
}
