//! The console's 16-bit colour word.

use bytemuck::{Pod, Zeroable};

/// A colour word: red in bits 0–4, green in 5–9, blue in 10–14 and the blend flag in bit 15.
///
/// ```
/// # use clutch_core::color::Color;
/// assert_eq!(Color::hex(0xFF8000).channels(), [31, 16, 0]);
/// assert_ne!(Color::BLACK, Color::TRANSPARENT);
/// ```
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

    /// A solid colour written as `0xRRGGBB`; see [`Self::from_rgb`].
    #[inline]
    pub const fn hex(rrggbb: u32) -> Self {
        Self::from_rgb(Rgb::hex(rrggbb))
    }

    /// The top five bits of each channel. Black becomes [`Self::BLACK`], so that it is drawn.
    #[inline]
    pub const fn from_rgb(rgb: Rgb) -> Self {
        Self::new(rgb.r >> 3, rgb.g >> 3, rgb.b >> 3).or(Self::BLACK)
    }

    /// The channels stretched to 0 to 255. The blend flag is left out: [`Self::alpha`] has it.
    #[inline]
    pub const fn to_rgb(self) -> Rgb {
        let [r, g, b] = self.channels();
        Rgb::new(r << 3 | r >> 2, g << 3 | g >> 2, b << 3 | b >> 2)
    }

    /// Imports a pixel. Alpha below 32 is transparent, and below 224 sets the blend flag.
    ///
    /// `translucent_art` says whether [`Self::is_translucent`] holds for any pixel of the same
    /// art. Such art is drawn blended, so its opaque black becomes [`Self::NEAR_BLACK`].
    #[inline]
    pub const fn from_rgba([r, g, b, alpha]: [u8; 4], translucent_art: bool) -> Self {
        let color = Self::new(r >> 3, g >> 3, b >> 3);
        if Self::is_translucent(alpha) {
            Self(color.0 | 0x8000)
        } else if alpha < 32 {
            Self::TRANSPARENT
        } else {
            color.or(if translucent_art { Self::NEAR_BLACK } else { Self::BLACK })
        }
    }

    /// Whether a pixel of this alpha is imported with the blend flag: 32 to 223.
    #[inline]
    pub const fn is_translucent(alpha: u8) -> bool {
        32 <= alpha && alpha < 224
    }

    /// 0 if transparent, 128 with the blend flag, or else 255.
    #[inline]
    pub const fn alpha(self) -> u8 {
        match self.0 {
            0 => 0,
            0x8000.. => 128,
            _ => 255,
        }
    }

    /// Red, green, blue and [`Self::alpha`], which [`Self::from_rgba`] turns back into this word.
    #[inline]
    pub const fn to_rgba(self) -> [u8; 4] {
        let Rgb { r, g, b } = self.to_rgb();
        [r, g, b, self.alpha()]
    }

    /// Reads a PC's `xRRRRRGGGGGBBBBB`. Bit 15 is kept, and zero is transparent in both.
    #[inline]
    pub const fn from_pc555(word: u16) -> Self {
        Self(word & 0x83E0 | (word & 31) << 10 | (word >> 10) & 31)
    }

    /// Writes a PC's `xRRRRRGGGGGBBBBB`, with the blend flag in bit 15.
    #[inline]
    pub const fn to_pc555(self) -> u16 {
        Self::from_pc555(self.0).0
    }

    /// Reads a PC's `RRRRRGGGGGGBBBBB`. Black becomes [`Self::BLACK`], so that it is drawn.
    #[inline]
    pub const fn from_pc565(word: u16) -> Self {
        Self::new((word >> 11) as u8, (word >> 6) as u8, word as u8).or(Self::BLACK)
    }

    /// Writes a PC's `RRRRRGGGGGGBBBBB`, which has no room for the blend flag or transparency.
    #[inline]
    pub const fn to_pc565(self) -> u16 {
        let Rgb { r, g, b } = self.to_rgb();
        (r as u16 >> 3) << 11 | (g as u16 >> 2) << 5 | b as u16 >> 3
    }

    /// This colour, or `black` if it is zero.
    #[inline]
    pub(crate) const fn or(self, black: Self) -> Self {
        if self.0 == 0 {
            black
        } else {
            self
        }
    }
}

impl From<Rgb> for Color {
    #[inline]
    fn from(rgb: Rgb) -> Self {
        Self::from_rgb(rgb)
    }
}

impl From<Color> for Rgb {
    #[inline]
    fn from(color: Color) -> Self {
        color.to_rgb()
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
