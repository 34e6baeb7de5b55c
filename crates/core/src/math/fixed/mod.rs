//! Numbers with 12 fraction bits.

mod format;
mod ops;

/// A number from -524,288 to just under 524,288, in steps of 1/4096, as the GTE holds them.
///
/// A result past that range panics and names its line, as dividing by zero does. Keep an endless
/// count in range with `%`.
///
/// ```
/// # use clutch_core::math::Fixed;
/// let speed = Fixed::ratio(3, 2) * 5;
/// assert_eq!(format!("{speed:6.1}"), "   7.5");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Fixed(i32);

impl Fixed {
    /// The bits after the point.
    pub const FRACTION_BITS: u32 = 12;
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 0.5.
    pub const HALF: Self = Self(1 << 11);
    /// 1.
    pub const ONE: Self = Self(1 << 12);

    #[inline(always)]
    #[track_caller]
    const fn checked(raw: Option<i32>) -> Self {
        match raw {
            Some(raw) => Self(raw),
            None => overflow(),
        }
    }

    #[inline(always)]
    #[track_caller]
    const fn narrowed(raw: i64) -> Self {
        Self::checked(if raw as i32 as i64 == raw { Some(raw as i32) } else { None })
    }

    /// A whole number.
    #[inline]
    #[track_caller]
    pub const fn int(value: i32) -> Self {
        Self::narrowed((value as i64) << Self::FRACTION_BITS)
    }

    /// `numerator / denominator`, rounded toward zero.
    #[inline]
    #[track_caller]
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        let size = scaled_quotient(numerator.unsigned_abs(), denominator.unsigned_abs());
        Self::narrowed(if (numerator ^ denominator) < 0 { -size } else { size })
    }

    /// `percent / 100`, rounded toward zero.
    #[inline]
    #[track_caller]
    pub const fn percent(percent: i32) -> Self {
        Self::ratio(percent, 100)
    }

    /// The nearest number to `value`. Meant for constants: the console has no floating point.
    #[inline]
    #[track_caller]
    pub const fn from_f64(value: f64) -> Self {
        assert!(!value.is_nan(), "a Fixed cannot be NaN");
        Self::narrowed((value * 4096.0 + if value < 0.0 { -0.5 } else { 0.5 }) as i64)
    }

    /// A count of 4096ths.
    #[inline]
    pub const fn from_raw(raw: i32) -> Self {
        Self(raw)
    }

    /// The count of 4096ths.
    #[inline]
    pub const fn raw(self) -> i32 {
        self.0
    }

    /// The whole number at or below it.
    #[inline]
    pub const fn floor(self) -> i32 {
        self.0 >> Self::FRACTION_BITS
    }

    /// The nearest whole number; halves go up.
    #[inline]
    pub const fn round(self) -> i32 {
        ((self.0 >> (Self::FRACTION_BITS - 1)) + 1) >> 1
    }

    /// What [`Self::floor`] leaves, from 0 to just under 1.
    #[inline]
    pub const fn fract(self) -> Self {
        Self(self.0 & (Self::ONE.0 - 1))
    }

    /// Its distance from zero.
    #[inline]
    #[track_caller]
    pub const fn abs(self) -> Self {
        Self::checked(self.0.checked_abs())
    }

    /// The product, rounded down. This is `*` for constants.
    #[inline]
    #[track_caller]
    pub const fn times(self, other: Self) -> Self {
        Self::narrowed((self.0 as i64 * other.0 as i64) >> Self::FRACTION_BITS)
    }

    /// The point `amount` of the way to `other`, where 0 is `self` and 1 is `other`.
    #[inline]
    #[track_caller]
    pub const fn lerp(self, other: Self, amount: Self) -> Self {
        let (from, to) = (self.0 as i64, other.0 as i64);
        Self::narrowed(from + (((to - from) * amount.0 as i64) >> Self::FRACTION_BITS))
    }

    /// The square root of the sum of the two squares, which may themselves be far out of range.
    #[track_caller]
    pub const fn hypot(self, other: Self) -> Self {
        let (a, b) = (self.0.unsigned_abs() as u64, other.0.unsigned_abs() as u64);
        Self::narrowed((a * a + b * b).isqrt() as i64)
    }

    /// The square root, rounded down. It panics for a negative number.
    #[track_caller]
    pub const fn sqrt(self) -> Self {
        assert!(self.0 >= 0, "a negative Fixed has no square root");
        let mut digits = self.0 as u32;
        let (mut root, mut rest) = (0, 0);
        let mut step = 0;
        // Two bits a step: the 32 of the number, then 12 zeros that restore the scale.
        while step < (32 + Self::FRACTION_BITS) / 2 {
            rest = rest << 2 | digits >> 30;
            digits <<= 2;
            root <<= 1;
            if rest > 2 * root {
                rest -= 2 * root + 1;
                root += 1;
            }
            step += 1;
        }
        Self(root as i32)
    }
}

#[cold]
#[inline(never)]
#[track_caller]
const fn overflow() -> ! {
    panic!("a Fixed left its range of -524,288 to 524,287 (for a length, use Vec2::length)")
}

/// `dividend * 4096 / divisor`, by 32-bit division alone.
#[inline(always)]
const fn scaled_quotient(dividend: u32, divisor: u32) -> i64 {
    if dividend < 1 << 20 {
        ((dividend << Fixed::FRACTION_BITS) / divisor) as i64
    } else {
        long_quotient(dividend, divisor)
    }
}

/// As [`scaled_quotient`], when the scaled dividend does not fit 32 bits.
#[inline(never)]
const fn long_quotient(dividend: u32, divisor: u32) -> i64 {
    let (whole, mut rest) = (dividend / divisor, dividend % divisor);
    let mut fraction = 0;
    if rest < 1 << 20 {
        fraction = (rest << Fixed::FRACTION_BITS) / divisor;
    } else {
        let mut bit = 0;
        while bit < Fixed::FRACTION_BITS {
            fraction <<= 1;
            rest <<= 1;
            if rest >= divisor {
                rest -= divisor;
                fraction += 1;
            }
            bit += 1;
        }
    }
    (whole as i64) << Fixed::FRACTION_BITS | fraction as i64
}
