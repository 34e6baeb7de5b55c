//! The console's 16-bit colour word.

use bytemuck::{Pod, Zeroable};

/// A colour word: red in bits 0–4, green in 5–9, blue in 10–14 and the blend flag in bit 15.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Color(pub u16);

impl Color {
    /// The one word that the GPU does not draw.
    pub const TRANSPARENT: Self = Self(0);
    /// Black with the blend flag: solid, unless it is drawn with a blend mode.
    pub const BLACK: Self = Self(0x8000);
    /// The darkest blue, which stands in for a black that may not set the blend flag.
    pub const NEAR_BLACK: Self = Self(0x0400);
    /// Full white.
    pub const WHITE: Self = Self(0x7FFF);

    /// Packs channels of 0 to 31; higher bits are dropped. All zero is [`Self::TRANSPARENT`].
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self((red as u16 & 31) | (green as u16 & 31) << 5 | (blue as u16 & 31) << 10)
    }

    /// Red, green and blue, each 0 to 31.
    pub const fn channels(self) -> [u8; 3] {
        [self.0 as u8 & 31, (self.0 >> 5) as u8 & 31, (self.0 >> 10) as u8 & 31]
    }

    /// Whether bit 15 is set, so that the colour mixes with the picture under a blend mode.
    pub const fn blends(self) -> bool {
        self.0 & 0x8000 != 0
    }
}

/// A 24-bit colour, as the GPU takes for fills, lines, polygons and tints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb {
    /// Red, 0 to 255.
    pub r: u8,
    /// Green, 0 to 255.
    pub g: u8,
    /// Blue, 0 to 255.
    pub b: u8,
}

impl Rgb {
    /// Black.
    pub const BLACK: Self = Self::new(0, 0, 0);
    /// White.
    pub const WHITE: Self = Self::new(255, 255, 255);
    /// The tint that leaves a texture as it is.
    pub const NEUTRAL: Self = Self::new(128, 128, 128);

    /// Channels of 0 to 255.
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// A colour written as `0xRRGGBB`.
    pub const fn hex(rrggbb: u32) -> Self {
        Self::new((rrggbb >> 16) as u8, (rrggbb >> 8) as u8, rrggbb as u8)
    }

    /// The low 24 bits of a GPU command: red lowest.
    pub const fn word(self) -> u32 {
        self.r as u32 | (self.g as u32) << 8 | (self.b as u32) << 16
    }
}
