//! Angles, sines and cosines.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::Fixed;

const TURN: i32 = 4096;
const QUARTER: usize = TURN as usize / 4;

/// The sine and the cosine of each angle, in 4096ths. One load from RAM gives both.
static PAIRS: [SinCos; TURN as usize] = {
    let (mut table, mut step) = ([SinCos(0); TURN as usize], 0);
    let sines = sines();
    while step < table.len() {
        table[step] = SinCos((sines[step + QUARTER] as i32) * (1 << 16) + sines[step] as i32);
        step += 1;
    }
    table
};

/// A sine plus 2¹⁶ times a cosine. Adding two of these adds both parts at once.
#[derive(Clone, Copy)]
pub(crate) struct SinCos(pub i32);

impl SinCos {
    /// Those of an angle in 4096ths of a turn.
    #[inline(always)]
    pub const fn of(angle: i32) -> Self {
        PAIRS[angle as usize % TURN as usize]
    }

    #[inline(always)]
    pub const fn sin(self) -> i32 {
        self.0 as i16 as i32
    }

    #[inline(always)]
    pub const fn cos(self) -> i32 {
        (self.0 + (1 << 15)) >> 16
    }
}

/// The sine of each angle. It runs on for a quarter turn, to give the cosines too.
const fn sines() -> [i16; 5 * QUARTER] {
    let mut table = [0; 5 * QUARTER];
    let mut step = 0;
    while step < table.len() {
        table[step] = if step <= QUARTER {
            let x = step as f64 * core::f64::consts::TAU / TURN as f64;
            let (mut sine, mut term, mut power) = (0.0, x, 1.0);
            while power < 20.0 {
                sine += term;
                term *= -x * x / ((power + 1.0) * (power + 2.0));
                power += 2.0;
            }
            Fixed::from_f64(sine).raw() as i16
        } else if step < 2 * QUARTER {
            table[2 * QUARTER - step]
        } else {
            -table[step - 2 * QUARTER]
        };
        step += 1;
    }
    table
}

/// A direction, in 4096ths of a turn. Sums wrap at a full turn.
///
/// ```
/// # use clutch_core::math::{Angle, Fixed};
/// assert_eq!(Angle::degrees(90).sin(), Fixed::ONE);
/// assert_eq!(Angle::degrees(270) + Angle::degrees(180), Angle::degrees(90));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Angle(u16);

impl Angle {
    /// No turn.
    pub const ZERO: Self = Self(0);
    /// 90 degrees.
    pub const QUARTER: Self = Self::from_raw(TURN / 4);
    /// 180 degrees.
    pub const HALF: Self = Self::from_raw(TURN / 2);

    /// Any count of 4096ths of a turn.
    #[inline]
    pub const fn from_raw(raw: i32) -> Self {
        Self((raw & (TURN - 1)) as u16)
    }

    /// The nearest angle to any number of degrees.
    #[inline]
    pub const fn degrees(degrees: i32) -> Self {
        Self::from_raw((degrees.rem_euclid(360) * TURN + 180) / 360)
    }

    /// A share of a full turn.
    #[inline]
    pub const fn turns(turns: Fixed) -> Self {
        Self::from_raw(turns.raw())
    }

    /// 4096ths of a turn, from 0 to 4095.
    #[inline]
    pub const fn raw(self) -> i32 {
        self.0 as i32
    }

    /// 4096ths of a turn the short way round, from -2048 to 2047.
    #[inline]
    pub const fn signed(self) -> i32 {
        self.raw() << 20 >> 20
    }

    /// The sine, from -1 to 1, to the nearest 4096th.
    #[inline(always)]
    pub const fn sin(self) -> Fixed {
        Fixed::from_raw(SinCos::of(self.0 as i32).sin())
    }

    /// The cosine, from -1 to 1, to the nearest 4096th.
    #[inline(always)]
    pub const fn cos(self) -> Fixed {
        Fixed::from_raw(SinCos::of(self.0 as i32).cos())
    }

    /// The sine and the cosine.
    #[inline(always)]
    pub const fn sin_cos(self) -> (Fixed, Fixed) {
        (self.sin(), self.cos())
    }

    /// The angle whose cosine goes with `x` and whose sine goes with `y`, to within one 4096th of
    /// a turn. Both are in any one unit, such as pixels or [`Fixed::raw`]. (0, 0) gives zero.
    pub const fn atan2(y: i32, x: i32) -> Self {
        let (across, up) = (x.unsigned_abs(), y.unsigned_abs());
        let in_quadrant =
            if up > across { TURN / 4 - octant(across, up) } else { octant(up, across) };
        let in_half = if x < 0 { TURN / 2 - in_quadrant } else { in_quadrant };
        Self::from_raw(if y < 0 { -in_half } else { in_half })
    }
}

/// The arctangent of `short / long`, from 0 to an eighth of a turn.
const fn octant(mut short: u32, mut long: u32) -> i32 {
    if long == 0 {
        return 0;
    }
    while long >= 1 << 17 {
        short >>= 2;
        long >>= 2;
    }
    // An odd polynomial in the slope (15 fraction bits), giving 32nds of a step.
    let slope = ((short << 15) / long) as i32;
    let square = (slope * slope) >> 15;
    let sum = 3051 + ((-813 * square) >> 15);
    let sum = -6700 + ((sum * square) >> 15);
    let sum = 20_844 + ((sum * square) >> 15);
    (sum * slope + (1 << 19)) >> 20
}

impl Add for Angle {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::from_raw(self.raw() + other.raw())
    }
}

impl Sub for Angle {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::from_raw(self.raw() - other.raw())
    }
}

impl Neg for Angle {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::from_raw(-self.raw())
    }
}

impl Mul<i32> for Angle {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::from_raw(self.raw().wrapping_mul(times))
    }
}

impl AddAssign for Angle {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
