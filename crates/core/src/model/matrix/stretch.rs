//! What a matrix's shape tells, and taking its scale out.

use super::shape::{LARGE, MIRRORED, MOST_DOUBLINGS, STRETCH, UNEVEN};
use super::{Matrix, ONE};
use crate::model::Vec3;

impl Matrix {
    /// How it differs from a pure rotation, for which this is 0.
    #[doc(hidden)]
    #[inline]
    pub const fn shape(&self) -> u32 {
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
