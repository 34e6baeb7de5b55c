//! Merges the parts of a posed model into one mesh.

use super::builder::MeshWriter;
use super::layout::{vertex, TRIPLE_WORDS};
use super::vertex_set::same;
use super::{record, Geometry, MeshBuilder, Meshes};
use crate::model::{Action, Face, Matrix, ModelError, ObjectList, Part, Pose, Vec3};

impl MeshBuilder<'_> {
    /// Adds one mesh made of `parts` in their places, and returns its index. It draws like the
    /// parts, with the same textures and tints, but needs no matrix for each of them.
    pub fn add_parts<'p>(
        &mut self,
        meshes: Meshes,
        objects: ObjectList,
        parts: impl IntoIterator<Item = &'p Part>,
    ) -> Result<usize, ModelError> {
        let mut parts = parts.into_iter().filter(|part| part.is_drawn());
        self.add_with(&mut |whole| {
            parts.try_for_each(|part| {
                let mesh = objects.mesh(part.model_id).and_then(|index| meshes.get(index));
                add_part(mesh.ok_or(ModelError::MissingMesh(part.model_id))?, part, whole)
            })
        })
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

fn add_part(mesh: Geometry, part: &Part, whole: &mut MeshWriter) -> Result<(), ModelError> {
    let turn = part.transform.matrix.unscaled();
    // A slot has seven bits of index, whatever the words hold.
    let mut positions = [[0; 3]; 128];
    for cluster in mesh.clusters() {
        let count = cluster.vertices.len() / TRIPLE_WORDS * 3;
        for (slot, position) in (0..).step_by(8).zip(positions.iter_mut().take(count)) {
            let placed =
                part.transform * Vec3::from(record::triple(vertex(cluster.vertices, slot)));
            *position = placed.to_shorts().ok_or(ModelError::TooLarge)?;
        }
        for run in cluster.runs() {
            for words in run.records() {
                let mut face = record::read(&run, words, |slot| positions[slot as usize / 8]);
                face.lit &= !part.attributes.unlit();
                face.blend = part.attributes.blend().or(face.blend);
                turn_normals(&mut face, &turn);
                if part.transform.matrix.is_mirrored() {
                    face.rewind();
                }
                whole.push(&face)?;
            }
        }
    }
    Ok(())
}

fn turn_normals(face: &mut Face, turn: &Matrix) {
    // The corners of a flat face share one normal, which is then turned only once.
    let mut turned = ([0; 3], [0; 3]);
    for corner in &mut face.corners[..face.shape.corners()] {
        if !same(corner.normal, turned.0) {
            let normal = *turn * Vec3::from(corner.normal);
            turned = (corner.normal, normal.to_shorts().unwrap_or_else(|| normal.unit()));
        }
        corner.normal = turned.1;
    }
}
