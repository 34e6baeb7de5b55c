//! Running effects one after another over a palette.

use super::kernel::{cells, copy, pairs_for, Buffer, Pass};
use super::scratch::Scratch;
use super::{Effect, MAX_ENTRIES};
use crate::color::Color;
use crate::math::Fixed;
use crate::time::Time;

/// Changes `colors` in place by each of `effects` in turn, as they stand `elapsed` after they
/// began. More than 256 colours are taken as palettes of 256, end to end.
pub fn apply(effects: &[Effect], elapsed: Time, colors: &mut [Color]) {
    apply_share(effects, elapsed, Fixed::ONE, colors);
}

/// As [`apply`], with every amount multiplied by `share`.
pub(super) fn apply_share(effects: &[Effect], elapsed: Time, share: Fixed, colors: &mut [Color]) {
    let (mut scratch, mut aligned) = (Scratch::EMPTY, Buffer::EMPTY);
    for palette in colors.chunks_mut(MAX_ENTRIES) {
        let width = palette.len();
        aligned.colors()[..width].copy_from_slice(palette);
        let mut stack = Stack::new(None, &mut aligned.0[..pairs_for(width)], width, &mut scratch);
        stack.extend(effects, elapsed, share);
        palette.copy_from_slice(&aligned.colors()[..width]);
    }
}

/// Rows of one width on their way from originals to results.
pub(super) struct Stack<'s> {
    /// The original, until an effect has read it: the first effect saves a copy.
    unread: Option<&'s mut [u32]>,
    result: &'s mut [u32],
    width: usize,
    scratch: &'s mut Scratch,
}

impl<'s> Stack<'s> {
    /// Starts from `original`, which is only read, or else from `result`. Each holds the same
    /// number of rows of `width` colours, padded to whole groups.
    #[inline]
    pub fn new(
        original: Option<&'s mut [u32]>,
        result: &'s mut [u32],
        width: usize,
        scratch: &'s mut Scratch,
    ) -> Self {
        Self { unread: original, result, width, scratch }
    }

    /// Applies `effect` at `level`, which is not 0.
    #[inline(never)]
    pub fn push(&mut self, effect: &Effect, level: u32) {
        let width = self.width;
        if !effect.entries.cover(width) {
            return self.push_narrow(effect, level);
        }
        let to = cells(self.result);
        let from = self.unread.take().map_or(to, cells);
        let spare = &mut self.scratch.spare;
        let mut pass = Pass { effect, level, from, to, count: width, width, spare };
        if effect.ignores_place() {
            return (effect.kernel)(&mut pass);
        }
        let (mut from, mut to) = (from, to);
        while !to.is_empty() {
            (pass.from, from) = from.split_at(pairs_for(width));
            (pass.to, to) = to.split_at(pairs_for(width));
            (effect.kernel)(&mut pass);
        }
    }

    #[inline(never)]
    fn push_narrow(&mut self, effect: &Effect, level: u32) {
        self.finish();
        let mut rows = &mut *self.result;
        while let Some((row, more)) = rows.split_at_mut_checked(pairs_for(self.width)) {
            self.scratch.run_narrow(effect, level, row, self.width);
            rows = more;
        }
    }

    /// Applies `effects` as they stand at `elapsed`, with their amounts multiplied by `share`.
    #[inline(never)]
    pub fn extend(&mut self, effects: &[Effect], elapsed: Time, share: Fixed) {
        for effect in effects {
            match effect.level(elapsed, share) {
                0 => {}
                level => self.push(effect, level),
            }
        }
    }

    /// Makes sure that the result is written, even if no effect ran.
    #[inline]
    pub fn finish(&mut self) {
        if let Some(original) = self.unread.take() {
            copy(cells(original), cells(self.result));
        }
    }
}
