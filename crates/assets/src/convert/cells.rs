//! Converted art as the words that VRAM holds.

use clutch_core::color::Color;
use clutch_core::rect::Rect;
use clutch_core::tim::Mode;

use super::{entries, Converted};
use crate::color::{any_translucent, Rgba};
use crate::source::Pixels;

impl Converted {
    /// Each palette as words, padded with transparent ones to 16 or 256.
    pub fn palettes(&self) -> Vec<Vec<Color>> {
        let used = self.image.used_indices();
        let words = |palette: &Vec<Rgba>| {
            let translucent = any_translucent(used.iter().filter_map(|&index| palette.get(index)));
            let mut words: Vec<_> =
                palette.iter().map(|&color| Color::from_rgba(color, translucent)).collect();
            if self.mode < Mode::Sixteen {
                words.resize(entries(Some(self.mode)), Color::TRANSPARENT);
            }
            words
        };
        self.image.palettes.iter().map(words).collect()
    }

    /// The cells of a part of the first frame, with each row padded to a whole cell. Panics if the
    /// part passes an edge.
    pub fn cells(&self, x: usize, y: usize, width: usize, height: usize) -> Vec<u16> {
        self.packer().cells(y * self.image.width() + x, self.image.width(), (width, height))
    }

    /// As [`Self::cells`], for many parts: the result takes the number of a frame, and texels of it.
    pub fn cutter(&self) -> impl Fn(usize, Rect) -> Vec<u16> + '_ {
        let (packer, frames) = (self.packer(), Vec::from_iter(self.image.frame_ranges()));
        move |number, Rect { x, y, width, height }| {
            let (frame, range) = &frames[number];
            let start = range.start + usize::from(y) * frame.width + usize::from(x);
            packer.cells(start, frame.width, (width.into(), height.into()))
        }
    }

    pub(crate) fn packer(&self) -> Packer<'_> {
        let (translucent, hole) = match &self.image.pixels {
            Pixels::Rgba(pixels) => (any_translucent(pixels), None),
            Pixels::Indexed(_) => {
                let palettes = self.palettes();
                let is_hole =
                    |&at: &usize| palettes.iter().all(|row| row[at] == Color::TRANSPARENT);
                let entries = palettes.iter().map(Vec::len).min().unwrap_or(0);
                (false, (0..entries).find(is_hole).map(|index| index as u8))
            }
        };
        Packer { art: self, translucent, hole }
    }
}

/// Cuts cells out of some art.
pub(crate) struct Packer<'a> {
    art: &'a Converted,
    translucent: bool,
    /// An index that is transparent in every palette.
    hole: Option<u8>,
}

impl Packer<'_> {
    /// The part whose first pixel is at `start`, in rows that are `stride` pixels apart.
    pub fn cells(&self, start: usize, stride: usize, (width, height): (usize, usize)) -> Vec<u16> {
        let mut cells = Vec::new();
        let bits = usize::from(self.art.mode.bits());
        for row in (0..height).map(|y| start + y * stride).map(|start| start..start + width) {
            match (&self.art.image.pixels, self.art.mode) {
                (Pixels::Indexed(indices), _) => {
                    let row = &indices[row];
                    let padding = self.hole.unwrap_or(row[width - 1]);
                    cells.extend(row.chunks(16 / bits).map(|texels| join(texels, bits, padding)));
                }
                (Pixels::Rgba(pixels), Mode::TwentyFour) => {
                    let bytes: Vec<u8> =
                        pixels[row].iter().flat_map(|c| &c[..3]).copied().collect();
                    cells.extend(bytes.chunks(2).map(|pair| join(pair, 8, 0)));
                }
                (Pixels::Rgba(pixels), _) => {
                    let word = |&color: &Rgba| Color::from_rgba(color, self.translucent).0;
                    cells.extend(pixels[row].iter().map(word));
                }
            }
        }
        cells
    }
}

/// One cell, with the leftmost texel in the lowest bits.
fn join(texels: &[u8], bits: usize, padding: u8) -> u16 {
    let texel = |at: usize| u16::from(*texels.get(at).unwrap_or(&padding)) << (at * bits);
    (0..16 / bits).map(texel).sum()
}
