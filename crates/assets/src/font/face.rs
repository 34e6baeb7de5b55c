//! A font as its file gives it: a picture for each character.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::color::Rgba;

#[derive(Default)]
pub struct Face {
    pub format: &'static str,
    pub name: String,
    /// The characters that were wanted, of those that it has.
    pub glyphs: BTreeMap<char, Bitmap<Rgba>>,
    /// The pixels to add between two of those.
    pub kerning: BTreeMap<(char, char), i32>,
    /// How many characters the file has.
    pub available: usize,
    pub line_height: i32,
    /// The pixels in an em, if the file has such a thing.
    pub size: Option<f32>,
    /// The least size at which a pixel font is exact.
    pub exact_size: Option<f32>,
    /// Whether its letters may touch, which those of a pixel font do not.
    pub is_tight: bool,
    /// The further files that were read.
    pub sources: Vec<PathBuf>,
    pub notes: Vec<String>,
}

/// The picture of a character. The default of `P` is a clear pixel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap<P> {
    /// Its top left corner, from the top of the line where the letter before ended.
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    pub pixels: Vec<P>,
    pub advance: i32,
}

impl<P: Copy + Default + PartialEq> Bitmap<P> {
    /// The box from one corner to just before another, less any clear rows and columns round it.
    pub fn from_fn(
        (left, top): (i32, i32),
        (right, bottom): (i32, i32),
        advance: i32,
        mut pixel: impl FnMut(i32, i32) -> P,
    ) -> Self {
        let places = |(left, top), (right, bottom)| {
            (top..bottom).flat_map(move |y| (left..right).map(move |x| (x, y)))
        };
        let pixels = places((left, top), (right, bottom)).map(|(x, y)| pixel(x, y)).collect();
        let whole = Self { left, top, width: right - left, height: bottom - top, pixels, advance };
        let inked =
            places((left, top), (right, bottom)).filter(|&(x, y)| whole.get(x, y) != P::default());
        let boxes = inked.map(|(x, y)| [x, y, x + 1, y + 1]);
        let [left, top, right, bottom] = boxes.reduce(union).unwrap_or_default();
        let pixels = places((left, top), (right, bottom)).map(|(x, y)| whole.get(x, y)).collect();
        Self { left, top, width: right - left, height: bottom - top, pixels, advance }
    }

    pub fn get(&self, x: i32, y: i32) -> P {
        let (x, y) = (x - self.left, y - self.top);
        match (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            true => self.pixels[(y * self.width + x) as usize],
            false => P::default(),
        }
    }

    /// This and then `next`, as one character.
    pub fn followed_by(&self, next: &Self) -> Self {
        let next = Self { left: next.left + self.advance, ..next.clone() };
        let bounds = |it: &Self| [it.left, it.top, it.left + it.width, it.top + it.height];
        let [left, top, right, bottom] = union(bounds(self), bounds(&next));
        Self::from_fn((left, top), (right, bottom), self.advance + next.advance, |x, y| {
            Some(next.get(x, y)).filter(|&pixel| pixel != P::default()).unwrap_or(self.get(x, y))
        })
    }
}

fn union(a: [i32; 4], b: [i32; 4]) -> [i32; 4] {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}

/// White ink that covers so much of a pixel.
pub fn ink(alpha: u8) -> Rgba {
    visible([255, 255, 255, alpha])
}

/// A pixel, with one form for all that cannot be seen.
pub fn visible(pixel: Rgba) -> Rgba {
    if pixel[3] < 32 {
        Rgba::default()
    } else {
        pixel
    }
}
