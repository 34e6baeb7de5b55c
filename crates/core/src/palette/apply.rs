//! Effects on a slice of colours.

use super::accelerator::{Accelerator, PORTABLE};
use super::kernel::{self, copy, spare_if, Pass, BUFFER};
use super::{Effect, MAX_ENTRIES};
use crate::color::Color;
use crate::math::Fixed;
use crate::time::Time;

/// Changes `colors` in place by each of `effects` in turn, as they stand `elapsed` after they
/// began. More than 256 colours are taken as palettes of 256, end to end.
pub fn apply(effects: &[Effect], elapsed: Time, colors: &mut [Color]) {
    PORTABLE.apply(effects, elapsed, colors);
}

/// As [`apply`], with every amount multiplied by `share`.
pub(super) fn with_share(
    accelerator: &Accelerator,
    effects: &[Effect],
    elapsed: Time,
    share: Fixed,
    colors: &mut [Color],
) {
    let mut scratch = None;
    let spare = spare_if(effects.iter().any(Effect::needs_spare), &mut scratch);
    for palette in colors.chunks_mut(MAX_ENTRIES) {
        let width = palette.len();
        let mut run = |pairs: &mut [u32]| {
            Pass::new(None, pairs, width, spare, accelerator).extend(effects, elapsed, share);
        };
        if let Ok(pairs) = bytemuck::try_cast_slice_mut(palette) {
            run(pairs);
        } else {
            let mut aligned = BUFFER;
            copy(palette, kernel::colors(&mut aligned));
            run(&mut aligned[..width.div_ceil(2)]);
            copy(kernel::colors(&mut aligned), palette);
        }
    }
}
