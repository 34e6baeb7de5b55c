//! Packs the patterns into textures.

use std::cmp::Reverse;

use clutch_core::art::{Depth, PAGE_TEXELS};
use clutch_core::color::Color;

use super::palettes::Palettes;
use super::pieces::Pieces;
use crate::map::bitmap::{area, Pair};

const PAGE: i32 = PAGE_TEXELS as i32;

/// A texture that holds some of a map's tiles.
#[derive(Debug)]
pub struct Sheet {
    /// 4 or 8 bits.
    pub depth: Depth,
    /// Its width and height in texels.
    pub size: (u16, u16),
    /// Its cells of VRAM, top row first.
    pub cells: Vec<u16>,
    /// The colour of each texel, in the first CLUT that its tile has.
    pub colors: Vec<Color>,
}

/// Where a pattern is.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub sheet: usize,
    pub at: Pair,
}

/// The sheets, and the spot of each pattern.
pub fn pack(pieces: &Pieces, palettes: &Palettes) -> (Vec<Sheet>, Vec<Spot>) {
    let (mut sheets, mut spots) = (Vec::new(), vec![Spot::default(); pieces.patterns.len()]);
    let mut colors_of = vec![&[][..]; spots.len()];
    for piece in pieces.iter() {
        if colors_of[piece.pattern].is_empty() {
            colors_of[piece.pattern] = &piece.colors;
        }
    }
    for depth in [Depth::Eight, Depth::Four] {
        let is_of_depth =
            |&it: &usize| (palettes.entries[it].len() > 16) == (depth == Depth::Eight);
        let mut patterns = Vec::from_iter((0..spots.len()).filter(is_of_depth));
        // Among those of one height, the order of first use keeps neighbours in the map on one sheet.
        patterns.sort_by_key(|&it| Reverse(pieces.patterns[it].size[1]));
        let sizes = Vec::from_iter(patterns.iter().map(|&it| pieces.patterns[it].size));
        let mut done = 0;
        while done < patterns.len() {
            // The widest takes the most. Of the widths that take as many, the best wastes least.
            let choices = (64..=PAGE).rev().step_by(16).map(|width| shelves(&sizes[done..], width));
            let best = choices.min_by_key(|(corners, size)| (Reverse(corners.len()), area(*size)));
            let (corners, [width, height]) = best.unwrap_or_default();
            let cells = vec![0; usize::from(depth.cells(width as u16)) * height as usize];
            let colors = vec![Color::TRANSPARENT; area([width, height])];
            let mut sheet = Sheet { depth, size: (width as u16, height as u16), cells, colors };
            for (&number, &at) in patterns[done..].iter().zip(&corners) {
                let (pattern, entries) = (&pieces.patterns[number], &palettes.entries[number]);
                let texel =
                    |&it: &u8| (entries[usize::from(it)], colors_of[number][usize::from(it)]);
                sheet.put(at, pattern.size[0], pattern.texels.iter().map(texel));
                spots[number] = Spot { sheet: sheets.len(), at };
            }
            done += corners.len();
            sheets.push(sheet);
        }
    }
    (sheets, spots)
}

/// The corners of as many of `sizes`, tallest first, as fit a page of `width`, and the size of that.
fn shelves(sizes: &[Pair], width: i32) -> (Vec<Pair>, Pair) {
    let (mut corners, [mut x, mut y], mut whole) = (Vec::new(), [0; 2], [0; 2]);
    for size in sizes {
        if x + size[0] > width {
            (x, y) = (0, whole[1]);
        }
        if y + size[1] > PAGE {
            break;
        }
        corners.push([x, y]);
        // A console samples a rectangle wrongly if its left texel is odd.
        x += size[0] + size[0] % 2;
        whole = [whole[0].max((x + 3) & !3), whole[1].max(y + size[1])];
    }
    (corners, whole)
}

impl Sheet {
    fn put(&mut self, [left, top]: Pair, width: i32, texels: impl Iterator<Item = (u8, Color)>) {
        let (bits, stride) = (i32::from(self.depth.bits()), i32::from(self.size.0));
        for ((entry, color), index) in texels.zip(0..) {
            let texel = (top + index / width) * stride + left + index % width;
            self.cells[(texel * bits) as usize / 16] |= u16::from(entry) << (texel * bits % 16);
            self.colors[texel as usize] = color;
        }
    }
}
