//! LZSS on 16-bit cells, which is how a level's sectors are compressed.
//!
//! A cell of flags, lowest bit first, says what each of the next 16 cells is: 0 is a cell of the
//! data, and 1 is a [`copy`] of earlier ones. This CPU takes as long to move a byte as a cell, so a
//! format of bytes would take twice the time to unpack.

use core::cell::Cell;
use core::ops::RangeInclusive;

/// The cells that one cell of flags describes.
pub const GROUP: usize = 16;
/// How many cells a copy can be.
pub const LENGTHS: RangeInclusive<usize> = 2..=17;
/// How far back a copy can start.
pub const FARTHEST: usize = 4096;

/// The cell that stands for `length` cells from `distance` back.
pub const fn copy(distance: usize, length: usize) -> u16 {
    ((distance - 1) << 4 | (length - *LENGTHS.start())) as u16
}

/// Fills `cells` from `packed`, or gives `None` if that is too short or copies from before the start.
#[inline(never)]
pub fn expand(packed: &[u16], cells: &mut [u16]) -> Option<()> {
    let (mut packed, cells) = (packed.iter(), Cell::from_mut(cells).as_slice_of_cells());
    // The flags that are left lie beneath a set bit.
    let (mut done, mut flags) = (0, 1);
    while let Some(next) = cells.get(done) {
        if flags == 1 {
            flags = u32::from(*packed.next()?) | 1 << GROUP;
        }
        let item = *packed.next()?;
        if flags & 1 == 0 {
            next.set(item);
            done += 1;
        } else {
            let from = done.checked_sub(usize::from(item >> 4) + 1)?;
            let end = (done + usize::from(item & 15) + LENGTHS.start()).min(cells.len());
            for (to, from) in cells[done..end].iter().zip(&cells[from..]) {
                to.set(from.get());
            }
            done = end;
        }
        flags >>= 1;
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_may_overlap_and_be_cut_short_but_not_start_before_the_data() {
        let mut cells = [0; 9];
        assert_eq!(expand(&[0b10100, 7, 8, 0x0013, 9, 0x002F], &mut cells), Some(()));
        assert_eq!(cells, [7, 8, 7, 8, 7, 8, 7, 9, 8]);
        assert_eq!(expand(&[0b10, 7, copy(2, 17)], &mut cells), None);
        assert_eq!(expand(&[0, 7, 8], &mut cells), None);
    }
}
