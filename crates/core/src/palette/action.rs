//! What an effect does, and running that over the entries that it names.

use core::ops::Range;

use super::entries::{gather, scatter, Entries};
use super::kernel::matrix::Matrix;
use super::kernel::pass::Pass;
use super::kernel::walk::colors;
use super::lights::{Lights, Normals};
use crate::color::Color;
use crate::order::Order;

/// Writes all the results of a pass. The level is the strength in its own steps, and never 0.
pub(super) type Kernel = fn(&mut Pass, &Action, u32);

/// What an effect does, and to which entries.
#[derive(Clone, Copy, Debug)]
pub(super) struct Action<'a> {
    // A pointer and not a `match`, so that the linker drops the kernels that a game never names.
    pub kernel: Kernel,
    pub args: Args<'a>,
    pub entries: Entries<'a>,
    /// Over rows up to this wide, the kernel can take all the pairs alike, in one run.
    pub whole_width: u16,
    pub smooth: bool,
}

/// What a kernel needs to know besides the colours.
#[derive(Clone, Copy, Debug)]
pub(super) enum Args<'a> {
    None,
    /// Not even an amount.
    Nothing,
    Color(Color),
    Order(Order),
    Function(fn(Color) -> Color),
    Matrix(Matrix),
    /// What to add to each channel, in 256ths of a step.
    Offsets([i16; 3]),
    /// A gain less 1, in 4096ths.
    Gain(i16),
    /// In 4096ths of a turn, and what a channel takes from its two neighbours at the end of it.
    Turn(i16, [i16; 2]),
    /// A gradient that colours pick from.
    Stops(&'a [Color]),
    /// A palette, or a gradient laid over the entries.
    Colors(&'a [Color]),
    /// It takes the entries one at a time.
    Count,
    Cycle,
    Sequence(&'a [&'a [Color]]),
    Light(&'a Normals, Lights),
    /// The amount turns them.
    TurningLight(&'a Normals, Lights),
}

/// The level of a mix that is all the second colour.
pub(super) const FULL_MIX: u32 = 32;
/// The level at which a matrix, gain or offset is at full strength.
pub(super) const FULL_SCALE: u32 = 256;
/// The level at which a hue has made its whole turn.
pub(super) const FULL_TURN: u32 = 512;

impl Pass<'_> {
    /// Applies `action` at `level`, which is not 0.
    #[inline(always)]
    pub(super) fn push(&mut self, action: &Action, level: u32) {
        if self.width <= action.whole_width.into() {
            (action.kernel)(self, action, level);
            self.original = None;
        } else {
            self.push_by_row(action, level);
        }
    }

    #[inline(never)]
    fn push_by_row(&mut self, action: &Action, level: u32) {
        self.finish();
        let (start, end) = match action.entries {
            Entries::Range { start, end } => (start.into(), self.width.min(end.into())),
            Entries::List(list) => return self.push_list(action, level, list),
        };
        if start >= end {
            return;
        }
        self.chosen = start..end;
        loop {
            self.window = self.chosen.start / 2..self.chosen.end.div_ceil(2);
            let Some(pairs @ &[first, ..]) = self.result.get(self.window.clone()) else { break };
            let last = pairs[pairs.len() - 1];
            (action.kernel)(self, action, level);
            let Range { start, end } = self.chosen;
            if start % 2 == 1 {
                colors(self.result)[start - 1] = Color(first as u16);
            }
            if end % 2 == 1 {
                colors(self.result)[end] = Color((last >> 16) as u16);
            }
            let stride = (self.width + 1) & !1;
            self.chosen = start + stride..end + stride;
        }
        self.window = 0..self.result.len();
    }

    /// Runs over a copy of the chosen entries, side by side.
    #[inline(never)]
    fn push_list(&mut self, action: &Action, level: u32, list: &[u8]) {
        let (width, [picked, spare @ ..]) = (self.width, &mut *self.spare) else { return };
        let mut rows = &mut *self.result;
        while let Some((row, more)) = rows.split_at_mut_checked(width.div_ceil(2)) {
            let row = &mut colors(row)[..width];
            let count = gather(list, width, row, colors(picked));
            if count == 0 {
                return;
            }
            let pairs = &mut picked[..count.div_ceil(2)];
            let mut apart = Pass::new(None, pairs, width, spare, self.accelerator);
            apart.chosen = 0..count;
            (action.kernel)(&mut apart, action, level);
            scatter(list, colors(picked), row);
            rows = more;
        }
    }
}
