//! Joins and cuts a mesh's triangles into the polygons that will be rounded.

use super::cutting::cut_all;
use super::grid::Grid;
use super::{convex, tiling};
use crate::model::source::{Face, Wrap};

/// How a mesh is to be cut.
#[derive(Clone, Copy)]
pub struct Shaping<'a> {
    /// How each texture repeats.
    pub wraps: &'a [[Wrap; 2]],
    /// The units in a metre, if large faces are to be cut for sorting.
    pub metre: Option<f64>,
}

/// Convex polygons that look as `faces` do. None crosses a repeat of its texture.
pub fn polygons(faces: Vec<Face>, Shaping { wraps, metre }: Shaping) -> Result<Vec<Face>, String> {
    // Faces grow only a little, so that a surface which its author subdivided stays so.
    let sized = |face: Face| {
        let limit = 1.5 * face.size();
        (face, limit)
    };
    let mut faces = convex::join(faces.into_iter().map(sized).collect(), f64::max);
    let grid = metre.map(|metre| {
        let (grid, cells) =
            Grid::new(&faces.iter().map(|(face, _)| face).collect::<Vec<_>>(), metre);
        faces.iter_mut().zip(cells).for_each(|((_, limit), cell)| *limit = cell);
        grid
    });
    let before = faces.len();
    let mut faces = cut_all(faces, |face, cell| {
        let tiles = match face.surface.texture {
            Some(texture) => tiling::cut(face.vertices.clone(), wraps[texture])?,
            None => vec![face.vertices.clone()],
        };
        Ok(match &grid {
            Some(grid) => tiles.into_iter().flat_map(|tile| grid.cut(tile, cell)).collect(),
            None => tiles,
        })
    })?;
    if faces.len() != before {
        // Polygons that were not convex together may have pieces that are.
        faces = convex::join(faces, f64::min);
    }
    let mut faces: Vec<_> = faces.into_iter().map(|(face, _)| face).collect();
    convex::dissolve(&mut faces);
    Ok(faces)
}
