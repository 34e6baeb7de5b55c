//! A still model's faces as collision data.

use clutch_core::model::{Collision, Meshes, ModelError};

/// The words of a [`Collision`] that holds every polygon of `meshes` once.
pub fn collision_words(meshes: Meshes) -> Result<Vec<u32>, ModelError> {
    let mut triangles = Vec::new();
    for face in meshes.iter().flat_map(|mesh| mesh.faces()).filter(|face| face.shape.is_polygon()) {
        let corners = face.used_corners().windows(3);
        triangles.extend(corners.map(|corners| [0, 1, 2].map(|at| corners[at].position)));
    }
    // Both sides of a triangle are solid, so the back of a double-sided face adds nothing.
    triangles.iter_mut().for_each(|corners| corners.sort_unstable());
    triangles.sort_unstable();
    triangles.dedup();
    let mut storage = vec![0; Collision::words_for(triangles.len())];
    Ok(Collision::build(triangles.into_iter(), &mut storage)?.words().to_vec())
}
