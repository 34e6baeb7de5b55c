//! Running effects one after another over a palette.

use core::cell::Cell;

use super::kernel::{Buffer, Pass};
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
        let mut stack = Stack::new(None, &mut aligned.0[..width.div_ceil(2)], width, &mut scratch);
        stack.extend(effects, elapsed, share);
        palette.copy_from_slice(&aligned.colors()[..width]);
    }
}

/// The kernels' working space. It is kept between runs, because clearing it costs more than a
/// small palette does.
#[derive(Clone)]
pub(super) struct Scratch {
    picked: Buffer,
    spare: [Buffer; 2],
}

impl Scratch {
    pub const EMPTY: Self = Self { picked: Buffer::EMPTY, spare: [Buffer::EMPTY; 2] };
}

/// A palette on its way from an original to a result.
pub(super) struct Stack<'s> {
    /// The original, until an effect has read it: the first effect saves a copy.
    unread: Option<&'s mut [u32]>,
    result: &'s mut [u32],
    width: usize,
    scratch: &'s mut Scratch,
}

impl<'s> Stack<'s> {
    /// Starts on `width` colours from `original`, which is only read, or else from `result`.
    #[inline]
    pub fn new(
        original: Option<&'s mut [u32]>,
        result: &'s mut [u32],
        width: usize,
        scratch: &'s mut Scratch,
    ) -> Self {
        Self { unread: original, result, width, scratch }
    }

    /// Applies `effect` at `level`.
    #[inline]
    pub fn push(&mut self, effect: &Effect, level: u32) {
        if level == 0 {
            return;
        }
        let width = self.width;
        if effect.entries.cover(width) {
            let to = cells(self.result);
            let from = self.unread.take().map_or(to, cells);
            let spare = &mut self.scratch.spare;
            (effect.kernel)(&mut Pass { effect, level, from, to, count: width, width, spare });
        } else {
            self.push_narrow(effect, level);
        }
    }

    #[inline(never)]
    fn push_narrow(&mut self, effect: &Effect, level: u32) {
        self.finish();
        let (width, Scratch { picked, spare }) = (self.width, &mut *self.scratch);
        let palette = &mut bytemuck::must_cast_slice_mut(self.result)[..width];
        let count = effect.entries.gather(palette, picked.colors());
        if count > 0 {
            let pairs = cells(&mut picked.0[..count.div_ceil(2)]);
            (effect.kernel)(&mut Pass {
                effect,
                level,
                from: pairs,
                to: pairs,
                count,
                width,
                spare,
            });
            effect.entries.scatter(picked.colors(), palette);
        }
    }

    /// Applies `effects` as they stand at `elapsed`, with their amounts multiplied by `share`.
    pub fn extend(&mut self, effects: &[Effect], elapsed: Time, share: Fixed) {
        for effect in effects {
            self.push(effect, effect.level(elapsed, share));
        }
    }

    /// Makes sure that the result is written, even if no effect ran.
    #[inline]
    pub fn finish(&mut self) {
        if let Some(original) = self.unread.take() {
            self.result.copy_from_slice(original);
        }
    }
}

#[inline(always)]
fn cells(pairs: &mut [u32]) -> &[Cell<u32>] {
    Cell::from_mut(pairs).as_slice_of_cells()
}
