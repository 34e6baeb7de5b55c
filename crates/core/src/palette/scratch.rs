//! The kernels' working space, and running an effect on part of a row.

use core::ops::Range;

use super::entries::copy_colors;
use super::kernel::{cells, pairs_for, Buffer, Pass, GROUP};
use super::Effect;
use crate::color::Color;

const GROUP_COLORS: usize = 2 * GROUP;

/// It is kept between runs, because clearing it costs more than a small palette does.
#[derive(Clone)]
pub(super) struct Scratch {
    picked: Buffer,
    pub spare: [Buffer; 2],
}

impl Scratch {
    pub const EMPTY: Self = Self { picked: Buffer::EMPTY, spare: [Buffer::EMPTY; 2] };

    /// Applies `effect` to the entries that it chose of a `row` of `width` colours.
    #[inline(always)]
    pub fn run_narrow(&mut self, effect: &Effect, level: u32, row: &mut [u32], width: usize) {
        match effect.entries.range(width) {
            Some(range) if range.is_empty() => {}
            Some(range) if range.start % GROUP_COLORS == 0 || effect.ignores_place() => {
                self.run_in_place(effect, level, row, width, range);
            }
            _ => self.run_apart(effect, level, &mut colors(row)[..width]),
        }
    }

    /// Runs over the groups that hold `range`, then puts back the colours on either side of it.
    #[inline(never)]
    fn run_in_place(
        &mut self,
        effect: &Effect,
        level: u32,
        row: &mut [u32],
        width: usize,
        range: Range<usize>,
    ) {
        let groups = &mut row[range.start / GROUP_COLORS * GROUP..pairs_for(range.end)];
        let (start, count) = (range.start % GROUP_COLORS, range.len());
        let has_sides = count != 2 * groups.len();
        let (before, after) = self.picked.colors().split_at_mut(GROUP_COLORS);
        if has_sides {
            copy_colors(&colors(groups)[..start], before);
            copy_colors(&colors(groups)[start + count..], after);
        }
        let (to, spare) = (cells(groups), &mut self.spare);
        (effect.kernel)(&mut Pass { effect, level, from: to, to, count, width, spare });
        if has_sides {
            copy_colors(before, &mut colors(groups)[..start]);
            copy_colors(after, &mut colors(groups)[start + count..]);
        }
    }

    /// Runs over a copy of the chosen entries, side by side.
    #[inline(never)]
    fn run_apart(&mut self, effect: &Effect, level: u32, row: &mut [Color]) {
        let width = row.len();
        let count = effect.entries.gather(width, row, self.picked.colors());
        if count > 0 {
            let (to, spare) = (cells(&mut self.picked.0[..pairs_for(count)]), &mut self.spare);
            (effect.kernel)(&mut Pass { effect, level, from: to, to, count, width, spare });
            effect.entries.scatter(&self.picked.colors()[..count], row);
        }
    }
}

#[inline(always)]
fn colors(pairs: &mut [u32]) -> &mut [Color] {
    bytemuck::must_cast_slice_mut(pairs)
}
