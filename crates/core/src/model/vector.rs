//! Points and directions.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use crate::math::Fixed;

/// A point or a direction in whole model units. Arithmetic wraps.
///
/// ```
/// use clutch_core::math::Fixed;
/// use clutch_core::model::Vec3;
///
/// let (hero, coin) = (Vec3::new(0, 0, 100), Vec3::new(300, 0, 500));
/// assert_eq!(hero.distance(coin), 500);
/// assert_eq!(hero + (coin - hero).with_length(10), Vec3::new(6, 0, 108));
/// assert_eq!(hero.lerp(coin, Fixed::HALF), Vec3::new(150, 0, 300));
/// ```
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

    /// How far it is to `other`, rounded down.
    pub fn distance(self, other: Self) -> u32 {
        (other - self).length()
    }

    /// The same direction with a length of about `length`. Zero stays zero.
    pub fn with_length(self, length: i32) -> Self {
        Self::from(self.unit()).scaled(length, Fixed::FRACTION_BITS)
    }

    /// The point `amount` of the way to `other`, where 0 is `self` and 1 is `other`.
    #[inline]
    pub fn lerp(self, other: Self, amount: Fixed) -> Self {
        self + (other - self).scaled(amount.raw(), Fixed::FRACTION_BITS)
    }

    /// The dot product. It panics if that does not fit 32 bits, as for two lengths of over 46,340.
    #[inline]
    #[track_caller]
    pub fn dot(self, other: Self) -> i32 {
        narrowed(self.wide_dot(other))
    }

    /// The cross product. It panics if that does not fit 32 bits, as for two lengths of over 46,340.
    #[inline]
    #[track_caller]
    pub fn cross(self, other: Self) -> Self {
        let [x, y, z] = self.wide_cross(other);
        Self::new(narrowed(x), narrowed(y), narrowed(z))
    }

    /// The lesser of each pair of parts.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y), self.z.min(other.z))
    }

    /// The greater of each pair of parts.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y), self.z.max(other.z))
    }

    #[inline(always)]
    pub(super) fn wide_dot(self, other: Self) -> i64 {
        let (a, b) = (self, other);
        product(a.x, b.x).wrapping_add(product(a.y, b.y)).wrapping_add(product(a.z, b.z))
    }

    #[inline(always)]
    pub(super) fn wide_cross(self, other: Self) -> [i64; 3] {
        let (a, b) = (self, other);
        [
            product(a.y, b.z) - product(a.z, b.y),
            product(a.z, b.x) - product(a.x, b.z),
            product(a.x, b.y) - product(a.y, b.x),
        ]
    }

    /// Each part times `factor`, which has `bits` of fraction, to the nearest unit.
    #[inline(always)]
    pub(super) fn scaled(self, factor: i32, bits: u32) -> Self {
        let part = |part: i32| ((product(part, factor) + (1 << (bits - 1))) >> bits) as i32;
        Self::new(part(self.x), part(self.y), part(self.z))
    }

    /// Each part less `bits` of fraction, to the nearest unit.
    #[inline(always)]
    pub(super) fn rounded_shift(self, bits: u32) -> Self {
        let part = |part: i32| (part + (1 << (bits - 1))) >> bits;
        Self::new(part(self.x), part(self.y), part(self.z))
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
        let [x, y, z] = narrow(second).wide_cross(narrow(first));
        Self::new(x as i32, y as i32, z as i32)
    }
}

#[inline(always)]
fn product(a: i32, b: i32) -> i64 {
    i64::from(a) * i64::from(b)
}

#[inline(always)]
#[track_caller]
fn narrowed(wide: i64) -> i32 {
    assert!(wide as i32 as i64 == wide, "a product of two vectors does not fit 32 bits");
    wide as i32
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
