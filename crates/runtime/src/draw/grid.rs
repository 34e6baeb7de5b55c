//! A sheet cut into equal cells, for fonts and tiles.

use super::sprite::Sprite;
use crate::hw::cpu::opaque;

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
    pub fn is_even(&self) -> bool {
        (self.cell.texel | self.cell.size | self.column_step) & 1 == 0
    }

    /// A quicker way to find cells than [`Self::get`], if the columns and both steps are powers of
    /// two. It gives what a cell's index adds to the first cell's texel.
    #[inline(always)]
    pub fn shifts(&self) -> Option<impl Fn(u32) -> u32 + Copy> {
        let Self { columns, column_step, row_step, .. } = *self;
        let has_one_bit = |number: u32| number & number.wrapping_sub(1) == 0;
        (has_one_bit(columns) && has_one_bit(column_step) && has_one_bit(row_step)).then(|| {
            let (across, down) = (bits_of(column_step), bits_of(row_step) - bits_of(columns));
            let mask = columns - 1;
            move |index: u32| ((index & mask) << across) + ((index & !mask) << down)
        })
    }

    /// Cell `index`, which is below `count`.
    #[inline(always)]
    pub fn get(&self, index: u32) -> Sprite {
        let row = (index * self.reciprocal) >> SHIFT;
        let row_extra = self.row_step.wrapping_sub(self.columns * self.column_step);
        let offset = (index * self.column_step).wrapping_add(row.wrapping_mul(row_extra));
        Sprite { texel: self.cell.texel.wrapping_add(offset), ..self.cell }
    }
}

/// The exponent of a power of two. The CPU has no instruction that counts bits.
#[inline(never)]
fn bits_of(mut power: u32) -> u32 {
    let mut bits = 0;
    while power > 1 {
        (power, bits) = (opaque(power as usize >> 1) as u32, bits + 1);
    }
    bits
}
