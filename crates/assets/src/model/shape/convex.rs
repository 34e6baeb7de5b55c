//! Joins faces into convex polygons, and splits those into triangles again.
//!
//! A polygon that is cut whole gives far fewer pieces than its triangles would, and no new corners on
//! its diagonals, where rounded texels would bend the texture.

use std::collections::{HashMap, HashSet};

use glam::{DMat3, DVec2, DVec3};

use super::grid::CELL;
use crate::model::source::{Face, Surface, Vertex};

/// A corner that is this many units out of line, or out of a plane, is in it.
const FLAT: f64 = 1.0 / 20.0;
/// This keeps the time for joining linear.
const MOST_CORNERS: usize = 24;

/// Joins neighbours wherever the result is convex and looks the same. Each face comes with the size
/// that it may grow to, and `joint_limit` gives that for a pair.
pub fn join(faces: Vec<(Face, f64)>, joint_limit: fn(f64, f64) -> f64) -> Vec<(Face, f64)> {
    let (mut owners, mut edges) = (HashMap::new(), Vec::new());
    for (index, (face, _)) in faces.iter().enumerate().filter(|(_, (face, _))| !face.is_line()) {
        for (from, to) in face.edges() {
            let edge = (from.key(), to.key());
            owners.insert(edge, index);
            edges.extend(
                (edge.0 < edge.1).then(|| (from.position.distance_squared(to.position), edge)),
            );
        }
    }
    // The longest edges are most often diagonals.
    edges.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut faces: Vec<_> = faces.into_iter().map(Some).collect();
    for (_, (from, to)) in edges {
        let (Some(&one), Some(&other)) = (owners.get(&(from, to)), owners.get(&(to, from))) else {
            continue;
        };
        let (Some((first, own)), Some((second, theirs)), true) =
            (&faces[one], &faces[other], one != other)
        else {
            continue;
        };
        let limit = joint_limit(*own, *theirs);
        if let Some(both) = joined(first, second, from, to).filter(|both| both.size() <= limit) {
            owners.extend(both.edges().map(|(from, to)| ((from.key(), to.key()), one.min(other))));
            (faces[one.min(other)], faces[one.max(other)]) = (Some((both, limit)), None);
        }
    }
    faces.into_iter().flatten().collect()
}

/// The union of `first`, which has the edge `from` to `to`, and `second`, which has it the other way.
fn joined(first: &Face, second: &Face, from: [i32; 4], to: [i32; 4]) -> Option<Face> {
    let normal = first.area_vector().try_normalize()?;
    // The back of one half of a quad may be in sight when the other's is not. Left apart, the halves
    // would be cut on different lines.
    let double_sided = first.surface.double_sided || second.surface.double_sided;
    let surface = Surface { double_sided, ..first.surface };
    if surface != (Surface { double_sided, ..second.surface })
        || second.area_vector().normalize_or_zero().dot(normal) < 0.9999
    {
        return None;
    }
    // Each outline runs from the end of the shared edge round to just before its start.
    let outline = |face: &Face, start: [i32; 4], end: [i32; 4]| {
        let at = face.edges().position(|(a, b)| a.key() == start && b.key() == end)?;
        Some(
            face.vertices
                .iter()
                .cycle()
                .skip(at + 1)
                .take(face.vertices.len() - 1)
                .copied()
                .collect::<Vec<_>>(),
        )
    };
    let mut vertices = [outline(first, from, to)?, outline(second, to, from)?].concat();
    // Where they share more edges, the outline goes out along those and back.
    while let Some(tip) = (0..vertices.len()).find(|&at| {
        vertices.len() > 4 && vertices[at].key() == vertices[(at + 2) % vertices.len()].key()
    }) {
        vertices.rotate_left(tip);
        vertices.drain(..2);
    }
    let is_convex = (0..vertices.len()).all(|at| bulge(&vertices, at, normal) > -FLAT);
    let is_fit = is_convex && vertices.len() <= MOST_CORNERS;
    (is_fit && is_even(&vertices, normal, first.vertices.iter().chain(&second.vertices)))
        .then_some(Face { vertices, surface })
}

/// How many units corner `at` stands out from the line between its neighbours.
fn bulge(vertices: &[Vertex], at: usize, normal: DVec3) -> f64 {
    let [a, b, c] =
        [vertices.len() - 1, 0, 1].map(|step| vertices[(at + step) % vertices.len()].position);
    (b - a).cross(c - b).dot(normal) / a.distance(c).max(FLAT)
}

/// Whether all of `vertices` lie in one plane and follow one bone, and vary evenly across `outline`.
fn is_even<'a>(
    outline: &[Vertex],
    normal: DVec3,
    mut vertices: impl Iterator<Item = &'a Vertex>,
) -> bool {
    let a = &outline[0];
    let most = |measure: &dyn Fn(DVec3) -> f64| {
        let best = outline.iter().max_by(|p, q| {
            measure(p.position - a.position).total_cmp(&measure(q.position - a.position))
        });
        best.unwrap_or(a)
    };
    let b = most(&DVec3::length_squared);
    let c = most(&|offset| offset.cross(b.position - a.position).length_squared());
    let Some(shares) =
        DMat3::from_cols(b.position - a.position, c.position - a.position, normal).try_inverse()
    else {
        return false;
    };
    vertices.all(|vertex| {
        let DVec3 { x: s, y: t, z: height } = shares * (vertex.position - a.position);
        let error = |part: fn(&Vertex) -> DVec3| {
            (part(a) + (part(b) - part(a)) * s + (part(c) - part(a)) * t - part(vertex))
                .abs()
                .max_element()
        };
        vertex.bone == a.bone
            && height.abs() < FLAT
            && error(|it| it.color) < 2.0
            && error(|it| it.normal) < 0.02
            && error(|it| it.uv.extend(0.0)) < 1.0 / 2048.0
    })
}

/// Takes out each vertex that is a true corner of no face.
pub fn dissolve(faces: &mut [Face]) {
    let mut corners = HashSet::new();
    for face in faces.iter() {
        let (normal, count) = (face.area_vector().normalize_or_zero(), face.vertices.len());
        let is_corner = |&at: &usize| bulge(&face.vertices, at, normal) >= FLAT;
        let is_sound = count > 3 && (0..count).filter(is_corner).count() >= 3;
        corners.extend(
            (0..count).filter(|at| !is_sound || is_corner(at)).map(|at| face.vertices[at].key()),
        );
    }
    faces
        .iter_mut()
        .filter(|face| face.vertices.len() > 3)
        .for_each(|face| face.vertices.retain(|vertex| corners.contains(&vertex.key())));
}

/// The places of the true corners of a convex polygon.
pub fn corners(face: &Face) -> Vec<DVec3> {
    let normal = face.area_vector().normalize_or_zero();
    let corners = (0..face.vertices.len()).filter(|&at| bulge(&face.vertices, at, normal) >= FLAT);
    corners.map(|at| face.vertices[at].position).collect()
}

/// Few triangles that have the shape of `faces`, whatever their paint.
pub fn outlines(faces: &[Face]) -> Vec<[DVec3; 3]> {
    let surface = Surface { lit: false, double_sided: false, blended: false, texture: None };
    let bare = |face: &Face| {
        let bare = |vertex: &Vertex| Vertex {
            normal: DVec3::ZERO,
            color: DVec3::ZERO,
            uv: DVec2::ZERO,
            ..*vertex
        };
        // Small faces let a query pass over most of what is near it, so they grow to a limit.
        let limit = face.size().max(CELL);
        (Face { vertices: face.vertices.iter().map(bare).collect(), surface }, limit)
    };
    let joined = join(faces.iter().filter(|face| !face.is_line()).map(bare).collect(), f64::max);
    let mut joined: Vec<_> = joined.into_iter().map(|(face, _)| face).collect();
    dissolve(&mut joined);
    let triangles = joined.iter().flat_map(triangles);
    triangles.map(|corners| [0, 1, 2].map(|at| corners[at].position)).collect()
}

/// Triangles that cover a convex polygon and use all of its corners, even those that lie in a line.
pub fn triangles(face: &Face) -> Vec<Vec<Vertex>> {
    let (normal, mut left, mut triangles) =
        (face.area_vector().normalize_or_zero(), face.vertices.clone(), Vec::new());
    while left.len() > 3 {
        let corner = |at: usize| left[at % left.len()];
        let ears: Vec<_> = (0..left.len()).filter(|&at| bulge(&left, at, normal) >= FLAT).collect();
        // The last corner off a line must stay until the corners in that line are used.
        let is_last = |at: usize| {
            ears.len() == 3
                && [1, left.len() - 1].iter().all(|step| ears.contains(&((at + step) % left.len())))
        };
        let chord = |at: usize| {
            corner(at + left.len() - 1).position.distance_squared(corner(at + 1).position)
        };
        let best = ears
            .iter()
            .copied()
            .filter(|&at| !is_last(at))
            .min_by(|&a, &b| chord(a).total_cmp(&chord(b)))
            .unwrap_or(0);
        triangles.push(vec![corner(best + left.len() - 1), corner(best), corner(best + 1)]);
        left.remove(best);
    }
    triangles.push(left);
    triangles
}
