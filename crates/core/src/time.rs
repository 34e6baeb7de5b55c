//! Time that runs at the same speed on NTSC and PAL.

use core::ops::{Add, AddAssign, Sub, SubAssign};

use crate::math::Fixed;

/// A span of time, in ticks of 1/6000 s. It holds eight days, and sums stop there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Time(u32);

impl Time {
    /// Ticks in a second. Milliseconds, sixtieths and fiftieths are all whole ticks.
    pub const TICKS_PER_SECOND: u32 = 6000;
    /// No time.
    pub const ZERO: Self = Self(0);

    /// A span in ticks.
    #[inline]
    pub const fn from_ticks(ticks: u32) -> Self {
        Self(ticks)
    }

    /// A span in milliseconds.
    #[inline]
    pub const fn millis(millis: u32) -> Self {
        Self(millis.saturating_mul(Self::TICKS_PER_SECOND / 1000))
    }

    /// A span in seconds.
    #[inline]
    pub const fn seconds(seconds: u32) -> Self {
        Self(seconds.saturating_mul(Self::TICKS_PER_SECOND))
    }

    /// The span in ticks.
    #[inline]
    pub const fn ticks(self) -> u32 {
        self.0
    }

    /// The span in seconds, up to 262,143: a speed times a frame's `as_seconds()` is a distance.
    #[inline]
    pub const fn as_seconds(self) -> Fixed {
        const PER_SECOND: u32 = Time::TICKS_PER_SECOND;
        let (whole, part) = (self.0 / PER_SECOND, self.0 % PER_SECOND);
        let whole = if whole < 1 << 18 { whole } else { (1 << 18) - 1 };
        let fraction = ((part << Fixed::FRACTION_BITS) + PER_SECOND / 2) / PER_SECOND;
        Fixed::from_raw(((whole << Fixed::FRACTION_BITS) + fraction) as i32)
    }

    /// The span in whole milliseconds.
    #[inline]
    pub const fn as_millis(self) -> u32 {
        self.0 / (Self::TICKS_PER_SECOND / 1000)
    }
}

impl Add for Time {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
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
        Self(self.0.saturating_sub(other.0))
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
            Self::Ntsc => Time(Time::TICKS_PER_SECOND / 60),
            Self::Pal => Time(Time::TICKS_PER_SECOND / 50),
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
