//! Packing glyphs into textures.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use clutch_core::art::{Depth, PAGE_TEXELS};
use clutch_core::halves::pack;
use clutch_core::point::Point;
use clutch_core::text::{Glyph, Page};

use super::face::Bitmap;
use crate::{Error, Result};

const SIDE: i32 = PAGE_TEXELS as i32;
/// Characters before this are packed first, so that they share a page with each other.
const END_OF_ALPHABETS: char = '\u{3000}';

/// One texture of a font.
#[derive(Clone, Debug)]
pub struct Texture {
    /// Its width and height in texels.
    pub size: (u16, u16),
    /// Its cells, top row first.
    pub cells: Vec<u16>,
}

/// A texture that is being filled, row of glyphs by row.
struct Shelves {
    texels: Vec<u8>,
    /// Where the next glyph goes.
    x: i32,
    y: i32,
    /// How much is in use.
    width: i32,
    height: i32,
}

/// The textures, and each character's glyph without its kerning.
pub fn pack_all(
    bitmaps: &BTreeMap<char, Bitmap<u8>>,
    depth: Depth,
) -> Result<(Vec<Texture>, BTreeMap<char, Glyph>)> {
    let mut order: Vec<_> = bitmaps.iter().collect();
    order.sort_by_key(|&(&letter, it)| {
        (letter >= END_OF_ALPHABETS, Reverse(it.height), Reverse(it.width))
    });
    let (mut pages, mut places, mut glyphs) =
        (vec![Shelves::new()], HashMap::new(), BTreeMap::new());
    for (&letter, bitmap) in order {
        let &Bitmap { left, top, width, height, advance, .. } = bitmap;
        // A console samples wrongly if a rectangle's left texel or width is odd.
        let even = width + width % 2;
        let is_near = [left, top].iter().all(|&it| i8::try_from(it).is_ok());
        if even.max(height).max(advance) >= SIDE || !is_near {
            let cause = format!(
                "{letter:?} is {width}x{height} at {left},{top}, and moves on by {advance}"
            );
            return Err(
                Error::new(cause).help("a glyph may be up to 254 pixels, within 127 of its place")
            );
        }
        let (page, texel) = *places.entry((width, &bitmap.pixels)).or_insert_with(|| loop {
            let page = pages.len() - 1;
            match pages[page].add(bitmap, even) {
                Some(texel) => break (page as u32, texel),
                None => pages.push(Shelves::new()),
            }
        });
        if pages.len() > Page::MOST {
            let cause = format!(
                "its {} characters take more than {} texture pages",
                bitmaps.len(),
                Page::MOST
            );
            return Err(Error::new(cause).help("make it smaller, or list the game's `text` files"));
        }
        let (size, offset, advance) =
            (pack(even, height), Point::wrapping(left, top), advance.max(0));
        glyphs.insert(letter, Glyph { texel, size, offset, advance, page, ..Glyph::default() });
    }
    Ok((pages.iter().map(|page| page.texture(depth)).collect(), glyphs))
}

impl Shelves {
    fn new() -> Self {
        Self { texels: vec![0; (SIDE * SIDE) as usize], x: 0, y: 0, width: 1, height: 1 }
    }

    /// Returns its `v << 8 | u`, if there is room.
    fn add(&mut self, bitmap: &Bitmap<u8>, width: i32) -> Option<u32> {
        if width == 0 {
            return Some(0);
        }
        let (x, y) = if self.x + width > SIDE { (0, self.height) } else { (self.x, self.y) };
        if y + bitmap.height > SIDE {
            return None;
        }
        for (row, line) in (y..).zip(bitmap.pixels.chunks(bitmap.width as usize)) {
            self.texels[(row * SIDE + x) as usize..][..line.len()].copy_from_slice(line);
        }
        (self.x, self.y) = (x + width, y);
        (self.width, self.height) = (self.width.max(self.x), self.height.max(y + bitmap.height));
        Some((y << 8 | x) as u32)
    }

    fn texture(&self, depth: Depth) -> Texture {
        let each = depth.texels_per_cell();
        let width = (self.width as u16).next_multiple_of(each);
        let rows = self.texels.chunks(SIDE as usize).take(self.height as usize);
        let cell = |texels: &[u8]| {
            texels.iter().rfold(0, |cell, &texel| cell << depth.bits() | u16::from(texel))
        };
        let cells =
            rows.flat_map(|row| row[..width.into()].chunks(each.into()).map(cell)).collect();
        Texture { size: (width, self.height as u16), cells }
    }
}
