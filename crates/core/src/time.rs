//! Time that runs at the same speed on NTSC and PAL.

use core::fmt;
use core::ops::{Add, AddAssign, Mul, Rem, Sub, SubAssign};

use crate::math::Fixed;

/// A span of time, in ticks of 1/6000 s. It holds millions of years, so a clock never runs out.
///
/// [`Self::ticks`], [`Self::as_millis`] and [`Self::as_seconds`] give 32-bit counts, which start
/// again from zero after some days. For a cycle that never skips, take `clock % period` first.
///
/// ```
/// # use clutch_core::time::Time;
/// let mut cooldown = Time::millis(250);
/// cooldown -= Time::seconds(1); // Subtraction stops at zero.
/// assert_eq!(cooldown, Time::ZERO);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Time {
    // Unlike a `u64`, two words need no padding, and the high one is quick to test by itself.
    high: u32,
    low: u32,
}

impl Time {
    /// Ticks in a second. Milliseconds, sixtieths and fiftieths are all whole ticks.
    pub const TICKS_PER_SECOND: u32 = 6000;
    /// No time.
    pub const ZERO: Self = Self::from_ticks(0);

    const TICKS_PER_MILLI: u32 = Self::TICKS_PER_SECOND / 1000;

    /// A span in ticks.
    #[inline]
    pub const fn from_ticks(ticks: u32) -> Self {
        Self { high: 0, low: ticks }
    }

    #[inline(always)]
    const fn of(ticks: u64) -> Self {
        Self { high: (ticks >> 32) as u32, low: ticks as u32 }
    }

    /// `count` spans of `ticks` each.
    #[inline]
    pub(crate) const fn repeated(ticks: u32, count: u32) -> Self {
        Self::of(ticks as u64 * count as u64)
    }

    /// A span in milliseconds.
    #[inline]
    pub const fn millis(millis: u32) -> Self {
        Self::repeated(Self::TICKS_PER_MILLI, millis)
    }

    /// A span in seconds.
    #[inline]
    pub const fn seconds(seconds: u32) -> Self {
        Self::repeated(Self::TICKS_PER_SECOND, seconds)
    }

    /// The count of ticks, which starts again after 8.3 days.
    #[inline]
    pub const fn ticks(self) -> u32 {
        self.low
    }

    /// The count of ticks, whatever the span.
    #[inline]
    pub const fn all_ticks(self) -> u64 {
        (self.high as u64) << 32 | self.low as u64
    }

    /// The count of ticks, if it fits 32 bits.
    #[inline(always)]
    pub(crate) const fn short_ticks(self) -> Option<u32> {
        if self.high == 0 {
            Some(self.low)
        } else {
            None
        }
    }

    /// The count of seconds, which starts again after six days, where a [`Fixed`] ends. A speed
    /// times a frame's `as_seconds()` is a distance.
    #[inline]
    pub const fn as_seconds(self) -> Fixed {
        const PER_SECOND: u32 = Time::TICKS_PER_SECOND;
        let (whole, part) = self.divided(PER_SECOND);
        let fraction = ((part << Fixed::FRACTION_BITS) + PER_SECOND / 2) / PER_SECOND;
        Fixed::from_raw((((whole as u32) << Fixed::FRACTION_BITS) + fraction) as i32 & i32::MAX)
    }

    /// The count of whole milliseconds, which starts again after 49 days.
    #[inline]
    pub const fn as_millis(self) -> u32 {
        self.divided(Self::TICKS_PER_MILLI).0 as u32
    }

    /// Half as long, rounded down to a tick.
    #[inline]
    pub const fn half(self) -> Self {
        Self::of(self.all_ticks() / 2)
    }

    /// How many whole spans of `ticks` it holds, and the ticks that are left.
    #[inline(always)]
    pub(crate) const fn divided(self, ticks: u32) -> (u64, u32) {
        if self.high == 0 {
            ((self.ticks() / ticks) as u64, self.ticks() % ticks)
        } else {
            let (count, rest) = divide_long(self.all_ticks(), ticks as u64);
            (count, rest as u32)
        }
    }

    /// What is left after `earlier`, unless that is longer.
    #[inline(always)]
    pub(crate) const fn since(self, earlier: Self) -> Option<Self> {
        match self.all_ticks().checked_sub(earlier.all_ticks()) {
            Some(ticks) => Some(Self::of(ticks)),
            None => None,
        }
    }
}

/// The console divides 64 bits in software, which only a clock that has run for days needs.
#[cold]
#[inline(never)]
const fn divide_long(dividend: u64, divisor: u64) -> (u64, u64) {
    (dividend / divisor, dividend % divisor)
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Time").field(&self.all_ticks()).finish()
    }
}

impl Mul<u32> for Time {
    type Output = Self;

    /// So many times as long.
    ///
    /// ```
    /// use clutch_core::time::Time;
    ///
    /// assert_eq!(Time::millis(250) * 8, Time::seconds(2));
    /// ```
    #[inline]
    fn mul(self, times: u32) -> Self {
        Self::of(self.all_ticks() * u64::from(times))
    }
}

impl Rem for Time {
    type Output = Self;

    /// How far into `period` it is. It panics if that is zero.
    #[inline]
    fn rem(self, period: Self) -> Self {
        match period.short_ticks() {
            Some(ticks) => Self::from_ticks(self.divided(ticks).1),
            None => Self::of(divide_long(self.all_ticks(), period.all_ticks()).1),
        }
    }
}

impl Add for Time {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::of(self.all_ticks() + other.all_ticks())
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Time {
    type Output = Self;

    /// The difference, or zero if `other` is longer.
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.since(other).unwrap_or(Self::ZERO)
    }
}

impl SubAssign for Time {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// A television standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VideoMode {
    /// 59.8 frames a second: Japan and America.
    Ntsc,
    /// 49.8 frames a second: Europe.
    Pal,
}

impl VideoMode {
    /// How far game time moves in a frame: 1/60 s or 1/50 s, within 0.5% of the true length.
    #[inline]
    pub const fn frame_time(self) -> Time {
        match self {
            Self::Ntsc => Time::from_ticks(Time::TICKS_PER_SECOND / 60),
            Self::Pal => Time::from_ticks(Time::TICKS_PER_SECOND / 50),
        }
    }

    /// Scanlines in a progressive frame.
    #[inline]
    pub const fn scanlines(self) -> u32 {
        match self {
            Self::Ntsc => 263,
            Self::Pal => 314,
        }
    }

    /// CPU cycles in a progressive frame.
    #[inline]
    pub const fn frame_cycles(self) -> u32 {
        match self {
            Self::Ntsc => 566_117,
            Self::Pal => 680_600,
        }
    }
}
