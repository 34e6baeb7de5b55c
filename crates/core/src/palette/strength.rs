//! How strong an effect is at each moment.

use super::tween::Tween;
use crate::math::Fixed;
use crate::time::Time;

/// Turns a time into a level: the strength in a kernel's own steps. The colours depend on that
/// alone, and level 0 changes nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strength {
    pub tween: Tween,
    /// In 4096ths.
    pub amount: u16,
    /// The level at full strength.
    pub steps: u16,
    /// What is added before rounding down, in 4096ths of a step.
    pub rounding: u16,
}

impl Strength {
    /// `amount` is held within 0 to 1.
    #[inline(always)]
    pub const fn with_amount(self, amount: Fixed) -> Self {
        Self { amount: clamp(amount.raw(), 0, Fixed::ONE.raw()) as u16, ..self }
    }

    /// The level for a `value` of the tween.
    #[inline(always)]
    pub fn level_for(&self, value: Fixed) -> u32 {
        self.round(self.scale(value))
    }

    /// The level at `elapsed`, with the amount multiplied by `share`.
    #[inline(never)]
    pub fn level_at(&self, elapsed: Time, share: Fixed) -> u32 {
        self.round(
            (self.scale(self.tween.sample(self.tween.ticks_at(elapsed)).value)
                * share.raw() as u32)
                >> 12,
        )
    }

    #[inline(always)]
    fn scale(&self, value: Fixed) -> u32 {
        (clamp(value.raw(), 0, Fixed::ONE.raw()) as u32 * u32::from(self.amount)) >> 12
    }

    #[inline(always)]
    fn round(&self, amount: u32) -> u32 {
        (amount * u32::from(self.steps) + u32::from(self.rounding)) >> 12
    }
}

#[inline]
pub(super) const fn clamp(value: i32, low: i32, high: i32) -> i32 {
    if value < low {
        low
    } else if value > high {
        high
    } else {
        value
    }
}
