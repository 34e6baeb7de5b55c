//! Commands that change how later ones draw.

use crate::art::Depth;
use crate::blend::Blend;
use crate::point::Point;

/// GP0(E1h): the texture page of rectangles, the blend mode of untextured shapes, and dithering.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct DrawMode(u32);

impl DrawMode {
    /// The first page, [`Blend::Average`] and no dithering. The displayed area may be drawn in.
    pub const DEFAULT: Self = Self(0xE100_0400);
    /// Stands for a mode that is not known, since it equals no other.
    pub const UNKNOWN: Self = Self(Self::DEFAULT.0 | Self::UNKNOWN_BIT);

    const BLEND_SHIFT: u32 = 5;
    const DITHER_BIT: u32 = 1 << 9;
    const UNKNOWN_BIT: u32 = 1 << 23;

    /// The default mode, with the page of `depth` that holds VRAM cell (`x`, `y`).
    #[inline(always)]
    pub const fn of_page(x: u16, y: u16, depth: Depth) -> Self {
        Self(
            Self::DEFAULT.0 | (x as u32 >> 6) & 15 | (y as u32 >> 8 & 1) << 4 | (depth as u32) << 7,
        )
    }

    /// The default mode, with this [`Self::texture_page`].
    #[inline(always)]
    pub const fn of_texture_page(texture_page: u16) -> Self {
        Self(Self::DEFAULT.0 | texture_page as u32 & 0x01FF)
    }

    /// The same with another blend mode.
    #[inline(always)]
    pub const fn with_blend(self, blend: Blend) -> Self {
        Self(self.0 & !(3 << Self::BLEND_SHIFT) | Self::blend_bits(blend as u32))
    }

    /// The same with dithering on or off. [`Self::UNKNOWN`] counts as the default.
    #[inline(always)]
    pub const fn with_dither(self, dither: bool) -> Self {
        let dither = if dither { Self::DITHER_BIT } else { 0 };
        Self(self.0 & !(Self::DITHER_BIT | Self::UNKNOWN_BIT) | dither)
    }

    /// The page, depth and blend mode, as a textured polygon carries them.
    #[inline(always)]
    pub const fn texture_page(self) -> u16 {
        self.0 as u16 & 0x01FF
    }

    /// The bits of [`Self::texture_page`] that select the [`Blend`] with this `code`.
    #[inline(always)]
    pub const fn blend_bits(code: u32) -> u32 {
        code << Self::BLEND_SHIFT
    }

    /// Its one word, which is never zero.
    #[inline(always)]
    pub const fn word(self) -> u32 {
        self.0
    }
}

/// GP0(E3h) to GP0(E5h): the part of VRAM that is drawn in, and where positions count from.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct DrawArea {
    first: u32,
    last: u32,
    origin: u32,
}

const _: () = assert!(size_of::<DrawArea>() == 3 * 4);

impl DrawArea {
    /// Draws in the cells from `first` to `last`, with position (0, 0) at the cell `origin`.
    #[inline(always)]
    pub const fn new(first: Point, last: Point, origin: Point) -> Self {
        #[inline(always)]
        const fn fields(point: Point, bits: u32) -> u32 {
            let mask = (1 << bits) - 1;
            point.x() as u32 & mask | (point.y() as u32 & mask) << bits
        }
        Self {
            first: 0xE300_0000 | fields(first, 10),
            last: 0xE400_0000 | fields(last, 10),
            origin: 0xE500_0000 | fields(origin, 11),
        }
    }
}

/// GP0(E2h) and GP0(E6h): turns off the texture window and the use of the mask bit.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct PlainDrawing {
    texture_window: u32,
    mask: u32,
}

const _: () = assert!(size_of::<PlainDrawing>() == 2 * 4);

impl PlainDrawing {
    /// The packet, which has no settings.
    pub const NEW: Self = Self { texture_window: 0xE200_0000, mask: 0xE600_0000 };
}

/// GP0(01h): makes the GPU forget the texels and the CLUT that it has cached.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct ClearCache(u32);

impl ClearCache {
    /// The packet, which has no settings.
    pub const NEW: Self = Self(0x0100_0000);

    /// Its one word.
    #[inline(always)]
    pub const fn word(self) -> u32 {
        self.0
    }
}
