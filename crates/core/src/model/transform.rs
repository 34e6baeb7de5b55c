//! Where a thing is, and which way it faces.

use core::ops::Mul;

use super::{Matrix, Vec3};

/// A matrix followed by a move.
///
/// ```
/// # use clutch_core::math::Angle;
/// # use clutch_core::model::{Matrix, Transform, Vec3};
/// let truck = Transform::new(Matrix::heading(Angle::degrees(180)), Vec3::new(500, 0, 0));
/// let cargo = truck * Transform::at(Vec3::new(0, 0, 100));
/// assert_eq!(cargo.position, Vec3::new(500, 0, -100));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Transform {
    /// Rotation and scale about the origin.
    pub matrix: Matrix,
    /// Where the origin goes.
    pub position: Vec3,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// Applies `matrix`, and then moves to `position`.
    #[inline]
    pub const fn new(matrix: Matrix, position: Vec3) -> Self {
        Self { matrix, position }
    }

    /// Moves to `position` without turning.
    #[inline]
    pub const fn at(position: Vec3) -> Self {
        Self::new(Matrix::IDENTITY, position)
    }

    /// Applies `matrix` about `pivot`, which stays where it is.
    pub fn about(pivot: Vec3, matrix: Matrix) -> Self {
        Self::new(matrix, pivot - matrix * pivot)
    }

    /// Whether it changes nothing. On the console this is quicker than `==`, which calls `memcmp`.
    #[inline]
    pub const fn is_identity(&self) -> bool {
        let ([a, b, c, d, e, x, y, z], same) = (self.to_words(), Self::IDENTITY.to_words());
        (a ^ same[0]) | b | (c ^ same[2]) | d | (e ^ same[4]) | x | y | z == 0
    }

    /// Its matrix and then its position, as meshes store it.
    #[doc(hidden)]
    pub const fn to_words(self) -> [u32; 8] {
        let ([a, b, c, d, e], Vec3 { x, y, z }) = (*self.matrix.transposed_words(), self.position);
        [a, b, c, d, e, x as u32, y as u32, z as u32]
    }

    /// Takes back what [`Self::to_words`] gave.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn from_words(&[a, b, c, d, e, x, y, z]: &[u32; 8]) -> Self {
        Self::new(Matrix::from_words([a, b, c, d, e]), Vec3::new(x as i32, y as i32, z as i32))
    }
}

/// A named place in a model, which was an empty node in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marker<'a> {
    /// The node's name.
    pub name: &'a str,
    /// Where it is in the model, and which way it faces.
    pub transform: Transform,
}

impl Mul for Transform {
    type Output = Self;

    /// Places `child` within `self`.
    fn mul(self, child: Self) -> Self {
        Self::new(self.matrix * child.matrix, self * child.position)
    }
}

impl Mul<Vec3> for Transform {
    type Output = Vec3;

    /// Transforms a point, rounding to the nearest unit.
    #[inline]
    fn mul(self, point: Vec3) -> Vec3 {
        self.matrix * point + self.position
    }
}
