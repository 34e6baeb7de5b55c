//! A number that moves with time.

use crate::hint::rarely;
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
        // Without this, the usual case too would go through a table of jumps.
        if matches!(self, Self::Linear) {
            return progress;
        }
        rarely();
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
/// well as an effect. It repeats for ever, but a duration or a delay of more than two days panics.
///
/// ```
/// # use clutch_core::{math::Fixed, palette::Tween, time::Time};
/// let slide = Tween::once(Time::seconds(2)).between(Fixed::int(10), Fixed::int(50));
/// assert_eq!(slide.at(Time::seconds(1)).round(), 30);
/// assert!(slide.is_done(Time::seconds(3)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tween {
    from: Fixed,
    to: Fixed,
    /// This and the delay are in ticks, which keeps an effect small enough to copy quickly.
    duration: u32,
    delay: u32,
    repeat: Repeat,
    ease: Ease,
}

/// The ticks of a duration or a delay. A delay and two durations together fit 32 bits.
#[inline]
const fn checked_ticks(time: Time) -> u32 {
    const LONGEST: Time = Time::seconds(2 * 24 * 60 * 60);
    assert!(LONGEST.since(time).is_some(), "a tween's duration or delay is over two days");
    time.ticks()
}

/// A tween at one time.
pub(super) struct Sample {
    pub value: Fixed,
    /// That time, less any whole periods.
    pub ticks: u32,
    pub is_done: bool,
}

impl Tween {
    /// Always 1.
    pub const STILL: Self = Self::once(Time::ZERO);

    /// Goes there in `duration`, and stays.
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
        let duration = checked_ticks(duration);
        Self {
            from: Fixed::ZERO,
            to: Fixed::ONE,
            duration,
            delay: 0,
            repeat: if duration == 0 { Repeat::Once } else { repeat },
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
        Self { delay: checked_ticks(delay), ..self }
    }

    /// Its value when `elapsed` has passed since it began.
    pub const fn at(&self, elapsed: Time) -> Fixed {
        self.sample(self.ticks_at(elapsed)).value
    }

    /// Whether it has stopped for good by `elapsed`. One that repeats never does.
    #[inline]
    pub const fn is_done(&self, elapsed: Time) -> bool {
        self.sample(self.ticks_at(elapsed)).is_done
    }

    /// How long it takes to finish or to come round again, not counting its delay.
    #[inline]
    pub const fn period(&self) -> Time {
        Time::from_ticks(self.duration << matches!(self.repeat, Repeat::ToAndFro) as u32)
    }

    /// Whether it is done as soon as it begins.
    #[inline(always)]
    pub(super) const fn is_still(&self) -> bool {
        self.duration | self.delay == 0
    }

    #[inline(always)]
    pub(super) const fn first_value(&self) -> Fixed {
        if self.is_still() {
            self.to
        } else {
            self.from
        }
    }

    /// Whether it jumps from its end back to its start.
    #[inline]
    pub(super) const fn is_looped(&self) -> bool {
        matches!(self.repeat, Repeat::Looped)
    }

    /// Its value `share` 4096ths of the way along. That is never out of range, so unlike
    /// [`Fixed::lerp`] this needs no check.
    #[inline(always)]
    const fn between_ends(&self, share: u32) -> Fixed {
        let (from, to) = (self.from.raw(), self.to.raw());
        let step = (to.wrapping_sub(from) as u32 as u64 * share as u64) >> Fixed::FRACTION_BITS;
        // A negative difference was taken as 2³² too large.
        let excess = if to < from { share << (32 - Fixed::FRACTION_BITS) } else { 0 };
        Fixed::from_raw(from.wrapping_add((step as u32).wrapping_sub(excess) as i32))
    }

    /// A count of ticks at which it is as it is at `elapsed`.
    #[inline(always)]
    pub(super) const fn ticks_at(&self, elapsed: Time) -> u32 {
        match elapsed.short_ticks() {
            Some(ticks) => ticks,
            None => self.ticks_after_days(elapsed),
        }
    }

    #[cold]
    #[inline(never)]
    const fn ticks_after_days(&self, elapsed: Time) -> u32 {
        match (self.repeat, elapsed.since(Time::from_ticks(self.delay))) {
            (Repeat::Once, _) | (_, None) => u32::MAX,
            (_, Some(moving)) => self.delay + moving.divided(self.period().ticks()).1,
        }
    }

    #[inline(always)]
    pub(super) const fn sample(&self, mut ticks: u32) -> Sample {
        let Some(mut along) = ticks.checked_sub(self.delay) else {
            return Sample { value: self.from, ticks, is_done: false };
        };
        let mut duration = self.duration;
        if along >= duration {
            let period = self.period().ticks();
            if matches!(self.repeat, Repeat::Once) || period == 0 {
                return Sample { value: self.to, ticks, is_done: true };
            }
            along %= period;
            ticks = self.delay + along;
            if along > duration {
                along = period - along;
            }
        }
        // Past three minutes, the product below would not fit.
        while duration >> 20 != 0 {
            (along, duration) = (along >> 1, duration >> 1);
        }
        let progress = ((along << Fixed::FRACTION_BITS) / duration) as i32;
        let value = self.between_ends(self.ease.bend(progress) as u32);
        Sample { value, ticks, is_done: false }
    }
}
