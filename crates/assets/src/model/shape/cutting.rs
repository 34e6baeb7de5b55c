//! Cuts faces apart without opening cracks.
//!
//! The GPU rounds each corner to a pixel. So a corner that lies partway along a neighbour's edge would
//! let the background through, unless the neighbour is given that corner too.

use std::collections::HashMap;

use glam::DVec3;

use crate::model::source::{Face, Vertex, MOST_FACES};

/// Points that are this many units apart are one.
pub const NEAR: f64 = 1.0 / 32.0;

/// The parts of a convex polygon where `height` is negative and positive. A corner within `slack` of
/// zero belongs to both.
pub fn split(
    polygon: &[Vertex],
    height: impl Fn(&Vertex) -> f64,
    slack: f64,
) -> (Vec<Vertex>, Vec<Vertex>) {
    let height = |vertex| Some(height(vertex)).filter(|height| height.abs() > slack).unwrap_or(0.0);
    let (mut below, mut above) = (Vec::new(), Vec::new());
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (height(from), height(to));
        below.extend((start <= 0.0).then_some(*from));
        above.extend((start >= 0.0).then_some(*from));
        if start * end < 0.0 {
            let crossing = from.lerp(to, start / (start - end));
            below.push(crossing);
            above.push(crossing);
        }
    }
    (below, above)
}

/// Replaces each face with the `pieces` of its outline, and gives its neighbours any new corners that
/// lie on their edges. Each piece keeps its face's tag.
pub fn cut_all<T: Copy>(
    faces: Vec<(Face, T)>,
    mut pieces: impl FnMut(&Face, T) -> Result<Vec<Vec<Vertex>>, String>,
) -> Result<Vec<(Face, T)>, String> {
    let name = |from: &Vertex, to: &Vertex| (from.key().min(to.key()), from.key().max(to.key()));
    let (mut corners, mut all, mut count) = (HashMap::<_, Vec<DVec3>>::new(), Vec::new(), 0);
    for (face, tag) in &faces {
        let own = if face.is_line() { vec![face.vertices.clone()] } else { pieces(face, *tag)? };
        count += own.len();
        if count > MOST_FACES {
            return Err(Face::too_many());
        }
        for (from, to) in
            face.edges().filter(|_| !matches!(&own[..], [only] if *only == face.vertices))
        {
            let points = own.iter().flatten().map(|vertex| vertex.position);
            corners
                .entry(name(from, to))
                .or_default()
                .extend(points.filter(|&point| between(from, to, point).is_some()));
        }
        all.push(own);
    }
    let mut cut = Vec::new();
    for ((face, tag), own) in faces.iter().zip(all) {
        let edges = face.edges().filter(|_| !corners.is_empty() && !face.is_line());
        let points: Vec<_> =
            edges.filter_map(|(from, to)| corners.get(&name(from, to))).flatten().collect();
        for vertices in own {
            let piece = Face { vertices, surface: face.surface };
            cut.push((if points.is_empty() { piece } else { with_corners(&piece, &points) }, *tag));
        }
    }
    Ok(cut)
}

/// How far along an edge `point` is, from 0 to 1, if it lies on it and at neither end.
pub fn between(from: &Vertex, to: &Vertex, point: DVec3) -> Option<f64> {
    let (along, offset) = (to.position - from.position, point - from.position);
    let (length, share) = (along.length(), offset.dot(along) / along.length_squared());
    let is_within = share * length > NEAR && (1.0 - share) * length > NEAR;
    (is_within && offset.distance_squared(along * share) < NEAR * NEAR).then_some(share)
}

/// `face` with a corner at each of `points` that lies on one of its edges.
pub fn with_corners(face: &Face, points: &[&DVec3]) -> Face {
    let mut vertices: Vec<Vertex> = Vec::new();
    for (from, to) in face.edges() {
        let mut found: Vec<_> =
            points.iter().filter_map(|&&point| Some((between(from, to, point)?, point))).collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.dedup_by(|a, b| a.1.distance(b.1) < NEAR);
        vertices.push(*from);
        vertices.extend(
            found.into_iter().map(|(share, position)| Vertex { position, ..from.lerp(to, share) }),
        );
    }
    Face { vertices, surface: face.surface }
}
