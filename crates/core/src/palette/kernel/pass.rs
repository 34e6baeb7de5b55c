//! Running effects one after another over rows of colours.

use core::cell::Cell;
use core::ops::Range;

use super::super::accelerator::Accelerator;
use super::super::effect::Action;
use super::super::entries::{gather, scatter, Entries};
use super::super::{Effect, MAX_ENTRIES};
use super::walk::{self, colors, copy};
use super::with_channels;
use crate::color::Color;
use crate::math::Fixed;
use crate::time::Time;

/// Room for the widest palette, in pairs.
pub type Buffer = [u32; MAX_ENTRIES / 2];
pub const BUFFER: Buffer = [0; MAX_ENTRIES / 2];

/// Working space: three buffers for a kernel, and one to gather listed entries in.
pub type Scratch = [Buffer; 4];
pub const SCRATCH: Scratch = [BUFFER; 4];

/// Working space in `room`, if it is needed: clearing it costs more than a small palette does.
#[inline(always)]
pub fn spare_if(is_needed: bool, room: &mut Option<Scratch>) -> &mut [Buffer] {
    if is_needed {
        room.insert(SCRATCH)
    } else {
        &mut []
    }
}

/// Rows of one width on their way from originals to results.
pub struct Pass<'p> {
    /// Only read, and only by the first effect. Without it the results change in place.
    pub original: Option<&'p mut [u32]>,
    /// As many pairs as `original` has.
    pub result: &'p mut [u32],
    /// The entries in a whole row.
    pub width: usize,
    pub spare: &'p mut [Buffer],
    pub accelerator: &'p Accelerator,
    /// The pairs of `result` that a kernel works on. If they are not all, there is no `original`.
    pub window: Range<usize>,
    /// For a kernel that minds an entry's place: the chosen colours of `result`, all in one row.
    /// The window just holds them, any other colour in it is put back afterwards, and there is no
    /// `original`.
    pub chosen: Range<usize>,
}

impl<'p> Pass<'p> {
    #[inline(always)]
    pub fn new(
        original: Option<&'p mut [u32]>,
        result: &'p mut [u32],
        width: usize,
        spare: &'p mut [Buffer],
        accelerator: &'p Accelerator,
    ) -> Self {
        Self { window: 0..result.len(), chosen: 0..0, original, result, width, spare, accelerator }
    }

    /// Applies `action` at `level`, which is not 0.
    #[inline(always)]
    pub fn push(&mut self, action: &Action, level: u32) {
        if self.width <= action.whole_width.into() {
            (action.kernel)(self, action, level);
            self.original = None;
        } else {
            self.push_by_row(action, level);
        }
    }

    /// Applies `effects` as they stand at `elapsed`, with their amounts multiplied by `share`,
    /// and finishes.
    #[inline(never)]
    pub fn extend(&mut self, effects: &[Effect], elapsed: Time, share: Fixed) {
        for effect in effects {
            match effect.strength.level_at(elapsed, share) {
                0 => {}
                level => self.push(&effect.action, level),
            }
        }
        self.finish();
    }

    /// Makes sure that the result is written, even if no effect ran.
    #[inline(always)]
    pub fn finish(&mut self) {
        if let Some(original) = self.original.take() {
            copy(original, self.result);
        }
    }

    /// The pairs to read and those to write, which may be the same.
    #[inline(always)]
    pub fn cells(&mut self) -> (&[Cell<u32>], &[Cell<u32>]) {
        walk::ends(&mut self.original, &mut self.result[self.window.clone()])
    }

    /// Gives each pair the channels that `paint` makes of it, under the colour rules. The result
    /// of `paint` has no flags.
    #[inline(always)]
    pub fn recolor(&mut self, paint: impl Fn(u32) -> u32) {
        walk::map(
            self.cells(),
            #[inline(always)]
            |pair| with_channels(pair, paint(pair)),
        );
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
