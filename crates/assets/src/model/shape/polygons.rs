//! Joins and cuts a mesh's triangles into the polygons that will be rounded.

use super::cutting::{cut_all, split};
use super::grid::Grid;
use super::{convex, tiling};
use crate::model::source::{Face, Vertex, Wrap};

/// How the large faces of a still mesh are to be cut for sorting.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    /// The faces that cutting may add to a mesh that has fewer. Past that, the cells grow.
    pub budget: f64,
    /// The size of the cells of a face that something may lie close beneath.
    pub of_deck: &'a dyn Fn(&Face) -> Option<f64>,
}

/// Convex polygons that look as `triangles` do.
pub fn join(triangles: Vec<Face>) -> Vec<Face> {
    // Faces grow only a little, so that a surface which its author subdivided stays so.
    let sized = |face: Face| {
        let limit = 1.5 * face.size();
        (face, limit)
    };
    untagged(convex::join(triangles.into_iter().map(sized).collect(), f64::max))
}

/// Pieces of `faces` that cross no repeat of their texture, and that fit any `cells`.
pub fn cut(
    faces: Vec<Face>,
    wraps: &[[Wrap; 2]],
    cells: Option<Cells>,
) -> Result<Vec<Face>, String> {
    let (grid, limits) = match cells {
        Some(cells) => {
            let (grid, limits) = Grid::new(&faces, cells.budget);
            (Some(grid), limits)
        }
        None => (None, faces.iter().map(|face| 1.5 * face.size()).collect()),
    };
    let before = faces.len();
    let mut faces = cut_all(faces.into_iter().zip(limits).collect(), |face, cell| {
        let tiles = match face.surface.texture {
            Some(texture) => tiling::cut(face.vertices.clone(), wraps[texture])?,
            None => vec![face.vertices.clone()],
        };
        Ok(match &grid {
            Some(grid) => tiles.into_iter().flat_map(|tile| grid.cut(tile, cell)).collect(),
            None => tiles,
        })
    })?;
    if let Some((grid, cells)) = grid.zip(cells) {
        Grid::refine_decks(&mut faces, cells.of_deck);
        faces = cut_all(faces, |face, cell| Ok(grid.cut(face.vertices.clone(), cell)))?;
    }
    if faces.len() != before {
        // Polygons that were not convex together may have pieces that are.
        faces = convex::join(faces, f64::min);
    }
    let mut faces = untagged(faces);
    convex::dissolve(&mut faces);
    Ok(faces)
}

/// `faces`, with each that `is_chosen` cut in two across its longest edge. Each comes with whether
/// it was chosen.
pub fn halve(faces: &[Face], is_chosen: &[bool]) -> Result<Vec<(Face, bool)>, String> {
    let tagged = faces.iter().cloned().zip(is_chosen.iter().copied()).collect();
    let halves = |face: &Face| {
        let edges = convex::corners(face);
        let edges = edges.iter().zip(edges.iter().cycle().skip(1)).map(|(from, to)| to - from);
        let way = edges.max_by(|a, b| a.length().total_cmp(&b.length()))?.try_normalize()?;
        let levels = || face.vertices.iter().map(|vertex| way.dot(vertex.position));
        let (low, high) = (levels().fold(f64::MAX, f64::min), levels().fold(f64::MIN, f64::max));
        // A cut through a corner that is there already gives the neighbour none.
        let off_middle = |level: &f64| (level - (low + high) / 2.0).abs();
        let nearest = levels().min_by(|a, b| off_middle(a).total_cmp(&off_middle(b)));
        let middle = nearest.filter(|level| off_middle(level) < 0.2 * (high - low));
        let middle = middle.unwrap_or((low + high) / 2.0);
        let height = |vertex: &Vertex| way.dot(vertex.position) - middle;
        let (first, second) = split(&face.vertices, height, 0.1 * (high - low));
        // Pieces of a few units would be lost to rounding.
        (high - low > 4.0 && first.len().min(second.len()) >= 3).then(|| vec![first, second])
    };
    cut_all(tagged, |face, is_chosen| {
        // A new corner can follow only one bone, so it would put a kink in a face that bends.
        let may_cut = is_chosen && face.only_bone().is_some();
        Ok(may_cut.then(|| halves(face)).flatten().unwrap_or_else(|| vec![face.vertices.clone()]))
    })
}

fn untagged<T>(faces: Vec<(Face, T)>) -> Vec<Face> {
    faces.into_iter().map(|(face, _)| face).collect()
}
