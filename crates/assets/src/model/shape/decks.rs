//! Finds the decks of a still model: the floors that have room for something beneath them.
//!
//! A floor is sorted by its farthest corner, so that it never hides the feet that stand on it. What is
//! beneath it must lie further away than that corner, or it shows through. From any angle that is so
//! if the floor's cells are about as wide as the gap between the two.

use glam::{DAffine3, DVec3};

use super::grid::{CELL, METRE};
use super::rays::Obstacles;
use crate::model::source::Face;

/// The cells of the thinnest decks.
pub const FINEST_CELL: f64 = CELL / 4.0;
/// The least room that an actor or a table's leg is taken to need.
const CLEARANCE: f64 = 0.6 * METRE;
/// How far above its own floor an actor is taken to reach, as it jumps.
const REACH: f64 = 2.2 * METRE;
/// The least height of a deck's normal.
const LEVEL: f64 = 0.85;

/// All the faces of a model, in their places and in model units.
pub struct Surroundings(Obstacles);

impl Surroundings {
    pub fn new(faces: &[Face]) -> Self {
        Self(Obstacles::new(faces.iter()))
    }

    /// The size of the cells that `face` needs at `place`, if it is a side of a deck there.
    pub fn cell(&self, face: &Face, place: DAffine3) -> Option<f64> {
        let up = place.transform_vector3(face.area_vector()).normalize_or_zero().y;
        if up.abs() < LEVEL || face.size() <= FINEST_CELL {
            return None;
        }
        let centre = face.centre();
        let near_corners = face.vertices.iter().map(|vertex| vertex.position.lerp(centre, 0.2));
        let gap = near_corners
            .chain([centre])
            .filter_map(|point| self.gap(place.transform_point3(point), up > 0.0))
            .reduce(f64::min)?;
        // A deck is seen from below at a slant, which widens the gap, and not often.
        let widest = if up > 0.0 { 1.4 * gap + 0.2 * METRE } else { (3.0 * gap).max(CELL / 2.0) };
        let cell = if widest < CELL / 2.0 { FINEST_CELL } else { CELL / 2.0 };
        (widest < CELL).then_some(cell)
    }

    /// How close something can come behind a point on the top or the underside of a deck.
    fn gap(&self, point: DVec3, is_top: bool) -> Option<f64> {
        let (mut thickness, mut drop) = (0.0, 0.0);
        for _ in 0..8 {
            let hit = self.0.cast(point - DVec3::Y * drop, DVec3::NEG_Y)?;
            drop += hit.distance;
            if !hit.is_front {
                thickness = drop;
            } else if drop - thickness >= CLEARANCE {
                return match is_top {
                    _ if self.is_solid(point - DVec3::Y * (drop - CLEARANCE / 2.0)) => None,
                    true => Some(thickness.max(drop - REACH)),
                    false => self.0.cast(point, DVec3::Y).map(|top| top.distance),
                };
            }
        }
        None
    }

    /// Whether `point` has the backs of faces on every side, as inside a block that has no bottom.
    fn is_solid(&self, point: DVec3) -> bool {
        let ways = [DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z];
        ways.into_iter().all(|way| self.0.cast(point, way).is_some_and(|hit| !hit.is_front))
    }
}
