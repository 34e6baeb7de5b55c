//! Cuts large faces on a grid, so that sorting them by one point is right.
//!
//! A large face is sorted by its farthest corner, so it never hides what lies in front of it. It
//! fails to hide only what lies so close behind it as to be nearer than that corner. So the thinner
//! the solid behind a face, the smaller its cells must be.

use glam::DVec3;

use super::cutting::split;
use super::rays::Obstacles;
use crate::model::source::{Face, Vertex};

/// The units in what a game takes as a metre. Sizes for sorting go by this and not by the file's own
/// metres, since `scale` is how a file that was modelled at some other size is put right.
pub const METRE: f64 = 256.0;
/// The size of the smallest cells, but for those of decks.
pub const CELL: f64 = 1.7 * METRE;
/// How many times as wide as the solid behind it a cell may be.
const SLENDERNESS: f64 = 3.0;
/// The faces that the cells of decks may add to one mesh. Past that, they grow.
const MOST_DECK_CELLS: f64 = 2000.0;

/// Planes that divide a mesh's box evenly.
pub struct Grid {
    origin: DVec3,
    /// The width of a cell along each axis, as a share of its nominal size.
    step: DVec3,
}

impl Grid {
    /// The grid for `faces`, and the size of the cells of each. They are large enough to add no more
    /// faces than `budget`, or than there are already.
    pub fn new(faces: &[Face], budget: f64) -> (Self, Vec<f64>) {
        let ([low, high], mut least) = (Face::bounds(faces), CELL);
        let sizes: Vec<_> = faces.iter().map(|face| face.size()).collect();
        let is_any_large = sizes.iter().any(|&size| size > least);
        let obstacles = Obstacles::new(faces.iter().filter(|_| is_any_large));
        let wanted = |(face, &size): (&Face, &f64)| {
            if size <= least || face.surface.double_sided {
                return 0.0;
            }
            let inward = -face.area_vector().normalize_or(DVec3::Y);
            match obstacles.cast(face.centre(), inward) {
                // An underside is seldom in sight, and whatever stands above it is further away.
                Some(hit) if !hit.is_front && inward.y > 0.7 => 2.0 * SLENDERNESS * hit.distance,
                Some(hit) if hit.is_front => 0.0,
                Some(hit) => SLENDERNESS * hit.distance,
                // Nothing of this mesh lies behind it, and the larger it is, the less anything will.
                None => (high - low).max_element() / 12.0,
            }
        };
        let wanted: Vec<_> = faces.iter().zip(&sizes).map(wanted).collect();
        loop {
            let cells: Vec<_> = wanted
                .iter()
                .map(|wanted| least * (wanted / least).log2().floor().clamp(0.0, 2.0).exp2())
                .collect();
            let added: f64 = faces.iter().zip(&cells).map(|(face, &cell)| pieces(face, cell)).sum();
            if added <= budget.max(faces.len() as f64) {
                let step =
                    (high - low).max(DVec3::splat(least)).map(|size| size / (size / least).ceil())
                        / least;
                return (Self { origin: low, step }, cells);
            }
            least *= 2.0;
        }
    }

    /// Makes the cell that comes with each of `faces` no larger than `of_deck` asks, within reason.
    pub fn refine_decks(faces: &mut [(Face, f64)], of_deck: &dyn Fn(&Face) -> Option<f64>) {
        let mut decks: Vec<_> = faces
            .iter_mut()
            .filter_map(|(face, cell)| Some((of_deck(face)?, &*face, cell)))
            .collect();
        let added = |least: f64| -> f64 {
            decks.iter().map(|(cell, face, _)| pieces(face, cell.max(least))).sum()
        };
        if let Some(least) = [0.0, CELL / 2.0].into_iter().find(|&it| added(it) <= MOST_DECK_CELLS)
        {
            decks.iter_mut().for_each(|(own, _, cell)| **cell = cell.min(own.max(least)));
        }
    }

    /// The parts of a convex polygon that lie in each cell of the given size.
    pub fn cut(&self, polygon: Vec<Vertex>, cell: f64) -> Vec<Vec<Vertex>> {
        (0..3).fold(vec![polygon], |pieces, axis| {
            pieces.into_iter().flat_map(|piece| self.slices(piece, axis, cell)).collect()
        })
    }

    fn slices(&self, mut rest: Vec<Vertex>, axis: usize, cell: f64) -> Vec<Vec<Vertex>> {
        // A deck's cells are many, so they are not left much smaller than was asked.
        let is_too_fine = cell < CELL && self.step[axis] <= 0.61;
        let cell = if is_too_fine { 2.0 * self.step[axis] * cell } else { cell };
        let step = if is_too_fine { cell } else { self.step[axis] * cell };
        let level = |vertex: &Vertex| (vertex.position[axis] - self.origin[axis]) / step;
        let (low, high) = rest
            .iter()
            .map(level)
            .fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let mut slices = Vec::new();
        if (high - low) * step > cell {
            // A plane that is close to either end would cut off only a sliver.
            for plane in (low + 0.25).ceil() as i32..=(high - 0.25).floor() as i32 {
                let (slice, beyond) = split(&rest, |vertex| level(vertex) - f64::from(plane), 0.02);
                slices.push(slice);
                rest = beyond;
            }
        }
        slices.into_iter().chain([rest]).filter(|slice| slice.len() >= 3).collect()
    }
}

/// About how many pieces cells of this size make of `face`, if they cut it.
fn pieces(face: &Face, cell: f64) -> f64 {
    match face.size() {
        size if size > cell => face.area_vector().length() / (2.0 * cell * cell) + size / cell,
        _ => 0.0,
    }
}
