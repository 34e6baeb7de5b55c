//! Places and speeds in two dimensions, finer than a pixel.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::{Angle, Fixed};
use crate::point::Point;

/// A place, a step or a speed, with x to the right and y down.
///
/// Whatever draws at a position takes one, and rounds it to the nearest pixel.
///
/// ```
/// # use clutch_core::math::{Fixed, Vec2};
/// let (at, speed) = (Vec2::int(100, 50), Vec2::int(30, 40));
/// assert_eq!(speed.length(), Fixed::int(50));
/// assert_eq!((at + speed * Fixed::HALF).round(), (115, 70));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vec2 {
    /// To the right.
    pub x: Fixed,
    /// Down.
    pub y: Fixed,
}

impl Vec2 {
    /// (0, 0).
    pub const ZERO: Self = Self::int(0, 0);

    /// The vector (`x`, `y`).
    #[inline]
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// A vector of whole numbers.
    #[inline]
    #[track_caller]
    pub const fn int(x: i32, y: i32) -> Self {
        Self::new(Fixed::int(x), Fixed::int(y))
    }

    /// The vector of `length` that points `angle` clockwise from the right.
    #[inline]
    pub const fn polar(angle: Angle, length: Fixed) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::new(cos.times(length), sin.times(length))
    }

    /// Where it points, clockwise from the right. [`Self::ZERO`] gives zero.
    #[inline]
    pub const fn angle(self) -> Angle {
        Angle::atan2(self.y.raw(), self.x.raw())
    }

    /// How long it is.
    #[inline]
    #[track_caller]
    pub const fn length(self) -> Fixed {
        self.x.hypot(self.y)
    }

    /// How far it is from `other`.
    #[inline]
    #[track_caller]
    pub fn distance(self, other: Self) -> Fixed {
        (self - other).length()
    }

    /// The nearest whole x and y; halves go up.
    #[inline]
    pub const fn round(self) -> (i32, i32) {
        (self.x.round(), self.y.round())
    }

    /// Whether `other` is less than `reach.x` away across and less than `reach.y` away down.
    ///
    /// Two boxes overlap if their centres are near by the sum of their half sizes.
    #[inline]
    pub fn is_near(self, other: Self, reach: Self) -> bool {
        let is_near = |a: Fixed, b: Fixed, reach: Fixed| {
            a.raw().abs_diff(b.raw()) < reach.raw().max(0).unsigned_abs()
        };
        is_near(self.x, other.x, reach.x) && is_near(self.y, other.y, reach.y)
    }
}

impl From<(i32, i32)> for Vec2 {
    #[inline]
    #[track_caller]
    fn from((x, y): (i32, i32)) -> Self {
        Self::int(x, y)
    }
}

impl From<Vec2> for Point {
    #[inline]
    #[track_caller]
    fn from(vector: Vec2) -> Self {
        vector.round().into()
    }
}

impl Add for Vec2 {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// Scales both parts, by a [`Fixed`] or an `i32`.
impl<T: Copy> Mul<T> for Vec2
where
    Fixed: Mul<T, Output = Fixed>,
{
    type Output = Self;

    #[inline]
    #[track_caller]
    fn mul(self, factor: T) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    #[track_caller]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    #[track_caller]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
