//! How strong an effect is at each moment.

use super::tween::Tween;
use crate::math::Fixed;
use crate::time::Time;

/// Turns a time into a level: the strength in a kernel's own steps. The colours depend on that
/// alone, and level 0 changes nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strength {
    pub tween: Tween,
    pub scale: Scale,
}

/// Turns a tween's value into a level. Its alignment lets it be copied as two words.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub(super) struct Scale {
    /// In 4096ths.
    amount: u16,
    /// The level at full strength.
    steps: u16,
    /// What is added before rounding down, in 4096ths of a step.
    rounding: u16,
    /// The level when the tween begins, which is mostly worked out when compiling.
    pub first_level: u16,
}

impl Strength {
    /// Still, at its full amount, and with no steps yet.
    pub const FULL: Self = Self {
        tween: Tween::STILL,
        scale: Scale { amount: Fixed::ONE.raw() as u16, steps: 0, rounding: 0, first_level: 0 },
    };

    /// `amount` is held within 0 to 1.
    #[inline(always)]
    pub const fn with_amount(mut self, amount: Fixed) -> Self {
        self.scale.amount = clamp(amount.raw(), 0, Fixed::ONE.raw()) as u16;
        self.with_first_level()
    }

    #[inline(always)]
    pub const fn with_steps(mut self, steps: u16, rounding: u16) -> Self {
        (self.scale.steps, self.scale.rounding) = (steps, rounding);
        self.with_first_level()
    }

    /// The level for a `value` of the tween.
    #[inline(always)]
    pub const fn level_for(&self, value: Fixed) -> u32 {
        self.round(self.weaken(value))
    }

    /// The level at `elapsed`, with the amount multiplied by `share`.
    #[inline(always)]
    pub fn level_at(&self, elapsed: Time, share: Fixed) -> u32 {
        let value =
            if self.tween.is_still() { self.tween.first_value() } else { self.value_at(elapsed) };
        self.round((self.weaken(value) * share.raw() as u32) >> 12)
    }

    #[inline(never)]
    fn value_at(&self, elapsed: Time) -> Fixed {
        self.tween.at(elapsed)
    }

    #[inline(always)]
    const fn with_first_level(mut self) -> Self {
        self.scale.first_level = self.level_for(self.tween.first_value()) as u16;
        self
    }

    #[inline(always)]
    const fn weaken(&self, value: Fixed) -> u32 {
        (clamp(value.raw(), 0, Fixed::ONE.raw()) as u32 * self.scale.amount as u32) >> 12
    }

    #[inline(always)]
    const fn round(&self, amount: u32) -> u32 {
        (amount * self.scale.steps as u32 + self.scale.rounding as u32) >> 12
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
