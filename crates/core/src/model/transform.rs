//! Where a thing is, and which way it faces.

use core::ops::Mul;

use super::{Matrix, Vec3};

/// A matrix followed by a move.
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

    /// What `self * child` is.
    #[inline(always)]
    pub(super) fn holding(&self, child: &Self) -> Self {
        let position = self.matrix.times_vector(child.position) + self.position;
        Self::new(self.matrix.times(&child.matrix), position)
    }
}

impl Mul for Transform {
    type Output = Self;

    /// Places `child` within `self`.
    fn mul(self, child: Self) -> Self {
        self.holding(&child)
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
