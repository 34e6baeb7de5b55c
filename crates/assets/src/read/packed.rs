//! Pixels and numbers as simple formats pack them.

use crate::color::Rgba;

/// The little-endian number in up to four bytes.
pub fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte))
}

/// The first `width` indices of a row that holds the leftmost in its highest bits.
pub fn indices(row: &[u8], width: usize, bits: usize) -> impl Iterator<Item = u8> + '_ {
    (0..width).map(move |x| row[x * bits / 8] << (x * bits % 8) >> (8 - bits))
}

/// Which bits of a pixel are red, green, blue and alpha. With no bits for alpha, it is opaque.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Masks(pub [u32; 4]);

impl Masks {
    pub const RGB_555: Self = Self([0x7C00, 0x03E0, 0x001F, 0]);
    pub const ARGB_1555: Self = Self([0x7C00, 0x03E0, 0x001F, 0x8000]);
    pub const RGB_888: Self = Self([0xFF_0000, 0xFF00, 0xFF, 0]);
    pub const ARGB_8888: Self = Self([0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000]);

    /// The colour of one little-endian pixel.
    pub fn color(self, pixel: &[u8]) -> Rgba {
        match *pixel {
            [blue, green, red] if self == Self::RGB_888 => [red, green, blue, 255],
            [blue, green, red, alpha] if self == Self::ARGB_8888 => [red, green, blue, alpha],
            _ => {
                let (value, [red, green, blue, alpha]) = (little_endian(pixel), self.0);
                let level = |mask: u32| {
                    let (part, whole) = (u64::from(value & mask), u64::from(mask));
                    (part * 255 + whole / 2).checked_div(whole).unwrap_or(0) as u8
                };
                [level(red), level(green), level(blue), if alpha == 0 { 255 } else { level(alpha) }]
            }
        }
    }
}

/// Many writers declare an alpha channel and leave it at zero.
pub fn ignore_blank_alpha(colors: &mut [Rgba]) {
    if colors.iter().all(|color| color[3] == 0) {
        ignore_alpha(colors);
    }
}

pub fn ignore_alpha(colors: &mut [Rgba]) {
    colors.iter_mut().for_each(|color| color[3] = 255);
}
