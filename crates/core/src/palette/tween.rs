//! A number that moves with time.

use crate::math::Fixed;
use crate::time::Time;

/// How a [`Tween`] spreads its movement over its duration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ease {
    /// At a steady speed.
    Linear,
    /// Slowly at first.
    In,
    /// Slowly at the end.
    Out,
    /// Slowly at both ends.
    InOut,
    /// All at once, half-way through.
    Jump,
}

impl Ease {
    /// Bends `progress`, which is 0 to 4096.
    #[inline(always)]
    const fn bend(self, progress: i32) -> i32 {
        const ONE: i32 = Fixed::ONE.raw();
        match self {
            Self::Linear => progress,
            Self::In => (progress * progress) >> 12,
            Self::Out => ONE - (((ONE - progress) * (ONE - progress)) >> 12),
            Self::InOut => (((progress * progress) >> 6) * (3 * ONE - 2 * progress)) >> 18,
            Self::Jump => (progress >= ONE / 2) as i32 * ONE,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Repeat {
    Once,
    Looped,
    ToAndFro,
}

/// A number that goes from 0 to 1 over time, unless [`Self::between`] gives other ends.
///
/// It holds no clock: [`Self::at`] gives its value at any time, so it can drive a position as
/// well as an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tween {
    from: Fixed,
    to: Fixed,
    duration: Time,
    delay: Time,
    repeat: Repeat,
    ease: Ease,
}

/// A tween at one time.
pub(super) struct Sample {
    pub value: Fixed,
    /// That time, less any whole periods.
    pub elapsed: Time,
    pub is_done: bool,
}

impl Tween {
    /// Always 1.
    pub const STILL: Self = Self::once(Time::ZERO);

    /// Goes there in `duration`, and stays. Durations are cut to a day.
    #[inline]
    pub const fn once(duration: Time) -> Self {
        Self::new(duration, Repeat::Once)
    }

    /// Goes there in `duration`, and starts again, for ever.
    #[inline]
    pub const fn looped(duration: Time) -> Self {
        Self::new(duration, Repeat::Looped)
    }

    /// Goes there in `duration` and comes back in as long, for ever.
    #[inline]
    pub const fn to_and_fro(duration: Time) -> Self {
        Self::new(duration, Repeat::ToAndFro)
    }

    #[inline]
    const fn new(duration: Time, repeat: Repeat) -> Self {
        const DAY: Time = Time::seconds(24 * 60 * 60);
        Self {
            from: Fixed::ZERO,
            to: Fixed::ONE,
            duration: if duration.ticks() < DAY.ticks() { duration } else { DAY },
            delay: Time::ZERO,
            repeat: if duration.ticks() == 0 { Repeat::Once } else { repeat },
            ease: Ease::Linear,
        }
    }

    /// Starts at `from` and ends at `to`.
    #[inline]
    pub const fn between(self, from: Fixed, to: Fixed) -> Self {
        Self { from, to, ..self }
    }

    /// Swaps its ends: a fade out becomes a fade in, and a cycle runs backward.
    #[inline]
    pub const fn reversed(self) -> Self {
        self.between(self.to, self.from)
    }

    /// Moves by `ease` and not at a steady speed.
    #[inline]
    pub const fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Waits at its start for `delay` before it first moves.
    #[inline]
    pub const fn after(self, delay: Time) -> Self {
        Self { delay, ..self }
    }

    /// Its value when `elapsed` has passed since it began.
    pub const fn at(&self, elapsed: Time) -> Fixed {
        self.sample(elapsed).value
    }

    /// Whether it has stopped for good by `elapsed`. One that repeats never does.
    #[inline]
    pub const fn is_done(&self, elapsed: Time) -> bool {
        self.sample(elapsed).is_done
    }

    /// How long it takes to finish or to come round again, not counting its delay.
    #[inline]
    pub const fn period(&self) -> Time {
        Time::from_ticks(self.duration.ticks() << matches!(self.repeat, Repeat::ToAndFro) as u32)
    }

    /// Whether it jumps from its end back to its start.
    #[inline]
    pub(super) const fn is_looped(&self) -> bool {
        matches!(self.repeat, Repeat::Looped)
    }

    #[inline(always)]
    pub(super) const fn sample(&self, mut elapsed: Time) -> Sample {
        let Some(mut along) = elapsed.ticks().checked_sub(self.delay.ticks()) else {
            return Sample { value: self.from, elapsed, is_done: false };
        };
        let mut duration = self.duration.ticks();
        if along >= duration {
            let period = self.period().ticks();
            if matches!(self.repeat, Repeat::Once) || period == 0 {
                return Sample { value: self.to, elapsed, is_done: true };
            }
            along %= period;
            elapsed = Time::from_ticks(self.delay.ticks() + along);
            if along > duration {
                along = period - along;
            }
        }
        // Past three minutes, the product below would not fit.
        while duration >> 20 != 0 {
            (along, duration) = (along >> 1, duration >> 1);
        }
        let progress = ((along << Fixed::FRACTION_BITS) / duration) as i32;
        let value = self.from.lerp(self.to, Fixed::from_raw(self.ease.bend(progress)));
        Sample { value, elapsed, is_done: false }
    }
}
