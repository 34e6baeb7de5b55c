//! Rotation and scale, in the GTE's format.

mod large;
mod shape;
mod stretch;

use core::fmt;
use core::ops::Mul;

use super::Vec3;
use crate::halves::{pack, unpack};
use crate::math::{Angle, Fixed, SinCos};
use shape::shape_of;

const ONE: i32 = 4096;

/// A 3×3 matrix that acts on column vectors. Its elements have 4096 as 1.0, and reach 262,144.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Matrix([u32; 5]);

impl Matrix {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self::pack([[ONE, 0, 0], [0, ONE, 0], [0, 0, ONE]], 0);

    #[inline(always)]
    const fn pack([[a, b, c], [d, e, f], [g, h, i]]: [[i32; 3]; 3], shape: u32) -> Self {
        Self([pack(a, d), pack(g, b), pack(e, h), pack(c, f), pack(i, shape as i32)])
    }

    /// Any matrix, by rows.
    pub fn from_rows(rows: [[i16; 3]; 3]) -> Self {
        let rows = rows.map(|row| row.map(i32::from));
        Self::pack(rows, shape_of(rows))
    }

    #[inline(always)]
    pub(super) const fn from_columns(
        [[a, d, g], [b, e, h], [c, f, i]]: [[i32; 3]; 3],
        shape: u32,
    ) -> Self {
        Self::pack([[a, b, c], [d, e, f], [g, h, i]], shape)
    }

    /// Takes back what [`Self::transposed_words`] gave, for generated code.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn from_words(words: [u32; 5]) -> Self {
        Self(words)
    }

    /// Turns about Z, then Y, then X, as TOD files do.
    // A game's loop that held a copy of this would be large enough to push the renderer out of the
    // instruction cache. The linker script puts the one copy beside the renderer.
    #[inline(never)]
    pub const fn rotation(x: Angle, y: Angle, z: Angle) -> Self {
        #[inline(always)]
        const fn pair(angle: i32) -> i32 {
            SinCos::of(angle).0
        }
        /// Twice the sine of `y`, times the sine and the cosine of `angle`.
        #[inline(always)]
        const fn by_sine(angle: i32, y: i32) -> i32 {
            let before = angle - Angle::QUARTER.raw();
            pair(before + y) - pair(before - y)
        }
        /// The sum of the cosines in `pairs`, halved so many times. A negative sum of sines makes it one less,
        /// which the rounding absorbs.
        #[inline(always)]
        const fn high(pairs: i32, halvings: u32) -> i32 {
            ((pairs >> 16) + halvings as i32) >> halvings
        }
        /// The same for their sines.
        #[inline(always)]
        const fn low(pairs: i32, halvings: u32) -> i32 {
            (pairs as i16 as i32 + halvings as i32 - 1) >> halvings
        }
        // Looking up sums and differences of the angles is quicker than multiplying their sines.
        let (x, y, z) = (x.raw(), y.raw(), z.raw());
        let (y_plus_z, y_less_z, y_plus_x, y_less_x) =
            (pair(y + z), pair(y - z), pair(y + x), pair(y - x));
        // The other four mix all three angles.
        let (sum, gap) = (2 * pair(x + z) + by_sine(x + z, y), 2 * pair(x - z) - by_sine(x - z, y));
        let (both, less) = (sum + gap, gap - sum);
        let rows = [
            [high(y_less_z + y_plus_z, 1), low(y_less_z - y_plus_z, 1), SinCos::of(y).sin()],
            [low(-less, 2), high(both, 2), low(y_less_x - y_plus_x, 1)],
            [high(less, 2), low(both, 2), high(y_less_x + y_plus_x, 1)],
        ];
        Self::pack(rows, 0)
    }

    /// Turns about Y alone: +Z comes to point along (sin, 0, cos).
    #[inline]
    pub const fn heading(angle: Angle) -> Self {
        let (sin, cos) = sin_cos(angle);
        Self::pack([[cos, 0, sin], [0, ONE, 0], [-sin, 0, cos]], 0)
    }

    /// Scales by `factor` first, and then does what `self` does.
    pub fn scaled(self, factor: Fixed) -> Self {
        self.scaled_along([factor; 3])
    }

    /// As [`Self::scaled`], with a factor for each of X, Y and Z. A negative one mirrors.
    pub fn scaled_along(self, factors: [Fixed; 3]) -> Self {
        /// Up to this factor, the elements of a rotation stay within 16 bits.
        const SMALL: u32 = 32_000;
        let [x, y, z] = [factors[0].raw(), factors[1].raw(), factors[2].raw()];
        if (x, y, z) == (ONE, ONE, ONE) {
            return self;
        }
        if !self.is_rotation()
            || x.unsigned_abs().max(y.unsigned_abs()).max(z.unsigned_abs()) > SMALL
        {
            return self.times_any_diagonal([x, y, z]);
        }
        let scale = |element: i32, factor: i32| (element * factor + ONE / 2) >> 12;
        let row = |[a, b, c]: [i32; 3]| [scale(a, x), scale(b, y), scale(c, z)];
        let [top, middle, bottom] = self.stored_rows();
        let rows = [row(top), row(middle), row(bottom)];
        let is_even = x == y && y == z && x > 0;
        Self::pack(rows, if is_even { (x as u32).div_ceil(4) } else { shape_of(rows) })
    }

    /// The 16-bit elements by rows, before any [doublings](Self::doublings).
    #[inline(always)]
    pub(super) const fn stored_rows(self) -> [[i32; 3]; 3] {
        let Self([ad, gb, eh, cf, i]) = self;
        let ((a, d), (g, b), (e, h), (c, f)) = (unpack(ad), unpack(gb), unpack(eh), unpack(cf));
        [[a, b, c], [d, e, f], [g, h, unpack(i).0]]
    }

    /// The elements, by rows. It panics if one is 8 or more, which 16 bits cannot hold.
    #[track_caller]
    pub fn rows(self) -> [[i16; 3]; 3] {
        assert!(self.doublings() == 0, "a matrix that scales by 8 or more has no 16-bit rows");
        self.stored_rows().map(|row| row.map(|element| element as i16))
    }

    /// The transpose as the GTE's five matrix registers take it, if no element is 8 or more.
    #[doc(hidden)]
    #[inline]
    pub const fn transposed_words(&self) -> &[u32; 5] {
        &self.0
    }

    /// Rows and columns exchanged: for a rotation, the way back.
    pub fn transposed(self) -> Self {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.stored_rows();
        let rows = [[a, d, g], [b, e, h], [c, f, i]];
        Self::pack(rows, self.shape())
    }

    #[inline(always)]
    pub(super) fn times(&self, other: &Self) -> Self {
        if !(self.is_rotation() && other.is_rotation()) {
            return self.times_any(*other);
        }
        // The elements of rotations are small enough for 32 bits.
        let [[a, b, c], [d, e, f], [g, h, i]] = other.stored_rows();
        let [top, middle, bottom] = self.stored_rows();
        let row = |[x, y, z]: [i32; 3]| {
            let dot = |p: i32, q: i32, r: i32| {
                x.wrapping_mul(p).wrapping_add(y * q).wrapping_add(z * r).wrapping_add(2048) >> 12
            };
            [dot(a, d, g), dot(b, e, h), dot(c, f, i)]
        };
        Self::pack([row(top), row(middle), row(bottom)], 0)
    }

    #[inline(always)]
    pub(super) fn times_vector(&self, vector: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = vector;
        let [top, middle, bottom] = self.stored_rows();
        // With elements of 15 bits and parts of 14, the sums fit 32 bits.
        if ((x ^ x >> 31) | (y ^ y >> 31) | (z ^ z >> 31)) >> 14 == 0 && !self.is_large() {
            let dot = |row: [i32; 3]| (vector.wide_dot(row.into()) as i32 + 2048) >> 12;
            return Vec3::new(dot(top), dot(middle), dot(bottom));
        }
        self.times_any_vector(vector)
    }
}

#[inline(always)]
const fn sin_cos(angle: Angle) -> (i32, i32) {
    let (sin, cos) = angle.sin_cos();
    (sin.raw(), cos.raw())
}

impl Default for Matrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.full_rows().fmt(f)
    }
}

impl Mul for Matrix {
    type Output = Self;

    /// The matrix that does `other` first, and then `self`.
    fn mul(self, other: Self) -> Self {
        self.times(&other)
    }
}

impl Mul<Vec3> for Matrix {
    type Output = Vec3;

    /// Transforms a vector, rounding to the nearest unit.
    fn mul(self, vector: Vec3) -> Vec3 {
        self.times_vector(vector)
    }
}
