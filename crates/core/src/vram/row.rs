//! Rows of the allocator's map.

use core::hint::black_box;

use crate::rect::{Rect, VRAM_WIDTH};

/// Columns are handed out in units of this many cells, which is a line of the texture cache.
pub const UNIT: u16 = 4;

pub const WORDS: usize = (VRAM_WIDTH / UNIT) as usize / 32;

/// One bit for each unit of a row.
pub type Row = [u32; WORDS];

/// Each word of a row that `rect` touches, and the bits of its units there.
#[inline(always)]
pub fn words_of(rect: Rect) -> impl Iterator<Item = (usize, u32)> {
    let mut unit = u32::from(rect.x / UNIT);
    let end = rect.right().div_ceil(UNIT.into());
    core::iter::from_fn(move || {
        let (word, first) = (unit / 32, unit % 32);
        let count = end.checked_sub(unit + 1)?.min(31 - first) + 1;
        unit += count;
        Some((word as usize % WORDS, u32::MAX >> (32 - count) << first))
    })
}

/// The units of that word that are in use in any of `rows`. Past the last word, all are.
#[inline(never)]
pub fn used_in(rows: &[Row], word: usize) -> u32 {
    let mut used = 0;
    for row in rows {
        used |= row.get(word).unwrap_or(&u32::MAX);
        if used == u32::MAX {
            break;
        }
    }
    used
}

#[inline(always)]
pub fn is_subset(part: &Row, whole: &Row) -> bool {
    part.iter().zip(whole).fold(0, |extra, (part, whole)| extra | part & !whole) == 0
}

/// The leftmost of `starts` from which `units` are free in every one of `rows`.
#[inline(never)]
pub fn first_gap(rows: &[Row], units: usize, starts: u32) -> Option<u16> {
    let mut used_next = used_in(rows, 0);
    // Unrolled, this loop would add a kibibyte to every game.
    for word in 0..black_box(WORDS) {
        // All 32 places are tried at once, while the row slides past them a unit at a time.
        let (mut fits, mut used, mut slid) = (starts, used_next, 0);
        used_next = used_in(rows, word + 1);
        let mut coming = used_next;
        while fits != 0 {
            if slid == units {
                return Some((32 * word as u32 + fits.trailing_zeros()) as u16);
            }
            (fits, used, slid) = (fits & !used, used >> 1 | coming << 31, slid + 1);
            coming = if slid % 32 == 0 { used_in(rows, word + 1 + slid / 32) } else { coming >> 1 };
        }
    }
    None
}
