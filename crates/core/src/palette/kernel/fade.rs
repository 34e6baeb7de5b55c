//! The fade: a [mix](super::mix) with one colour, tuned because it runs over every palette at once.

use super::super::accelerator::Multiply;
use super::super::effect::{Args, FULL_MIX};
use super::mix::{join, split, HALVES};
use super::{walk, with_rare_channels, Action, Multiplier, Pass, BOTH, CHANNELS, FLAGS};
use crate::color::Color;

pub fn fade(pass: &mut Pass, action: &Action, level: u32) {
    let Args::Color(color) = action.args else { return };
    (pass.accelerator.fade)(pass, color, level);
}

/// A pair takes two multiplications, and the rest of the work is done while they run.
pub fn run<M: Multiply>(pass: &mut Pass, color: Color, level: u32) {
    let (kept, target) = (FULL_MIX - level, split(u32::from(color.0) * BOTH));
    let mut multiplier = M::new();
    let added = [0, 1].map(|word| {
        multiplier.start(level, target[word]);
        multiplier.finish() + HALVES[word]
    });
    // Nothing comes out darker than black does. The rules matter only to a transparent entry or a
    // black result, and either comes out just that dark: one sum finds both.
    let to_flags = CHANNELS - join(added);

    let ends = pass.cells();
    let Some(first) = ends.0.last() else { return };
    let [even, odd] = split(first.get());
    multiplier.start(kept, even);
    let mut even_product = multiplier.finish();
    multiplier.start(kept, odd);
    walk::map_ahead::<8>(
        ends,
        #[inline(always)]
        |pair, next| {
            let even = M::settle(join([even_product + added[0], 0]));
            *next = M::settle(*next);
            let next = split(*next);
            let odd_product = multiplier.finish();
            multiplier.start(kept, next[0]);
            let channels = even | join([0, odd_product + added[1]]);
            let faded = if (channels + to_flags) & FLAGS == FLAGS {
                channels | pair & FLAGS
            } else {
                with_rare_channels(pair, channels)
            };
            even_product = multiplier.finish();
            multiplier.start(kept, next[1]);
            faded
        },
    );
}

/// Multiplies at once.
pub struct Portable {
    by: Multiplier,
    product: u32,
}

impl Multiply for Portable {
    #[inline(always)]
    fn new() -> Self {
        Self { by: Multiplier::new(), product: 0 }
    }

    #[inline(always)]
    fn start(&mut self, small: u32, large: u32) {
        self.product = self.by.times(small as i32, large);
    }

    #[inline(always)]
    fn finish(&mut self) -> u32 {
        self.product
    }
}
