//! Seeded random numbers.

use core::ops::Range;

use super::{Angle, Fixed};

/// A xorshift generator: one word of state, and the same numbers on console and host. It repeats
/// after 2^32 - 1 draws, and is no use for secrets.
///
/// ```
/// # use clutch_core::math::Rng;
/// let mut rng = Rng::new(7);
/// assert!((1..7).contains(&rng.range(1..7)));
/// assert_eq!(Rng::new(7).bits(), Rng::new(7).bits());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(u32);

impl Rng {
    /// A generator for any seed. Neighbouring seeds give unrelated numbers.
    pub const fn new(seed: u32) -> Self {
        const GOLDEN: u32 = 0x9E37_79B9;
        let state = seed.wrapping_add(GOLDEN);
        let state = (state ^ state >> 16).wrapping_mul(0x85EB_CA6B);
        let state = (state ^ state >> 13).wrapping_mul(0xC2B2_AE35);
        // Zero is the one state that xorshift never leaves.
        Self(if state == 0 { GOLDEN } else { state ^ state >> 16 })
    }

    /// 32 random bits.
    #[inline]
    pub const fn bits(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    /// A number from 0 to `limit - 1`, or 0 if `limit` is 0.
    #[inline]
    pub const fn below(&mut self, limit: u32) -> u32 {
        ((limit as u64 * self.bits() as u64) >> 32) as u32
    }

    /// A number in `range`, or its start if it is empty.
    #[inline]
    pub const fn range(&mut self, range: Range<i32>) -> i32 {
        let span = if range.end > range.start { range.end.abs_diff(range.start) } else { 0 };
        range.start.wrapping_add_unsigned(self.below(span))
    }

    /// A number from 0 to just under 1.
    #[inline]
    pub const fn fixed(&mut self) -> Fixed {
        Fixed::from_raw((self.bits() >> (32 - Fixed::FRACTION_BITS)) as i32)
    }

    /// Any direction.
    #[inline]
    pub const fn angle(&mut self) -> Angle {
        Angle::turns(self.fixed())
    }

    /// True once in `times`, on average.
    #[inline]
    pub const fn one_in(&mut self, times: u32) -> bool {
        self.below(times) == 0
    }

    /// One of `choices`, which may not be empty.
    #[inline]
    pub const fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len() as u32) as usize]
    }
}
