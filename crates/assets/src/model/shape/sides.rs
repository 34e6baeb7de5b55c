//! Drops the backs of double-sided faces that can never be seen.

use std::collections::HashMap;

use glam::DVec3;

use super::rays::Obstacles;
use crate::model::source::Face;

/// A space must be this many metres across for a camera to be put in it.
const ROOM: f64 = 1.5;
/// How many ways the back of a face looks for a way out.
const RAYS: u32 = 14;
/// Casting rays from more faces than this would take too long.
const MOST_TESTED: usize = 20_000;

/// `occupants` are the places of other things, which show whether a closed shell is a room. There are
/// `metre` units in a metre.
pub fn drop_hidden_backs(
    faces: &mut [Face],
    is_opaque: impl Fn(&Face) -> bool,
    occupants: &[DVec3],
    metre: f64,
) {
    if !faces.iter().any(|face| face.surface.double_sided) {
        return;
    }
    let solid: Vec<_> = (0..faces.len())
        .filter(|&index| !faces[index].is_line() && is_opaque(&faces[index]))
        .collect();
    let (shells, mut open) = (shells(faces, &solid), Vec::new());
    let centres: Vec<_> = shells
        .iter()
        .map(|shell| Face::bounds(shell.iter().map(|&index| &faces[index])))
        .map(|[low, high]| low.midpoint(high))
        .collect();
    for (number, shell) in shells.iter().enumerate() {
        let own = || shell.iter().map(|&index| &faces[index]);
        if !is_closed(own()) {
            open.extend(shell.iter().copied().filter(|&index| faces[index].surface.double_sided));
            continue;
        }
        let [low, high] = Face::bounds(own());
        let volume: f64 = own().map(|face| face.area_vector().dot(face.centre() - low)).sum();
        let others = centres
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != number)
            .map(|(_, centre)| centre);
        let is_inhabited = || {
            let walls = Obstacles::new(own());
            let mut within = others
                .chain(occupants)
                .filter(|point| point.cmpgt(low).all() && point.cmplt(high).all());
            within.any(|&point| {
                walls
                    .cast(point, DVec3::Y)
                    .is_some_and(|hit| !hit.is_front && hit.distance > ROOM / 3.0 * metre)
            })
        };
        if (high - low).min_element() >= ROOM * metre && (volume < 0.0 || is_inhabited()) {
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
            faces[index].surface.double_sided = back_shows(&faces[index], &obstacles, metre);
        }
    }
}

/// The sets of `chosen` faces that hang together by their corners.
fn shells(faces: &[Face], chosen: &[usize]) -> Vec<Vec<usize>> {
    let mut faces_at = HashMap::<_, Vec<usize>>::new();
    for &index in chosen {
        faces[index]
            .vertices
            .iter()
            .for_each(|vertex| faces_at.entry(vertex.key()).or_default().push(index));
    }
    let (mut is_taken, mut shells) = (vec![false; faces.len()], Vec::new());
    for &first in chosen {
        let (mut waiting, mut shell) = (vec![first], Vec::new());
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut is_taken[index], true) {
                shell.push(index);
                waiting.extend(
                    faces[index]
                        .vertices
                        .iter()
                        .filter_map(|vertex| faces_at.remove(&vertex.key()))
                        .flatten(),
                );
            }
        }
        shells.extend((!shell.is_empty()).then_some(shell));
    }
    shells
}

/// Whether each edge is run along as often one way as the other.
fn is_closed<'a>(faces: impl Iterator<Item = &'a Face>) -> bool {
    let mut balance = HashMap::<_, i32>::new();
    for (from, to) in faces.flat_map(Face::edges).map(|(from, to)| (from.key(), to.key())) {
        *balance.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
    }
    balance.values().all(|&count| count == 0)
}

/// Whether the back of `face` looks out of the mesh, or into a room.
fn back_shows(face: &Face, obstacles: &Obstacles, metre: f64) -> bool {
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
        long += u32::from(hit.distance > ROOM * metre);
    }
    2 * long > RAYS
}
