//! Running a colour matrix over pairs.

use super::pair::{planes, with_channels, Multiplier, BOTH, FLAGS, RED};
use super::pass::Pass;
use super::weights::Weights;

/// Multiplies colours by a matrix.
pub trait Transform {
    /// Takes up `weights` until it is dropped.
    fn new(weights: &Weights) -> Self;

    /// Does the first half of the work on the pair under way. It comes once between exchanges.
    fn proceed(&mut self) {}

    /// Starts on `pair`, which is two colour words, and returns the last pair weighed. Each channel
    /// is rounded down, and held within 0 to 31. Bit 15 of each word is clear.
    fn exchange(&mut self, pair: u32) -> u32;
}

/// Runs `weights` over some pairs, under the colour rules.
#[inline(never)]
pub fn transform<T: Transform>(pass: &mut Pass, weights: &Weights) {
    let (from, to) = pass.cells();
    let from = &from[..to.len()];
    // Starting with the last pair saves a second copy of the work after the loop.
    let (Some(last), Some(mut place)) = (from.last(), to.last()) else { return };
    let (mut transform, mut pair) = (T::new(weights), last.get());
    transform.exchange(pair);
    let mut cells = to.iter();
    for next in from {
        transform.proceed();
        let next = next.get();
        place.set(with_channels(pair, transform.exchange(next)));
        let Some(cell) = cells.next() else { break };
        (pair, place) = (next, cell);
    }
}

/// Works on sums with one colour in each half of a word, in 128ths of a step. A half that goes
/// negative borrows from the other, and adding [`ORIGIN`] pays it back.
pub struct Portable {
    weights: Weights,
    by: Multiplier,
    pair: u32,
}

/// What a half holds for zero.
const ORIGIN: i32 = 0x8000;

impl Transform for Portable {
    #[inline(always)]
    fn new(weights: &Weights) -> Self {
        Self { weights: *weights, by: Multiplier::new(), pair: 0 }
    }

    #[inline(always)]
    fn exchange(&mut self, pair: u32) -> u32 {
        let planes = planes(core::mem::replace(&mut self.pair, pair));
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
