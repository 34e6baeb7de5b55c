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
    #[inline]
    pub const fn at(&self, elapsed: Time) -> Fixed {
        if self.is_done(elapsed) {
            self.to
        } else {
            self.under_way(elapsed)
        }
    }

    #[inline(never)]
    const fn under_way(&self, elapsed: Time) -> Fixed {
        let duration = self.duration.ticks();
        let Some(moving) = self.rewind(elapsed).ticks().checked_sub(self.delay.ticks()) else {
            return self.from;
        };
        let along = if moving > duration { 2 * duration - moving } else { moving };
        let progress = Fixed::ratio(along as i32, duration as i32);
        self.from.lerp(self.to, Fixed::from_raw(self.ease.bend(progress.raw())))
    }

    /// Whether it has stopped for good by `elapsed`. One that repeats never does.
    #[inline]
    pub const fn is_done(&self, elapsed: Time) -> bool {
        matches!(self.repeat, Repeat::Once)
            && elapsed.ticks() >= self.delay.ticks().saturating_add(self.duration.ticks())
    }

    /// How long it takes to finish or to come round again, not counting its delay.
    #[inline]
    pub const fn period(&self) -> Time {
        Time::from_ticks(self.duration.ticks() << matches!(self.repeat, Repeat::ToAndFro) as u32)
    }

    /// Whether it jumps from its end back to its start.
    pub(super) const fn is_looped(&self) -> bool {
        matches!(self.repeat, Repeat::Looped)
    }

    /// `elapsed` less any whole periods, so that a clock can run for ever.
    #[inline]
    pub(super) const fn rewind(&self, elapsed: Time) -> Time {
        let (delay, period) = (self.delay.ticks(), self.period().ticks());
        let moving = elapsed.ticks().saturating_sub(delay);
        if matches!(self.repeat, Repeat::Once) || moving < period || period == 0 {
            elapsed
        } else {
            Time::from_ticks(delay + moving % period)
        }
    }
}
