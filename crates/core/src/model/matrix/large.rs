//! Matrices with elements of 8 or more, which 16 bits cannot hold.
//!
//! Such a matrix keeps its elements halved as often as it takes, and counts the doublings that
//! restore them. So each is exact to about a 30,000th of the largest.

use core::array::from_fn;

use super::shape::{shape_of, with_doublings, MOST_DOUBLINGS};
use super::Matrix;
use crate::model::Vec3;

const LARGEST: i64 = i16::MAX as i64;

impl Matrix {
    /// A matrix that the GTE can hold, and how often a vector must be doubled before that matrix
    /// does to it what this one does.
    #[doc(hidden)]
    pub fn reduced(self) -> (Self, u32) {
        let rows = self.stored_rows();
        (Self::pack(rows, shape_of(rows)), self.doublings())
    }

    /// The elements by rows, at their true size.
    pub(super) fn full_rows(self) -> [[i32; 3]; 3] {
        self.stored_rows().map(|row| row.map(|element| element << self.doublings()))
    }

    /// The matrix whose elements are `product(row, column)`, with 2²⁴ as 1.0.
    fn from_products(product: impl Fn(usize, usize) -> i64) -> Self {
        let rows: [[i64; 3]; 3] = from_fn(|row| from_fn(|column| product(row, column)));
        let rounded = |value: i64, doublings: u32| ((value >> (11 + doublings)) + 1) >> 1;
        let largest = rows.as_flattened().iter().fold(0, |most, value| value.abs().max(most));
        let doublings = (0..MOST_DOUBLINGS).find(|&count| rounded(largest, count) <= LARGEST);
        let doublings = doublings.unwrap_or(MOST_DOUBLINGS);
        let narrow = |value| rounded(value, doublings).clamp(-LARGEST, LARGEST) as i32;
        let rows = rows.map(|row| row.map(narrow));
        Self::pack(rows, with_doublings(shape_of(rows), doublings))
    }

    #[inline(never)]
    pub(super) fn times_any_diagonal(self, factors: [i32; 3]) -> Self {
        let rows = self.full_rows();
        Self::from_products(|row, column| i64::from(rows[row][column]) * i64::from(factors[column]))
    }

    #[inline(never)]
    pub(super) fn times_any(self, other: Self) -> Self {
        let (rows, columns) = (self.full_rows(), other.transposed().full_rows());
        Self::from_products(|row, column| dot(rows[row], columns[column]))
    }

    #[inline(never)]
    pub(super) fn times_any_vector(&self, vector: Vec3) -> Vec3 {
        let part = |row| {
            ((dot(row, vector.to_array()) + 2048) >> 12).clamp(i32::MIN.into(), i32::MAX.into())
        };
        self.full_rows().map(|row| part(row) as i32).into()
    }
}

/// An element has at most 30 bits, so the sum fits.
#[inline(always)]
fn dot([a, b, c]: [i32; 3], [x, y, z]: [i32; 3]) -> i64 {
    let term = |element: i32, part: i32| i64::from(element) * i64::from(part);
    term(a, x) + term(b, y) + term(c, z)
}
