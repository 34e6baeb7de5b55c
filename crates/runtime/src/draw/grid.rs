//! A sheet cut into equal cells, for fonts and tiles.

use super::sprite::Sprite;

/// The fraction bits of a reciprocal. They make it exact for all 65,536 cells that a page can hold.
const SHIFT: u32 = 24;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    /// The first cell.
    pub cell: Sprite,
    pub count: u32,
    /// What the next column and the next row add to the packet's word of texel and CLUT.
    pub column_step: u32,
    pub row_step: u32,
    pub columns: u32,
    /// `1 / columns`, since a multiply takes a quarter of a divide's time.
    pub reciprocal: u32,
}

impl Grid {
    /// The whole cells of `sheet`, row by row.
    pub const fn new(sheet: &Sprite, width: u16, height: u16) -> Self {
        const fn fitting(whole: u16, part: u16) -> u32 {
            match whole.checked_div(part) {
                Some(count) => count as u32,
                None => 0,
            }
        }
        let columns = fitting(sheet.width(), width);
        let count = columns * fitting(sheet.height(), height);
        Self {
            cell: sheet.crop(0, 0, width, height),
            count,
            column_step: width as u32,
            row_step: (height as u32) << 8,
            columns,
            reciprocal: if columns == 0 { 0 } else { (1u32 << SHIFT).div_ceil(columns) },
        }
    }

    /// Whether every cell's left texel and width are even.
    #[inline(always)]
    pub const fn is_even(&self) -> bool {
        (self.cell.texel | self.cell.size | self.column_step) & 1 == 0
    }

    /// Cell `index`, which is below `count`.
    #[inline(always)]
    pub fn get(&self, index: u32) -> Sprite {
        let row = (index * self.reciprocal) >> SHIFT;
        let row_extra = self.row_step.wrapping_sub(self.columns * self.column_step);
        // The high half of this product is `index * column_step + row * row_extra`.
        let offset = (index << 16 | row).wrapping_mul(row_extra << 16 | self.column_step) >> 16;
        Sprite { texel: self.cell.texel.wrapping_add(offset), ..self.cell }
    }
}
