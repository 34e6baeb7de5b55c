//! Palettes that are saved as pictures.

use std::collections::HashSet;

use crate::color::Rgba;
use crate::limits;
use crate::source::{Image, Pixels};

impl Image {
    /// If it is a picture of a palette, a colour for each swatch in reading order, repeats included.
    ///
    /// That is one row or column of equal swatches, or a table of them in which most differ.
    pub fn swatches(&self) -> Option<Vec<Rgba>> {
        let is_indexed = matches!(self.pixels, Pixels::Indexed(_));
        if self.frames.len() != 1
            || (is_indexed && (self.tim.is_some() || self.palettes.len() != 1))
        {
            return None;
        }
        let (pixels, size) = (self.rgba(), (self.width(), self.height()));
        let (width, height) = swatch_size(&pixels, size);
        let (columns, rows) = (size.0 / width, size.1 / height);
        let is_strip = columns == 1 || rows == 1;
        if columns * rows > if is_strip { limits::SIDE } else { MOST_IN_A_TABLE } {
            return None;
        }
        let lines = pixels.chunks(size.0).step_by(height);
        let swatches: Vec<_> = lines.flat_map(|line| line.iter().step_by(width)).copied().collect();
        let is_palette = match is_indexed {
            // An optimiser may have sorted the file's own palette, so what is seen comes first.
            true => {
                is_strip && !self.palettes[0].starts_with(&swatches) && mostly_differ(&swatches)
            }
            false => is_strip || mostly_differ(&swatches),
        };
        is_palette.then_some(swatches)
    }
}

/// A larger picture in which most pixels differ is a photograph.
const MOST_IN_A_TABLE: usize = 256;

/// The size of the largest blocks of one colour that tile the picture. In a strip they are square
/// if they can be, so that repeats count.
fn swatch_size(pixels: &[Rgba], (across, down): (usize, usize)) -> (usize, usize) {
    let (mut width, mut height) = (across, down);
    let lines = || pixels.chunks(across);
    for (y, (line, above)) in lines().zip(lines().take(1).chain(lines())).enumerate() {
        if line != above {
            height = common_divisor(height, y);
        }
        if width > 1 && (y == 0 || line != above) {
            width = (1..across).filter(|&x| line[x] != line[x - 1]).fold(width, common_divisor);
        }
    }
    let side = across.min(down);
    if width % side == 0 && height % side == 0 {
        return (side, side);
    }
    (width, height)
}

fn common_divisor(a: usize, b: usize) -> usize {
    if b == 0 {
        a
    } else {
        common_divisor(b, a % b)
    }
}

/// A run of one colour at the end only fills the last row, and is not counted.
fn mostly_differ(swatches: &[Rgba]) -> bool {
    let padding = swatches.iter().rev().take_while(|&color| Some(color) == swatches.last()).count();
    let distinct = swatches.iter().collect::<HashSet<_>>().len();
    distinct > 2 && distinct * 4 >= (swatches.len() + 1 - padding) * 3
}
