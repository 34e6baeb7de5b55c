//! How the palettes of one asset are arranged in VRAM.

use crate::art::Depth;
use crate::rect::VRAM_HEIGHT;

/// The height that palettes are folded to when they are too many for one column.
const FOLDED_HEIGHT: u32 = 256;
/// So many columns of the narrowest CLUT fill VRAM's width.
const MOST_COLUMNS: u32 = 64;

/// The arrangement of some palettes, each with its spare rows beneath it.
///
/// They stand in one column if that fits VRAM's height. More stand side by side, in reading order,
/// in a number of columns that is a power of two. The build and the console both work it out here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// The depth comes last, where no error of a `Result` overlaps it.
#[repr(C)]
pub struct ClutGrid {
    count: u16,
    spare_rows: u16,
    /// There are `1 << column_shift` columns.
    column_shift: u8,
    depth: Depth,
}

impl ClutGrid {
    /// The grid of `count` palettes. If they could never fit VRAM, neither does [`Self::size`].
    #[inline]
    pub const fn new(depth: Depth, count: usize, spare_rows: u16) -> Self {
        let count = if count < u16::MAX as usize { count as u32 } else { u16::MAX as u32 };
        let each = spare_rows as u32 + 1;
        let mut column_shift = 0;
        if count * each > VRAM_HEIGHT as u32 {
            while 1 << column_shift < MOST_COLUMNS
                && 1 << column_shift < count
                && (((count - 1) >> column_shift) + 1) * each > FOLDED_HEIGHT
            {
                column_shift += 1;
            }
        }
        Self { count: count as u16, spare_rows, column_shift, depth }
    }

    /// The depth of the art that they colour.
    #[inline]
    pub const fn depth(self) -> Depth {
        self.depth
    }

    /// How many palettes there are.
    #[inline]
    pub const fn count(self) -> u16 {
        self.count
    }

    /// How many rows are reserved beneath each.
    #[inline]
    pub const fn spare_rows(self) -> u16 {
        self.spare_rows
    }

    /// How many stand side by side.
    #[inline]
    pub const fn columns(self) -> u16 {
        1 << self.column_shift
    }

    /// Its width and height in cells.
    #[inline]
    pub const fn size(self) -> (u16, u16) {
        let bands = (self.count as u32 + self.columns() as u32 - 1) >> self.column_shift;
        let rows = bands * (self.spare_rows as u32 + 1);
        let height = if rows < u16::MAX as u32 { rows as u16 } else { u16::MAX };
        (self.depth.entries() << self.column_shift, height)
    }

    /// How many colours it holds, with those of its spare rows.
    #[inline]
    pub const fn colors(self) -> usize {
        self.size().0 as usize * self.size().1 as usize
    }

    /// How many cells to the right of the first palette, and how many below it, palette `number` is.
    #[inline]
    pub const fn offset(self, number: u16) -> (u16, u16) {
        let (column, band) = (number & (self.columns() - 1), number >> self.column_shift);
        (column * self.depth.entries(), band.wrapping_mul(self.spare_rows.wrapping_add(1)))
    }

    /// What to add to the first palette's [`id`](crate::clut::Clut::id) for that of palette `number`.
    #[inline]
    pub const fn id_offset(self, number: u16) -> u16 {
        let (number, shift) = (number as u32, self.column_shift);
        let across = (number & ((1 << shift) - 1)) << (4 * self.depth as u32);
        ((number >> shift).wrapping_mul((self.spare_rows as u32 + 1) << 6) | across) as u16
    }

    #[inline]
    pub(super) const fn column_shift(self) -> u8 {
        self.column_shift
    }
}
