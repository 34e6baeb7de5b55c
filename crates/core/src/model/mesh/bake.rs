//! Merges the parts of a posed model into one mesh.

use super::builder::MeshWriter;
use super::placing::Placing;
use super::{Geometry, MeshBuilder, Meshes};
use crate::model::animation::Arithmetic;
use crate::model::{Action, ModelError, ObjectList, Part, Pose};

impl MeshBuilder<'_> {
    /// Adds one mesh made of `parts` in their places, and returns its index. It draws like the
    /// parts, with the same textures and tints, but needs no matrix for each of them.
    pub fn add_parts<'p>(
        &mut self,
        meshes: Meshes,
        objects: ObjectList,
        parts: impl IntoIterator<Item = &'p Part>,
    ) -> Result<usize, ModelError> {
        self.add_posed(meshes, objects, &mut parts.into_iter(), &[])
    }

    /// As [`Self::add_parts`], with the `joints` that any skin follows.
    fn add_posed(
        &mut self,
        meshes: Meshes,
        objects: ObjectList,
        parts: &mut dyn Iterator<Item = &Part>,
        joints: &[Part],
    ) -> Result<usize, ModelError> {
        let mut parts = parts.filter(|part| part.is_drawn());
        self.add_with(&mut |whole| {
            parts.try_for_each(|part| {
                let mesh = objects.mesh(part.model_id).and_then(|index| meshes.get(index));
                add_part(mesh.ok_or(ModelError::MissingMesh(part.model_id))?, part, joints, whole)
            })
        })
    }

    /// Adds a mesh for each frame of `action`, as [`Self::add_parts`] does, and returns the index
    /// of the first. `pose` is working space, and sets how many objects the action may have.
    pub fn add_action<'t, const N: usize, A: Arithmetic>(
        &mut self,
        meshes: Meshes,
        objects: ObjectList,
        action: &Action<'t>,
        pose: &mut Pose<'t, N, A>,
    ) -> Result<usize, ModelError> {
        let mut last = 0;
        for frame in 0..action.length() {
            pose.seek(action, frame)?;
            last = self.add_posed(meshes, objects, &mut pose.parts(), pose.parts().as_slice())?;
        }
        Ok(last + 1 - action.length() as usize)
    }
}

fn add_part(
    mesh: Geometry,
    part: &Part,
    joints: &[Part],
    whole: &mut MeshWriter,
) -> Result<(), ModelError> {
    let Part { transform, attributes, .. } = part;
    let placing = Placing::new(transform);
    if mesh.is_skin() && joints.is_empty() {
        return Err(ModelError::SkinWithoutPose);
    }
    if !mesh.extent().is_indexed()
        && attributes.blend().is_none()
        && !attributes.unlit()
        && !transform.matrix.is_mirrored()
    {
        return mesh.clusters().try_for_each(|cluster| whole.merge(&cluster, &placing));
    }
    // Its faces change in kind or in winding, so each is written anew.
    for (mut face, _) in mesh.sorted_faces(joints, 0) {
        face.lit &= !attributes.unlit();
        face.blend = attributes.blend().or(face.blend);
        for corner in &mut face.corners[..face.shape.corners()] {
            (corner.position, corner.normal) =
                (placing.position(corner.position)?, placing.normal(corner.normal));
        }
        if transform.matrix.is_mirrored() {
            face.rewind();
        }
        whole.push(&face)?;
    }
    Ok(())
}
