//! Running a colour matrix over pairs.

use super::pair::{planes, with_channels, Multiplier, BOTH, FLAGS, RED};
use super::walk::{self, Ends};

/// Multiplies colours by a matrix.
pub trait Transform {
    /// Takes up `weights` until it is dropped.
    fn new(weights: &Weights) -> Self;

    /// Starts on `pair`, which is two colour words.
    fn start(&mut self, pair: u32);

    /// The pair last started, weighed. Each channel is rounded to the nearest step, halves upward,
    /// and held within 0 to 31. Bit 15 of each word is clear.
    fn finish(&mut self) -> u32;
}

/// A colour matrix, laid out as the GTE's registers are.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Weights {
    /// For red, green and blue in turn, the shares taken from those three, in 4096ths and
    /// multiples of 32. The last is padding.
    pub factors: [i16; 10],
    /// What is added to each channel, in 128ths of a step. No sum may pass 255 steps either way.
    pub offsets: [i32; 3],
}

pub fn run<T: Transform>(&ends: &Ends, weights: &Weights) {
    let mut transform = T::new(weights);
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
