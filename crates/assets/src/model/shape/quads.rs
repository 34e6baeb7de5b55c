//! Joins pairs of triangles into quads, which cost the console little more than one triangle.

use std::collections::HashMap;
use std::hash::Hash;

use glam::DVec3;

/// Two triangles are flat enough to be culled as one if their normals are within two degrees.
const FLAT: f64 = 0.9994;

/// `polygons`, with each pair of triangles that has one surface and makes a flat, convex shape
/// replaced by a quad in Z order. The shared edge stays the diagonal, so no pixel changes. Each
/// comes with the indices of the polygons that it was made of.
pub fn join<S: Copy + Eq + Hash, C: Copy + Eq + Hash>(
    polygons: &[(S, Vec<C>)],
    position: impl Fn(&C) -> DVec3,
    may_join: impl Fn(&[C; 4]) -> bool,
) -> Vec<(S, Vec<C>, [usize; 2])> {
    let turns = |corners: &[C]| match *corners {
        [a, b, c] => vec![[a, b, c], [b, c, a], [c, a, b]],
        _ => Vec::new(),
    };
    let mut across = HashMap::new();
    for (index, (surface, corners)) in polygons.iter().enumerate() {
        for [far, from, to] in turns(corners) {
            across.entry((*surface, to, from)).or_insert((index, far));
        }
    }

    let mut used = vec![false; polygons.len()];
    let mut joined = Vec::new();
    for (index, (surface, corners)) in polygons.iter().enumerate() {
        if std::mem::replace(&mut used[index], true) {
            continue;
        }
        // A quad's diagonal is nearly always the longest edge of its triangles.
        let length = |[_, from, to]: &[C; 3]| position(from).distance_squared(position(to));
        let mut edges = turns(corners);
        edges.sort_by(|a, b| length(b).total_cmp(&length(a)));
        let quad = edges.into_iter().find_map(|[near, from, to]| {
            let &(other, far) = across.get(&(*surface, from, to))?;
            let quad = [near, from, to, far];
            (!used[other] && may_join(&quad) && is_flat_and_convex(quad.each_ref().map(&position)))
                .then(|| {
                    used[other] = true;
                    (larger_first(quad, &position).to_vec(), other)
                })
        });
        let (corners, other) = quad.unwrap_or_else(|| (corners.clone(), index));
        joined.push((*surface, corners, [index, other]));
    }
    joined
}

/// The console culls a quad by its first triangle, and rounding to pixels can turn a sliver over.
fn larger_first<C: Copy>([a, b, c, d]: [C; 4], position: impl Fn(&C) -> DVec3) -> [C; 4] {
    let area =
        |tip: &C| (position(&b) - position(tip)).cross(position(&c) - position(tip)).length();
    if area(&d) > 2.0 * area(&a) {
        [d, c, b, a]
    } else {
        [a, b, c, d]
    }
}

fn is_flat_and_convex([a, b, c, d]: [DVec3; 4]) -> bool {
    let normal = |a: DVec3, b: DVec3, c: DVec3| (b - a).cross(c - a).normalize_or_zero();
    let first = normal(a, b, c);
    first.dot(normal(b, d, c)) > FLAT
        && first.dot(normal(a, b, d)) > 0.0
        && first.dot(normal(d, c, a)) > 0.0
}
