//! Sprites: rectangles of texture, drawn texel for pixel.

use clutch_core::art::Depth;
use clutch_core::blend::Blend;
use clutch_core::clut::Clut;
use clutch_core::color::Rgb;
use clutch_core::point::Point;

use super::pen::{Pen, BLENDS, BLEND_BITS, RAW};
use super::{Draw, Frame, SET_PAGE};
use crate::hw::cpu::barrier;
use crate::hw::packets::Packets;

const TEXTURED_RECT: u32 = 0x6400_0000;
const PAGE_TEXELS: u16 = 256;
/// Marks the page of a sprite with an odd left edge or width, so that it never matches the pen's
/// and one comparison guards the fast way.
const ODD: u32 = 1 << 22;

/// A rectangle of a texture, and how to colour it. It is a small value that owns no VRAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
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
        self.with_texels(
            u.wrapping_add(x as u8) as u32 | (v.wrapping_add(y as u8) as u32) << 8,
            size,
        )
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

    #[inline(always)]
    pub(super) const fn with_texels(&self, texel: u32, size: u32) -> Self {
        Self { page: self.page() | (((texel | size) & 1) * ODD), texel, size, ..*self }
    }

    /// The GP0(E1h) that it needs.
    #[inline(always)]
    pub(super) const fn page(&self) -> u32 {
        self.page & !ODD
    }

    #[inline(always)]
    pub(super) const fn is_odd(&self) -> bool {
        self.page & ODD != 0
    }

    #[inline(always)]
    pub(super) fn packet(&self, at: Point, clut: Clut) -> [u32; 4] {
        [self.command, at.word(), self.texel + clut.packet_bits(), self.size]
    }

    /// Calls `emit` for each rectangle that it takes. A console samples wrongly every 16 pixels if
    /// a rectangle's left texel or width is odd, so such a column is drawn by itself.
    #[inline(always)]
    pub(super) fn packets(&self, mut at: Point, clut: Clut, mut emit: impl FnMut([u32; 4])) {
        let (mut texel, mut left) = (self.texel, u32::from(self.width()));
        while left > 0 && at.fits_gpu() {
            let width = if texel & 1 != 0 || left == 1 { 1 } else { left & !1 };
            emit(Self { texel, size: self.size & 0xFFFF_0000 | width, ..*self }.packet(at, clut));
            (texel, left) = (texel + width, left - width);
            at += Point::new(width as i16, 0);
        }
    }
}

impl Draw for Sprite {
    #[inline(always)]
    fn draw(&self, frame: &mut Frame, at: Point, clut: Clut) {
        frame.pen.sprite(self, at, clut);
    }
}

impl Pen {
    #[inline(always)]
    pub(super) fn sprite(&mut self, sprite: &Sprite, at: Point, clut: Clut) {
        // Writing these back on every path lets a game's loop keep them in registers.
        let (mut packets, mut page) = (self.packets.take(), self.page);
        if sprite.page == page && at.is_plain() {
            packets.push(sprite.packet(at, clut));
        } else {
            let mut copy = packets.take();
            page = any_sprite(&mut copy, page, &{ *sprite }, at, clut);
            packets = copy;
        }
        (self.packets, self.page) = (packets, page);
    }
}

/// Marks a branch as the rare one, which also keeps it from being merged with its twin.
#[cold]
#[inline(always)]
fn seldom() {
    barrier();
}

/// Draws a sprite that needs more than one plain packet, and returns the page now selected.
#[cold]
#[inline(never)]
fn any_sprite(packets: &mut Packets, page: u32, sprite: &Sprite, at: Point, clut: Clut) -> u32 {
    if !at.fits_gpu() {
        return page;
    }
    let mut local = packets.take();
    if sprite.page() != page {
        local.push([sprite.page()]);
    }
    sprite.packets(at, clut, |packet| local.push(packet));
    *packets = local;
    sprite.page()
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
        self.pen.set_page(sprite.page());
        let mut packets = self.pen.packets.take();
        if sprite.is_odd() {
            for (at, clut) in copies {
                sprite.packets(at.into(), clut, |packet| packets.push(packet));
            }
        } else {
            for (at, clut) in copies {
                let at = at.into();
                if at.is_plain() {
                    packets.push(sprite.packet(at, clut));
                } else if at.fits_gpu() {
                    seldom();
                    packets.push(sprite.packet(at, clut));
                }
            }
        }
        self.pen.packets = packets;
    }
}
