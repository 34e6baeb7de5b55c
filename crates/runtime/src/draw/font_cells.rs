//! The glyphs of a font that is a sheet of equal cells.

use clutch_core::text::{Glyph, Glyphs};

use super::grid::Grid;

/// Cells that hold consecutive characters. `EVEN` says that each one's left texel and width are.
#[derive(Clone, Copy, Debug)]
pub struct Cells<'a, const EVEN: bool = true> {
    pub grid: Grid,
    pub first: char,
    pub advances: &'a [u8],
}

impl<const EVEN: bool> Cells<'_, EVEN> {
    /// The pixels that a character moves on, whether or not it has a cell.
    #[inline(always)]
    pub const fn advance(&self, letter: u32) -> i32 {
        let cell = letter.wrapping_sub(self.first as u32) as usize;
        match cell < self.advances.len() {
            true => self.advances[cell] as i32,
            false => self.grid.cell.width() as i32,
        }
    }

    /// The width of a space, which is that of `?` if it has no cell.
    pub const fn space(&self) -> i32 {
        let has_cell = (' ' as u32).wrapping_sub(self.first as u32) < self.grid.count;
        self.advance(if has_cell { ' ' } else { '?' } as u32)
    }
}

impl<const EVEN: bool> Glyphs for Cells<'_, EVEN> {
    const ARE_EVEN: bool = EVEN;
    const FINDS_OTHERS: bool = true;

    #[inline(always)]
    fn find(&self, letter: u32) -> Option<Glyph> {
        let cell = letter.wrapping_sub(self.first.into());
        if cell >= self.grid.count {
            return None;
        }
        let texel = self.grid.get(cell).texel.wrapping_sub(self.grid.cell.texel);
        let (size, advance) = (self.grid.cell.size, self.advance(letter));
        Some(Glyph { texel, size, advance, ..Glyph::default() })
    }

    #[inline(always)]
    fn find_ascii(&self, letter: u8) -> Option<Glyph> {
        self.find(letter.into())
    }

    #[inline(always)]
    fn find_other(&self, letter: u32) -> Option<Glyph> {
        self.find(letter)
    }
}
