//! Numbers with 12 fraction bits.

use core::fmt;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A number from -524,288 to just under 524,288, in steps of 1/4096, as the GTE holds them.
///
/// Results past that range wrap, and dividing by zero panics.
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

    /// A whole number.
    #[inline]
    pub const fn int(value: i32) -> Self {
        Self(value << Self::FRACTION_BITS)
    }

    /// `numerator / denominator`, rounded toward zero.
    #[inline]
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        let size = scaled_quotient(numerator.unsigned_abs(), denominator.unsigned_abs()) as i32;
        Self(if (numerator ^ denominator) < 0 { size.wrapping_neg() } else { size })
    }

    /// `percent / 100`, rounded toward zero.
    #[inline]
    pub const fn percent(percent: i32) -> Self {
        Self::ratio(percent, 100)
    }

    /// The nearest number to `value`. Meant for constants: the console has no floating point.
    #[inline]
    pub const fn from_f64(value: f64) -> Self {
        Self((value * 4096.0 + if value < 0.0 { -0.5 } else { 0.5 }) as i32)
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
    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    /// The product, rounded down. This is `*` for constants.
    #[inline]
    pub const fn times(self, other: Self) -> Self {
        Self(((self.0 as i64 * other.0 as i64) >> Self::FRACTION_BITS) as i32)
    }

    /// The point `amount` of the way to `other`, where 0 is `self` and 1 is `other`.
    #[inline]
    pub const fn lerp(self, other: Self, amount: Self) -> Self {
        Self(self.0.wrapping_add(Self(other.0.wrapping_sub(self.0)).times(amount).0))
    }

    /// The square root, rounded down. That of a negative number is zero.
    pub const fn sqrt(self) -> Self {
        let mut digits = if self.0 < 0 { 0 } else { self.0 as u32 };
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

/// The low 32 bits of `dividend * 4096 / divisor`, by 32-bit division alone.
#[inline(always)]
const fn scaled_quotient(dividend: u32, divisor: u32) -> u32 {
    if dividend < 1 << 20 {
        (dividend << Fixed::FRACTION_BITS) / divisor
    } else {
        long_quotient(dividend, divisor)
    }
}

/// As [`scaled_quotient`], when the scaled dividend does not fit 32 bits.
#[inline(never)]
const fn long_quotient(dividend: u32, divisor: u32) -> u32 {
    let (mut quotient, mut rest) = (dividend / divisor, dividend % divisor);
    if rest < 1 << 20 {
        return quotient << Fixed::FRACTION_BITS | ((rest << Fixed::FRACTION_BITS) / divisor);
    }
    let mut bit = 0;
    while bit < Fixed::FRACTION_BITS {
        quotient <<= 1;
        rest <<= 1;
        if rest >= divisor {
            rest -= divisor;
            quotient += 1;
        }
        bit += 1;
    }
    quotient
}

impl From<i32> for Fixed {
    #[inline]
    fn from(value: i32) -> Self {
        Self::int(value)
    }
}

impl Neg for Fixed {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

macro_rules! operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $Other:ty, $body:expr) => {
        impl $Op<$Other> for Fixed {
            type Output = Self;

            #[inline]
            fn $op(self, other: $Other) -> Self {
                let body: fn(Self, $Other) -> Self = $body;
                body(self, other)
            }
        }

        impl $Assign<$Other> for Fixed {
            #[inline]
            fn $assign(&mut self, other: $Other) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, Fixed, |a, b| Self(a.0.wrapping_add(b.0)));
operator!(Sub sub, SubAssign sub_assign, Fixed, |a, b| Self(a.0.wrapping_sub(b.0)));
operator!(Mul mul, MulAssign mul_assign, Fixed, Self::times);
operator!(Div div, DivAssign div_assign, Fixed, |a, b| Self::ratio(a.0, b.0));
operator!(Mul mul, MulAssign mul_assign, i32, |a, b| Self(a.0.wrapping_mul(b)));
operator!(Div div, DivAssign div_assign, i32, |a, b| Self(a.0.wrapping_div(b)));

/// Three decimal places, rounded.
impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.0.unsigned_abs();
        let thousandths = (size >> 12) * 1000 + (((size & 0xFFF) * 1000 + 2048) >> 12);
        let sign = if self.0 < 0 && thousandths > 0 { "-" } else { "" };
        write!(f, "{sign}{}.{:03}", thousandths / 1000, thousandths % 1000)
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self} ({}/4096)", self.0)
    }
}
