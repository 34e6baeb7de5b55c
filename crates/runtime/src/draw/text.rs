//! Text, in the built-in font or a game's own.

use core::fmt::{self, Display, Write};

use clutch_core::art::Depth;
use clutch_core::clut::Clut;
use clutch_core::color::Rgb;
use clutch_core::point::Point;
use clutch_core::rect::Rect;
use clutch_core::{font, layout};

use super::grid::Grid;
use super::pen::Pen;
use super::{Frame, Sprite};
use crate::Gpu;

/// A bitmap font: a sheet of equal cells that hold consecutive characters, row by row.
#[derive(Clone, Copy, Debug)]
pub struct Font<'a> {
    grid: Grid,
    clut: Clut,
    first: char,
    advances: &'a [u8],
    line_height: u16,
}

impl<'a> Font<'a> {
    /// A font whose cells are `width` by `height` texels, starting with the character `first`.
    /// A character that it lacks shows as `?`, or as a gap if it lacks that too.
    pub const fn new(sheet: &Sprite, clut: Clut, (width, height): (u16, u16), first: char) -> Self {
        let grid = Grid::new(sheet, width, height);
        Self { grid, clut, first, advances: &[], line_height: height }
    }

    /// Makes it proportional: each character moves on by its entry here, in pixels.
    #[must_use]
    pub const fn advances(self, advances: &'a [u8]) -> Self {
        Self { advances, ..self }
    }

    /// Sets the pixels from one line to the next. They start as the cell's height.
    #[must_use]
    pub const fn line_height(self, line_height: u16) -> Self {
        Self { line_height, ..self }
    }

    /// The same font in the colours of another CLUT.
    #[must_use]
    pub const fn with_clut(self, clut: Clut) -> Self {
        Self { clut, ..self }
    }

    /// The width of the longest line of `text`, in pixels.
    pub fn width(&self, text: impl Display) -> i32 {
        let mut widest = 0;
        self.lay_out(&text, |_, (x, _), advance| widest = widest.max(x + advance));
        widest
    }

    /// Calls `place` with each character's cell, offset and advance.
    #[inline(always)]
    fn lay_out(&self, text: &dyn Display, mut place: impl FnMut(Option<u32>, (i32, i32), i32)) {
        let mut next = (0, 0);
        let each_piece = Pieces(|piece: &str| {
            let (font, (mut x, mut y)) = (*self, next);
            for letter in piece.chars() {
                if letter == '\n' {
                    (x, y) = (0, y + i32::from(font.line_height));
                    continue;
                }
                let cell = font.cell(letter);
                let advance = cell.and_then(|cell| font.advances.get(cell as usize));
                let advance = advance.map_or(font.grid.cell.width(), |&pixels| pixels.into());
                place(cell.filter(|_| letter != ' '), (x, y), advance.into());
                x += i32::from(advance);
            }
            next = (x, y);
        });
        // Only a `Display` of the caller's can fail, and then its text just ends.
        let _ = { each_piece }.write_fmt(format_args!("{text}"));
    }

    #[inline(always)]
    fn cell(&self, letter: char) -> Option<u32> {
        let cell = |letter| u32::from(letter).wrapping_sub(self.first.into());
        [cell(letter), cell('?')].into_iter().find(|&cell| cell < self.grid.count)
    }

    fn draw(&self, pen: &mut Pen, at: Point, tint: Rgb, text: &dyn Display) {
        let grid = Grid { cell: self.grid.cell.tint(tint), ..self.grid };
        let (clut, (left, top)) = (self.clut, at.into());
        self.lay_out(text, |cell, (x, y), _| {
            if let Some(cell) = cell {
                pen.sprite(&grid.get(cell), (left + x, top + y).into(), clut);
            }
        });
    }
}

struct Pieces<F>(F);

impl<F: FnMut(&str)> Write for Pieces<F> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        (self.0)(piece);
        Ok(())
    }
}

impl Frame<'_> {
    /// Writes `text`, such as a `&str` or `format_args!`, in the built-in font. Its ASCII letters
    /// are 6×8 pixels, and `\n` moves down 10.
    #[inline]
    pub fn text(&mut self, at: impl Into<Point>, color: Rgb, text: impl Display) {
        self.text_in(&Font::BUILT_IN, at, color, text);
    }

    /// Writes `text` in `font`, with a [tint](Sprite::tint): [`Rgb::NEUTRAL`] keeps its colours.
    #[inline]
    pub fn text_in(&mut self, font: &Font, at: impl Into<Point>, tint: Rgb, text: impl Display) {
        self.pen.detached(|pen| font.draw(pen, at.into(), tint, &text));
    }
}

// The built-in font is one strip of 32 cells. Each of three bit planes holds 32 characters, and
// has a CLUT that shows only that plane.
const CELLS: u16 = 32;
const CELL_WIDTH: u16 = 8;
const PLANES: u16 = 3;
const GLYPHS: Rect = Rect { height: font::HEIGHT, ..layout::FONT };
const CLUTS: Rect = Rect::new(GLYPHS.x, GLYPHS.y + GLYPHS.height, 16, PLANES);

impl Font<'static> {
    /// The font of [`Frame::text`]. Its tint is its colour.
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
        Self { grid, clut, first: font::FIRST as char, advances: &[], line_height: 10 }
    };
}

/// Uploads the built-in font, from the bits that the crash screen shares.
pub fn load_font(gpu: &mut Gpu) {
    /// Half intensity, which a tint multiplies to exactly its own colour.
    const INK: u16 = 0x4210;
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
        *entry = (index >> (index / 16) & 1) as u16 * INK;
    }
    // Both rectangles are constants that match their buffers.
    let _ = (gpu.load_image(GLYPHS, &texels), gpu.load_image(CLUTS, &cluts));
}
