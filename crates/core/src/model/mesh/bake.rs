//! Merges the parts of a posed model into one mesh.

use super::vertex_set::same;
use super::{MeshBuilder, Meshes};
use crate::model::{Action, Face, Matrix, ModelError, ObjectList, Part, Pose, Vec3};

impl MeshBuilder<'_> {
    /// Adds one mesh made of `parts` in their places, and returns its index. It draws like the
    /// parts, with the same textures and tints, but needs no matrix for each of them.
    pub fn add_parts<'p>(
        &mut self,
        meshes: Meshes,
        objects: ObjectList,
        parts: impl Iterator<Item = &'p Part> + Clone,
    ) -> Result<usize, ModelError> {
        let parts = parts.filter(|part| part.is_drawn());
        let mesh_of = |part: &Part| meshes.get(objects.mesh(part.model_id)?);
        if let Some(part) = parts.clone().find(|part| mesh_of(part).is_none()) {
            return Err(ModelError::MissingMesh(part.model_id));
        }
        self.try_add(parts.flat_map(|part| {
            let turn = part.transform.matrix.unscaled();
            mesh_of(part).unwrap_or_default().faces().map(move |face| place(face, part, turn))
        }))
    }

    /// Adds a mesh for each frame of `action`, as [`Self::add_parts`] does, and returns the index
    /// of the first. `pose` is working space, and sets how many objects the action may have.
    pub fn add_action<'t, const N: usize>(
        &mut self,
        meshes: Meshes,
        objects: ObjectList,
        action: &Action<'t>,
        pose: &mut Pose<'t, N>,
    ) -> Result<usize, ModelError> {
        let mut last = 0;
        for frame in 0..action.length() {
            pose.seek(action, frame)?;
            last = self.add_parts(meshes, objects, pose.parts())?;
        }
        Ok(last + 1 - action.length() as usize)
    }
}

fn place(mut face: Face, part: &Part, turn: Matrix) -> Result<Face, ModelError> {
    face.lit &= !part.attributes.unlit();
    face.blend = part.attributes.blend().or(face.blend);
    // The corners of a flat face share one normal, which is then turned only once.
    let mut turned = ([0; 3], [0; 3]);
    for corner in &mut face.corners[..face.shape.corners()] {
        let position = part.transform * Vec3::from(corner.position);
        corner.position = position.to_shorts().ok_or(ModelError::TooLarge)?;
        if !same(corner.normal, turned.0) {
            let normal = turn * Vec3::from(corner.normal);
            turned = (corner.normal, normal.to_shorts().unwrap_or_else(|| normal.unit()));
        }
        corner.normal = turned.1;
    }
    if part.transform.matrix.is_mirrored() {
        face.rewind();
    }
    Ok(face)
}
