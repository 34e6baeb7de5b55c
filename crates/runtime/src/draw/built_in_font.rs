//! The font that every game has.

use clutch_core::art::Depth;
use clutch_core::clut::Clut;
use clutch_core::rect::Rect;
use clutch_core::{font, layout};

use super::font::Font;
use super::grid::Grid;
use super::sprite::Sprite;
use crate::video::gpu::Gpu;

// The built-in font is one strip of 32 cells. Each of three bit planes holds 32 characters, and
// has a CLUT that shows only that plane.
const CELLS: u16 = 32;
const CELL_WIDTH: u16 = 8;
const PLANES: u16 = 3;
const GLYPHS: Rect = Rect { height: font::HEIGHT, ..layout::FONT };
const CLUTS: Rect = Rect::new(GLYPHS.x, GLYPHS.y + GLYPHS.height, 16, PLANES);

impl Font<'static> {
    /// The font of [`Frame::text`](super::Frame::text). Its tint is its colour.
    pub const BUILT_IN: Self = {
        let strip = Sprite::new(GLYPHS.x, GLYPHS.y, CELLS * CELL_WIDTH, font::HEIGHT, Depth::Four);
        let Ok(clut) = Clut::new(CLUTS.x, CLUTS.y, Depth::Four, 0) else { panic!() };
        let cells = Grid::new(&strip, CELL_WIDTH, font::HEIGHT);
        let grid = Grid {
            cell: cells.cell.crop(0, 0, font::WIDTH, font::HEIGHT),
            count: font::GLYPHS.len() as u32,
            row_step: 64 << 16,
            ..cells
        };
        Self::of(grid, clut, font::FIRST as char).line_height(10)
    };
}

/// Uploads the built-in font, from the bits that the crash screen shares.
pub fn load_font(gpu: &mut Gpu) {
    /// Half intensity, which a tint multiplies to exactly its own colour.
    const LIT: u16 = 0x4210;
    let mut texels = [0u32; GLYPHS.area() / 2];
    let mut cluts = [0u16; CLUTS.area()];
    for (index, &row) in font::GLYPHS.as_flattened().iter().enumerate() {
        let (glyph, y) = (index / 8, index % 8);
        let (plane, cell) = (glyph / CELLS as usize, glyph % CELLS as usize);
        let mut spread = u32::from(row);
        for (shift, mask) in [(12, 0x000F_000F), (6, 0x0303_0303), (3, 0x1111_1111)] {
            spread = (spread | spread << shift) & mask;
        }
        texels[y * CELLS as usize + cell] |= spread << plane;
    }
    for (index, entry) in cluts.iter_mut().enumerate() {
        *entry = (index >> (index / 16) & 1) as u16 * LIT;
    }
    // Both rectangles are constants that match their buffers.
    let _ = (gpu.load_image(GLYPHS, &texels), gpu.load_image(CLUTS, &cluts));
}
