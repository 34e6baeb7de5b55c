//! How a matrix differs from a pure rotation.

use super::{Matrix, ONE};
use crate::model::Vec3;

// The spare half of the last word says how the matrix differs from a pure rotation, so that the
// renderer need not find out for each object. It is zero for a rotation.
const MIRRORED: u32 = 0x8000;
const UNEVEN: u32 = 0x4000;
/// The most that any vector is lengthened, with 1024 as 1.0.
const STRETCH: u32 = 0x3FFF;
/// Stands for any stretch of 15 or more. The bits below it then count [doublings](Matrix::doublings).
const LARGE: u32 = UNEVEN | 0x3C00;
pub(super) const MOST_DOUBLINGS: u32 = 15;

impl Matrix {
    #[inline]
    pub(super) const fn shape(&self) -> u32 {
        self.0[4] >> 16
    }

    #[inline(always)]
    pub(super) const fn is_large(&self) -> bool {
        self.shape() & !MIRRORED >= LARGE
    }

    /// How often its stored elements must be doubled to reach their true size.
    #[inline(always)]
    pub(super) const fn doublings(&self) -> u32 {
        if self.is_large() {
            self.shape() & MOST_DOUBLINGS
        } else {
            0
        }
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

    /// At least the length that a vector of `length` can have afterwards, rounding aside. Both are
    /// in any one unit, and `length` is at most 2¹⁸.
    #[inline]
    pub const fn stretch(&self, length: u32) -> u32 {
        if self.is_rotation() {
            length
        } else if self.is_large() {
            // Nine elements below 8 lengthen no vector more than 24-fold.
            length.saturating_mul(24 << self.doublings())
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

    /// The shape of this matrix times a rotation that is first scaled by `factors`, unless that
    /// mirrors or is too large to work out in 16 bits. It takes no square root, and errs on the large side.
    #[inline]
    pub(in crate::model) fn shape_after(&self, [x, y, z]: [i32; 3]) -> Option<u32> {
        let (least, most) = (x.min(y).min(z), x.max(y).max(z));
        let own = if self.is_rotation() { 1024 } else { self.shape() & STRETCH };
        let stretch = (own * most.unsigned_abs()).div_ceil(4096).max(1);
        let uneven = if most - least > most / 128 { UNEVEN } else { self.shape() & UNEVEN };
        let shape = stretch | uneven | self.shape() & MIRRORED;
        let fits = least >= 0 && own.max(stretch) < 7 * 1024;
        fits.then_some(if shape.abs_diff(1024) <= 1 { 0 } else { shape })
    }

    /// The matrix with each column brought to unit length, for turning normals.
    pub fn unscaled(self) -> Self {
        match self.even_shrink() {
            None if self.is_rotation() => self,
            // No element is larger than the stretch, so nothing saturates.
            Some(factor) => {
                let [[a, b, c], [d, e, f], [g, h, i]] = self.stored_rows();
                let row = |x: i32, y: i32, z: i32| {
                    [(factor * x) >> 12, (factor * y) >> 12, (factor * z) >> 12]
                };
                Self::pack([row(a, b, c), row(d, e, f), row(g, h, i)], 0)
            }
            None => self.with_unit_columns(),
        }
    }

    #[inline(never)]
    fn with_unit_columns(self) -> Self {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.stored_rows();
        let unit = |x, y, z| Vec3::from(Vec3::new(x, y, z).unit());
        let (p, q, r) = (unit(a, d, g), unit(b, e, h), unit(c, f, i));
        let rows = [[p.x, q.x, r.x], [p.y, q.y, r.y], [p.z, q.z, r.z]];
        Self::pack(rows, if self.is_mirrored() { MIRRORED | 1024 } else { 0 })
    }
}

/// Measures a matrix. Gershgorin's bound on MᵀM gives the stretch, exactly so without shear.
pub(super) fn shape_of(m: [[i32; 3]; 3]) -> u32 {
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
    let stretch = ((most as u32).isqrt() + 1).min(LARGE & STRETCH);
    stretch | if mirrored { MIRRORED } else { 0 } | if even { 0 } else { UNEVEN }
}

/// The shape of a matrix whose stored elements have `shape`, and are to be doubled so many times.
pub(super) fn with_doublings(shape: u32, doublings: u32) -> u32 {
    if doublings == 0 {
        shape
    } else {
        shape & MIRRORED | LARGE | doublings
    }
}
