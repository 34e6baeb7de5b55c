//! Running a colour matrix over pairs.

use super::super::accelerator::{Transform, Weights};
use super::{planes, walk, with_channels, Multiplier, Pass, BOTH, FLAGS, RED};

pub fn run<T: Transform>(pass: &mut Pass, weights: &Weights) {
    let mut transform = T::new(weights);
    let ends = pass.cells();
    let Some(first) = ends.0.last() else { return };
    transform.start(first.get());
    walk::map_ahead::<1>(
        ends,
        #[inline(always)]
        |pair, next| {
            let channels = transform.finish();
            transform.start(next);
            with_channels(pair, channels)
        },
    );
}

/// Works on sums with one colour in each half of a word, in 128ths of a step. A half that goes
/// negative borrows from the other, and adding [`ORIGIN`] pays it back.
pub struct Portable {
    weights: Weights,
    by: Multiplier,
    pair: u32,
}

/// What a half holds for zero, with half a step for rounding.
const ORIGIN: i32 = 0x8000 + 64;

impl Transform for Portable {
    #[inline(always)]
    fn new(weights: &Weights) -> Self {
        Self { weights: *weights, by: Multiplier::new(), pair: 0 }
    }

    #[inline(always)]
    fn start(&mut self, pair: u32) {
        self.pair = pair;
    }

    #[inline(always)]
    fn finish(&mut self) -> u32 {
        let planes = planes(self.pair);
        let channel = {
            #[inline(always)]
            |to: usize| {
                let factor = |from: usize| i32::from(self.weights.factors[3 * to + from]) >> 5;
                let term = |from: usize| self.by.times(factor(from), planes[from]);
                let start = (ORIGIN + self.weights.offsets[to]) as u32 * BOTH;
                clamp(start.wrapping_add(term(0)).wrapping_add(term(1)).wrapping_add(term(2)))
            }
        };
        channel(0) >> 7 & RED | channel(1) >> 2 & RED << 5 | channel(2) << 3 & RED << 10
    }
}

/// Holds bits 7 to 11 of each half within the range of a channel.
#[inline(always)]
fn clamp(sum: u32) -> u32 {
    if sum & 0xF000_F000 == FLAGS {
        return sum;
    }
    let fill = |flags: u32| flags - (flags >> 15);
    let positive = sum & fill(sum & FLAGS);
    positive | fill((positive + 0x7000_7000) & FLAGS)
}
