//! Rotation and scale, in the GTE's format.

use core::array::from_fn;
use core::fmt;
use core::ops::Mul;

use super::Vec3;
use crate::math::{Angle, Fixed};

const ONE: i32 = 4096;

// The spare half of the last word says how the matrix differs from a pure rotation, so that the
// renderer need not find out for each object. It is zero for a rotation.
const MIRRORED: u32 = 0x8000;
const UNEVEN: u32 = 0x4000;
/// The most that any vector is lengthened, with 1024 as 1.0.
const STRETCH: u32 = 0x3FFF;

/// A 3×3 matrix that acts on column vectors. Elements run from -8 to 8, with 4096 as 1.0, and
/// results beyond that saturate.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Matrix([u32; 5]);

impl Matrix {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self::pack([[ONE, 0, 0], [0, ONE, 0], [0, 0, ONE]], 0);

    #[inline(always)]
    const fn pack([[a, b, c], [d, e, f], [g, h, i]]: [[i32; 3]; 3], shape: u32) -> Self {
        const fn pair(low: i32, high: i32) -> u32 {
            low as u16 as u32 | (high as u32) << 16
        }
        Self([pair(a, d), pair(g, b), pair(e, h), pair(c, f), pair(i, shape as i32)])
    }

    /// Any matrix, by rows.
    pub fn from_rows(rows: [[i16; 3]; 3]) -> Self {
        let rows = rows.map(|row| row.map(i32::from));
        Self::pack(rows, shape_of(rows))
    }

    /// Turns about Z, then Y, then X, as TOD files do.
    #[inline(always)]
    pub const fn rotation(x: Angle, y: Angle, z: Angle) -> Self {
        const fn whole(product: i32, bits: u32) -> i32 {
            (product + (1 << (bits - 1))) >> bits
        }
        let ((sx, cx), (sy, cy), (sz, cz)) = (sin_cos(x), sin_cos(y), sin_cos(z));
        // Four elements mix all three angles. From the sum and the difference of X and Z, they
        // take four slow multiplications in place of ten.
        let (sin_sum, cos_sum) = sin_cos(Angle::from_raw(x.raw() + z.raw()));
        let (sin_gap, cos_gap) = sin_cos(Angle::from_raw(x.raw() - z.raw()));
        let (a, b) = ((ONE + sy) * sin_sum, (ONE - sy) * sin_gap);
        let (c, d) = ((ONE + sy) * cos_sum, (ONE - sy) * cos_gap);
        let rows = [
            [whole(cy * cz, 12), whole(-cy * sz, 12), sy],
            [whole(a - b, 13), whole(c + d, 13), whole(-cy * sx, 12)],
            [whole(d - c, 13), whole(a + b, 13), whole(cy * cx, 12)],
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
        let [x, y, z] = factors.map(|factor| saturate(factor.raw()));
        if (x, y, z) == (ONE, ONE, ONE) {
            return self;
        }
        let rows = self.times_diagonal([x, y, z]);
        let even_growth = self.is_rotation() && x == y && y == z && x > 0;
        Self::pack(rows, if even_growth { (x as u32).div_ceil(4) } else { shape_of(rows) })
    }

    fn times_diagonal(self, [x, y, z]: [i32; 3]) -> [[i32; 3]; 3] {
        let scale = |element: i32, factor: i32| saturate((element * factor + ONE / 2) >> 12);
        let row = |[a, b, c]: [i32; 3]| [scale(a, x), scale(b, y), scale(c, z)];
        let [top, middle, bottom] = self.wide_rows();
        [row(top), row(middle), row(bottom)]
    }

    #[inline(always)]
    const fn wide_rows(self) -> [[i32; 3]; 3] {
        const fn split(word: u32) -> (i32, i32) {
            (word as i16 as i32, word as i32 >> 16)
        }
        let Self([ad, gb, eh, cf, i]) = self;
        let ((a, d), (g, b), (e, h), (c, f)) = (split(ad), split(gb), split(eh), split(cf));
        [[a, b, c], [d, e, f], [g, h, split(i).0]]
    }

    /// The elements, by rows.
    pub fn rows(self) -> [[i16; 3]; 3] {
        self.wide_rows().map(|row| row.map(|element| element as i16))
    }

    /// The transpose as the GTE's five matrix registers take it.
    #[inline]
    pub const fn transposed_words(&self) -> &[u32; 5] {
        &self.0
    }

    /// Rows and columns exchanged: for a rotation, the way back.
    pub fn transposed(self) -> Self {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.wide_rows();
        let rows = [[a, d, g], [b, e, h], [c, f, i]];
        Self::pack(rows, self.shape())
    }

    #[inline]
    const fn shape(&self) -> u32 {
        self.0[4] >> 16
    }

    /// Whether it only turns.
    #[inline]
    pub const fn is_rotation(&self) -> bool {
        self.shape() == 0
    }

    /// Whether it makes a left hand of a right one.
    #[inline]
    pub const fn is_mirrored(&self) -> bool {
        self.shape() & MIRRORED != 0
    }

    /// At least the length that a vector of `length` can have afterwards, rounding aside.
    #[inline]
    pub const fn stretch(&self, length: u32) -> u32 {
        if self.is_rotation() {
            length
        } else {
            (length.saturating_mul(self.shape() & STRETCH) >> 10) + 1
        }
    }

    /// What undoes its scale, with 4096 as 1.0, if it is a rotation that is evenly scaled.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn even_shrink(&self) -> Option<i32> {
        match self.shape() {
            // Below a quarter, the stretch is too coarse to divide by.
            stretch @ 256..=STRETCH => Some(((ONE as u32) << 10).wrapping_div(stretch) as i32),
            _ => None,
        }
    }

    /// The matrix with each column brought to unit length, for turning normals.
    pub fn unscaled(self) -> Self {
        match self.even_shrink() {
            None if self.is_rotation() => self,
            // No element is larger than the stretch, so nothing saturates.
            Some(factor) => {
                let [[a, b, c], [d, e, f], [g, h, i]] = self.wide_rows();
                let row = |x: i32, y: i32, z: i32| {
                    [(factor * x) >> 12, (factor * y) >> 12, (factor * z) >> 12]
                };
                Self::pack([row(a, b, c), row(d, e, f), row(g, h, i)], 0)
            }
            None => self.with_unit_columns(),
        }
    }

    #[inline(never)]
    fn times_any(self, other: Self) -> Self {
        let columns =
            other.transposed().wide_rows().map(|column| (self * Vec3::from(column)).to_array());
        let rows = from_fn(|row| from_fn(|column| saturate(columns[column][row])));
        Self::pack(rows, shape_of(rows))
    }

    #[inline(never)]
    fn with_unit_columns(self) -> Self {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.wide_rows();
        let unit = |x, y, z| Vec3::from(Vec3::new(x, y, z).unit());
        let (p, q, r) = (unit(a, d, g), unit(b, e, h), unit(c, f, i));
        let rows = [[p.x, q.x, r.x], [p.y, q.y, r.y], [p.z, q.z, r.z]];
        Self::pack(rows, if self.is_mirrored() { MIRRORED | 1024 } else { 0 })
    }
}

#[inline(always)]
const fn sin_cos(angle: Angle) -> (i32, i32) {
    let (sin, cos) = angle.sin_cos();
    (sin.raw(), cos.raw())
}

const fn saturate(value: i32) -> i32 {
    if value > 32767 {
        32767
    } else if value < -32767 {
        -32767
    } else {
        value
    }
}

/// Measures a matrix. Gershgorin's bound on MᵀM gives the stretch, exactly so without shear.
fn shape_of(m: [[i32; 3]; 3]) -> u32 {
    // In these products 1.0 is 2^20.
    let dot = |a: usize, b: usize| m.iter().map(|row| (row[a] * row[b]) >> 4).sum::<i32>();
    let (xy, xz, yz) = (dot(0, 1).abs(), dot(0, 2).abs(), dot(1, 2).abs());
    let spans = [(dot(0, 0), xy + xz), (dot(1, 1), xy + yz), (dot(2, 2), xz + yz)];
    let most = spans.iter().fold(1, |most, (square, shear)| most.max(square + shear));
    let least = spans.iter().fold(most, |least, (square, shear)| least.min(square - shear));

    let minor = |a: usize, b: usize| i64::from(m[1][a] * m[2][b]) - i64::from(m[1][b] * m[2][a]);
    let term = |a: usize, b, c| i64::from(m[0][a]) * minor(b, c);
    let mirrored = term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1) < 0;
    let even = most - least <= most / 64;
    if even && !mirrored && (most - (1 << 20)).abs() <= 1 << 14 {
        return 0;
    }
    let stretch = ((most as u32).isqrt() + 1).min(STRETCH);
    stretch | if mirrored { MIRRORED } else { 0 } | if even { 0 } else { UNEVEN }
}

impl Default for Matrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rows().fmt(f)
    }
}

impl Mul for Matrix {
    type Output = Self;

    /// The matrix that does `other` first, and then `self`.
    fn mul(self, other: Self) -> Self {
        if !(self.is_rotation() && other.is_rotation()) {
            return self.times_any(other);
        }
        // The elements of rotations are small enough for 32 bits.
        let [[a, b, c], [d, e, f], [g, h, i]] = other.wide_rows();
        let [top, middle, bottom] = self.wide_rows();
        let row = |[x, y, z]: [i32; 3]| {
            let dot = |p: i32, q: i32, r: i32| {
                x.wrapping_mul(p).wrapping_add(y * q).wrapping_add(z * r).wrapping_add(2048) >> 12
            };
            [dot(a, d, g), dot(b, e, h), dot(c, f, i)]
        };
        Self::pack([row(top), row(middle), row(bottom)], 0)
    }
}

impl Mul<Vec3> for Matrix {
    type Output = Vec3;

    /// Transforms a vector, rounding to the nearest unit.
    fn mul(self, vector: Vec3) -> Vec3 {
        let term = |element: i32, part: i32| i64::from(element) * i64::from(part);
        let dot = |[a, b, c]: [i32; 3]| {
            ((term(a, vector.x) + term(b, vector.y) + term(c, vector.z) + 2048) >> 12) as i32
        };
        let [top, middle, bottom] = self.wide_rows();
        Vec3::new(dot(top), dot(middle), dot(bottom))
    }
}
