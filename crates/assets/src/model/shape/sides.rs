//! Drops the backs of double-sided faces that can never be seen.

use glam::DVec3;

use super::grid::METRE;
use super::rays::Obstacles;
use super::shells::{is_closed, shells};
use crate::model::source::Face;

/// A space must be this far across for a camera to be put in it.
const ROOM: f64 = 1.5 * METRE;
/// How many ways the back of a face looks for a way out.
const RAYS: u32 = 14;
/// Casting rays from more faces than this would take too long.
const MOST_TESTED: usize = 20_000;

/// `occupants` are the places of other things, which show whether a closed shell is a room.
pub fn drop_hidden_backs(
    faces: &mut [Face],
    is_opaque: impl Fn(&Face) -> bool,
    occupants: &[DVec3],
) {
    if !faces.iter().any(|face| face.surface.double_sided) {
        return;
    }
    let solid: Vec<_> = (0..faces.len())
        .filter(|&index| !faces[index].is_line() && is_opaque(&faces[index]))
        .collect();
    let (shells, mut open) = (shells(faces, &solid), Vec::new());
    let centre = |shell: &Vec<usize>| {
        let [low, high] = Face::bounds(shell.iter().map(|&index| &faces[index]));
        low.midpoint(high)
    };
    // Each place is filed as a triangle of no size, under the number of its shell if it has one.
    let places = shells.iter().map(centre).chain(occupants.iter().copied());
    let places = Obstacles::of(places.map(|place| [place; 3]).zip(0..).collect());
    for (number, shell) in shells.iter().enumerate() {
        let own = || shell.iter().map(|&index| &faces[index]);
        if !is_closed(own()) {
            open.extend(shell.iter().copied().filter(|&index| faces[index].surface.double_sided));
            continue;
        }
        let [low, high] = Face::bounds(own());
        let volume: f64 = own().map(|face| face.area_vector().dot(face.centre() - low)).sum();
        let is_inhabited = || {
            let walls = Obstacles::new(own());
            places.any_near([low, high], &mut |&([point, ..], other)| {
                let is_within =
                    other != number && point.cmpgt(low).all() && point.cmplt(high).all();
                let ceiling = is_within.then(|| walls.cast(point, DVec3::Y)).flatten();
                ceiling.is_some_and(|hit| !hit.is_front && hit.distance > ROOM / 3.0)
            })
        };
        if (high - low).min_element() >= ROOM && (volume < 0.0 || is_inhabited()) {
            continue;
        }
        for &index in shell {
            if faces[index].surface.double_sided && volume < 0.0 {
                faces[index] = faces[index].back();
            }
            faces[index].surface.double_sided = false;
        }
    }
    if (1..=MOST_TESTED).contains(&open.len()) {
        let obstacles = Obstacles::new(solid.iter().map(|&index| &faces[index]));
        for index in open {
            faces[index].surface.double_sided = back_shows(&faces[index], &obstacles);
        }
    }
}

/// Whether the back of `face` looks out of the mesh, or into a room.
fn back_shows(face: &Face, obstacles: &Obstacles) -> bool {
    let Some(back) = (-face.area_vector()).try_normalize() else { return false };
    let ((across, along), centre, mut long) = (back.any_orthonormal_pair(), face.centre(), 0);
    for ray in 0..RAYS {
        // Steps of the golden angle spread the rays evenly.
        let (spread, (sin, cos)) =
            ((f64::from(ray) / f64::from(RAYS)).sqrt(), (f64::from(ray) * 2.4).sin_cos());
        let direction =
            (across * cos + along * sin) * spread + back * (1.0 - spread * spread).sqrt();
        let origin =
            centre.lerp(face.vertices[ray as usize % face.vertices.len()].position, 0.6 * spread);
        let Some(hit) = obstacles.cast(origin, direction) else { return true };
        long += u32::from(hit.distance > 1.4 * ROOM);
    }
    2 * long > RAYS
}
