//! Effects on a slice of colours.

use super::accelerator::{Accelerator, PORTABLE};
use super::effect::Effect;
use super::entries::MAX_ENTRIES;
use super::kernel::pass::{spare_if, Pass, BUFFER};
use super::kernel::walk::{self, copy};
use crate::color::Color;
use crate::math::Fixed;
use crate::time::Time;

/// Changes `colors` in place by each of `effects` in turn, as they stand `elapsed` after they
/// began. More than 256 colours are taken as palettes of 256, end to end.
pub fn apply(effects: &[Effect], elapsed: Time, colors: &mut [Color]) {
    PORTABLE.apply(effects, elapsed, colors);
}

impl Effect<'_> {
    /// Changes `colors` in place, as the effect stands when it begins. [`apply()`] takes several
    /// effects and a time, and on the console is quicker at colour matrices.
    pub fn apply(&self, colors: &mut [Color]) {
        apply(core::slice::from_ref(self), Time::ZERO, colors);
    }
}

impl Accelerator {
    /// As [`apply()`], with this loop.
    #[inline]
    pub fn apply(self, effects: &[Effect], elapsed: Time, colors: &mut [Color]) {
        with_share(self, effects, elapsed, Fixed::ONE, colors);
    }
}

impl Pass<'_> {
    /// Applies `effects` as they stand at `elapsed`, with their amounts multiplied by `share`,
    /// and finishes.
    #[inline(never)]
    pub(super) fn extend(&mut self, effects: &[Effect], elapsed: Time, share: Fixed) {
        for effect in effects {
            match effect.strength.level_at(elapsed, share) {
                0 => {}
                level => self.push(&effect.action, level),
            }
        }
        self.finish();
    }
}

/// As [`apply`], with every amount multiplied by `share`.
pub(super) fn with_share(
    accelerator: Accelerator,
    effects: &[Effect],
    elapsed: Time,
    share: Fixed,
    colors: &mut [Color],
) {
    let mut scratch = None;
    let spare = spare_if(effects.iter().any(Effect::needs_spare), &mut scratch);
    // Whole palettes that are aligned can all go through each effect together.
    let is_aligned = colors.as_ptr().addr() % 4 == 0;
    let most = if is_aligned { colors.len() - colors.len() % MAX_ENTRIES } else { 0 };
    for palette in colors.chunks_mut(most.max(MAX_ENTRIES)) {
        let width = palette.len().min(MAX_ENTRIES);
        let mut run = |pairs: &mut [u32]| {
            Pass::new(None, pairs, width, spare, accelerator).extend(effects, elapsed, share);
        };
        if let Ok(pairs) = bytemuck::try_cast_slice_mut(palette) {
            run(pairs);
        } else {
            let mut aligned = BUFFER;
            copy(palette, walk::colors(&mut aligned));
            run(&mut aligned[..width.div_ceil(2)]);
            copy(walk::colors(&mut aligned), palette);
        }
    }
}
