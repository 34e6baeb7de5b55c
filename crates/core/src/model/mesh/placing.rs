//! Moves a part's vertices and normals, for baking.

use crate::model::{Matrix, ModelError, Transform, Vec3};

/// Takes vertices and normals from a part's space to the whole model's.
pub(super) struct Placing<'a> {
    pub transform: &'a Transform,
    turn: Matrix,
}

impl<'a> Placing<'a> {
    pub fn new(transform: &'a Transform) -> Self {
        Self { transform, turn: transform.matrix.unscaled() }
    }

    pub fn position(&self, position: [i16; 3]) -> Result<[i16; 3], ModelError> {
        (*self.transform * Vec3::from(position)).to_shorts().ok_or(ModelError::TooLarge)
    }

    pub fn normal(&self, normal: [i16; 3]) -> [i16; 3] {
        let turned = self.turn * Vec3::from(normal);
        turned.to_shorts().unwrap_or_else(|| turned.unit())
    }
}
