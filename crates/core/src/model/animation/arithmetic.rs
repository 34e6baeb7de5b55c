//! The multiplications of posing, which the console gives to the GTE.

use crate::model::Matrix;

/// Two kinds of product. Only the low 16 bits of each number given count, and results are rounded down.
#[doc(hidden)]
pub trait Arithmetic {
    /// Gets the hardware ready. The other functions are called only while the result is kept.
    #[must_use]
    fn borrow() -> impl Sized {}

    /// `vector` times `factor`, which has 4096 as 1.0.
    fn scale(vector: [i32; 3], factor: i32) -> [i32; 3];

    /// Gets ready for [`Self::transform`] by `matrix`, of which no element is 8 or more.
    fn load(matrix: &Matrix);

    /// `matrix`, which was the last to be loaded, times `vector`.
    fn transform(matrix: &Matrix, vector: [i32; 3]) -> [i32; 3];

    /// [`Self::transform`] for each column of one rotation, by another.
    #[inline]
    fn turn_columns(matrix: &Matrix, columns: [[i32; 3]; 3]) -> Matrix {
        Matrix::from_columns(columns.map(|column| Self::transform(matrix, column)), 0)
    }
}

/// Arithmetic for any machine. It gives the same bits as the GTE.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Arithmetic for Portable {
    #[inline]
    fn scale(vector: [i32; 3], factor: i32) -> [i32; 3] {
        vector.map(|part| (part as i16 as i32 * (factor as i16 as i32)) >> 12)
    }

    fn load(_: &Matrix) {}

    #[inline]
    fn transform(matrix: &Matrix, vector: [i32; 3]) -> [i32; 3] {
        matrix.stored_rows().map(|row| {
            let terms = row.iter().zip(vector).map(|(&a, b)| i64::from(a) * i64::from(b as i16));
            (terms.sum::<i64>() >> 12) as i32
        })
    }
}
