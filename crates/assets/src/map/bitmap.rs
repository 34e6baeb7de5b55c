//! True-colour pictures, and the arithmetic by which the editors colour and place them.

use std::hash::{Hash, Hasher};

use glam::{DAffine2, DVec2};

use crate::color::{Rgba, CLEAR};

/// An x and a y, or a width and a height, in pixels.
pub type Pair = [i32; 2];

pub const NO_TINT: Rgba = [255; 4];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub size: Pair,
    pub pixels: Vec<Rgba>,
}

impl Hash for Bitmap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
        state.write(self.pixels.as_flattened());
    }
}

impl Bitmap {
    pub fn from_fn(size: Pair, mut pixel: impl FnMut(i32, i32) -> Rgba) -> Self {
        let mut pixels = Vec::with_capacity(area(size));
        for y in 0..size[1] {
            for x in 0..size[0] {
                pixels.push(pixel(x, y));
            }
        }
        Self { size, pixels }
    }

    /// The pixel at (`x`, `y`), which is clear past an edge.
    #[inline(always)]
    pub fn get(&self, x: i32, y: i32) -> Rgba {
        match x >= 0 && y >= 0 && x < self.size[0] && y < self.size[1] {
            true => self.pixels[(y * self.size[0] + x) as usize],
            false => CLEAR,
        }
    }

    pub fn crop(&self, [left, top]: Pair, size: Pair) -> Self {
        Self::from_fn(size, |x, y| self.get(left + x, top + y))
    }

    /// The `size` pixels from (0, 0) on of this one moved by `matrix`, each from the nearest pixel.
    pub fn transformed(&self, matrix: DAffine2, size: Pair) -> Self {
        let back = matrix.inverse();
        let ([right, down], corner) = (back.matrix2.to_cols_array_2d(), back.translation);
        Self::from_fn(size, |x, y| {
            // A centre that falls on a border takes the pixel before it, as in Tiled.
            let (x, y) = (f64::from(x) + 0.499_999, f64::from(y) + 0.499_999);
            let (u, v) =
                (corner.x + x * right[0] + y * down[0], corner.y + x * right[1] + y * down[1]);
            self.get(u.floor() as i32, v.floor() as i32)
        })
    }

    pub fn tinted(mut self, tint: Rgba) -> Self {
        if tint != NO_TINT {
            self.pixels.iter_mut().for_each(|pixel| *pixel = multiply(*pixel, tint));
        }
        self
    }
}

pub fn area([width, height]: Pair) -> usize {
    width as usize * height as usize
}

/// The nearest whole pixel. Halves go up.
pub fn round(place: DVec2) -> Pair {
    place.to_array().map(|length| (length + 0.5).floor() as i32)
}

/// `level` times `factor` 255ths.
#[inline(always)]
pub fn scale(level: u8, factor: u8) -> u8 {
    let product = level as u32 * factor as u32;
    ((product + (product >> 8) + 0x80) >> 8) as u8
}

pub fn multiply(a: Rgba, b: Rgba) -> Rgba {
    [scale(a[0], b[0]), scale(a[1], b[1]), scale(a[2], b[2]), scale(a[3], b[3])]
}

/// Reads `RRGGBB` or `AARRGGBB`, with a `#` or without.
pub fn parse_color(text: &str) -> Option<Rgba> {
    let digits = text.trim().trim_start_matches('#');
    let [alpha, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([red, green, blue, 255]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}
