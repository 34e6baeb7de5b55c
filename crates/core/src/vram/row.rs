//! Rows of the allocator's map.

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

/// The bits of `mask` that are in use in that word of any of `rows`.
#[inline(always)]
pub fn used_in(rows: &[Row], word: usize, mask: u32) -> u32 {
    let mut used = 0;
    for row in rows {
        used |= row[word % WORDS] & mask;
        if used == mask {
            break;
        }
    }
    used
}

#[inline(never)]
pub fn is_subset(part: &Row, whole: &Row) -> bool {
    part.iter().zip(whole).fold(0, |extra, (part, whole)| extra | part & !whole) == 0
}

/// The leftmost of `starts` from which `units` are free in every one of `rows`.
#[inline(never)]
pub fn first_gap(rows: &[Row], units: u16, starts: u32) -> Option<u16> {
    let (mut run, mut unit, mut used) = (0, 0, 0);
    while unit < 32 * WORDS {
        if unit % 32 == 0 {
            used = used_in(rows, unit / 32, u32::MAX);
        }
        let bit = 1 << (unit % 32);
        run = if used & bit != 0 { 0 } else { run + u16::from(run > 0 || starts & bit != 0) };
        unit += if used == u32::MAX { 32 } else { 1 };
        if run == units {
            return Some(unit as u16 - units);
        }
    }
    None
}
