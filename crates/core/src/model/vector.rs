//! Points and directions.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use crate::math::Fixed;

/// A point or a direction in whole model units. Arithmetic wraps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Vec3 {
    /// Rightwards.
    pub x: i32,
    /// Downwards.
    pub y: i32,
    /// Away from the viewer.
    pub z: i32,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::new(0, 0, 0);

    /// A vector from its parts.
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// X, Y and Z.
    #[inline]
    pub const fn to_array(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }

    /// The same as 16-bit parts, if they all fit.
    #[inline]
    pub(super) fn to_shorts(self) -> Option<[i16; 3]> {
        Some([self.x.try_into().ok()?, self.y.try_into().ok()?, self.z.try_into().ok()?])
    }

    /// How long it is, rounded down.
    pub const fn length(self) -> u32 {
        const fn square(part: i32) -> u64 {
            (part as i64 * part as i64) as u64
        }
        (square(self.x) + square(self.y) + square(self.z)).isqrt() as u32
    }

    /// The direction with a length of 4096, as normals have. Zero stays zero.
    pub fn unit(self) -> [i16; 3] {
        let Self { x, y, z } = self;
        let Some(top_bit) =
            (x.unsigned_abs() | y.unsigned_abs() | z.unsigned_abs()).checked_ilog2()
        else {
            return [0; 3];
        };
        // With 15 bits each, the squares add up within 32.
        let narrow = |v: i32| if top_bit > 14 { v >> (top_bit - 14) } else { v << (14 - top_bit) };
        let (x, y, z) = (narrow(x), narrow(y), narrow(z));
        let length = ((x * x) as u32 + (y * y) as u32 + (z * z) as u32).isqrt() as i32;
        let part = |v: i32| (((v << 13) / length + 1) >> 1) as i16;
        [part(x), part(y), part(z)]
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(super) fn cross(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self::new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
    }

    /// The way that a face looks, whose edges from one corner are `first` and then, clockwise,
    /// `second`. Their parts are within ±65,535.
    #[inline]
    pub(super) fn outward(first: Self, second: Self) -> Self {
        // With 15 bits and a sign each, the products fit.
        let narrow = |edge: Self| {
            let shift = if (edge.x.abs() | edge.y.abs() | edge.z.abs()) >> 14 == 0 { 0 } else { 2 };
            Self::new(edge.x >> shift, edge.y >> shift, edge.z >> shift)
        };
        narrow(second).cross(narrow(first))
    }
}

impl From<[i32; 3]> for Vec3 {
    #[inline]
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<[i16; 3]> for Vec3 {
    #[inline]
    fn from([x, y, z]: [i16; 3]) -> Self {
        Self::new(x.into(), y.into(), z.into())
    }
}

impl Add for Vec3 {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let Self { x, y, z } = other;
        Self::new(self.x.wrapping_add(x), self.y.wrapping_add(y), self.z.wrapping_add(z))
    }
}

impl Sub for Vec3 {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Vec3 {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(self.x.wrapping_neg(), self.y.wrapping_neg(), self.z.wrapping_neg())
    }
}

impl Mul<Fixed> for Vec3 {
    type Output = Self;

    /// Scales each part, rounding down.
    #[inline]
    fn mul(self, factor: Fixed) -> Self {
        self.to_array().map(|v| Fixed::from_raw(v).times(factor).raw()).into()
    }
}

impl AddAssign for Vec3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec3 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
