//! A model's faces as collision data.

use clutch_core::model::{Collision, Vec3};

use super::Compiled;
use crate::{Error, Result};

/// The words of a [`Collision`] that holds every polygon of `model` once, as it stands at rest.
pub fn collision_words(model: &Compiled) -> Result<Vec<u32>> {
    let mut triangles =
        if model.surfaces.is_empty() { drawn(model)? } else { model.surfaces.clone() };
    // Both sides of a triangle are solid, so the back of a double-sided face adds nothing.
    triangles.iter_mut().for_each(|corners| corners.sort_unstable());
    triangles.sort_unstable();
    triangles.dedup();
    let mut storage = vec![0; Collision::words_for(triangles.len())];
    Ok(Collision::build(triangles, &mut storage).map_err(Error::new)?.words().to_vec())
}

/// The triangles that `model` shows at rest.
fn drawn(model: &Compiled) -> Result<Vec<[[i16; 3]; 3]>> {
    // An animated model's rigid parts lie in their joints' spaces, so only a pose puts them in place.
    let rest = model.clips.first().map(|first| model.rest.as_ref().unwrap_or(first).action());
    let narrow = |at: Vec3| [at.x, at.y, at.z].map(|it| it.clamp(-0x8000, 0x7FFF) as i16);
    let mut triangles = Vec::new();
    for placed in model.faces(rest.as_ref().map(|rest| (rest, 0)))? {
        let corners = placed.points.windows(3).filter(|_| placed.face.shape.is_polygon());
        triangles.extend(corners.map(|corners| [0, 1, 2].map(|at| narrow(corners[at]))));
    }
    Ok(triangles)
}
