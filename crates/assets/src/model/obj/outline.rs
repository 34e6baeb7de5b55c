//! Cuts a polygon that may be concave into triangles.

use glam::DVec3;

/// The corners of each triangle, as indices into `points`. It takes time by the square of their number.
pub fn triangles(points: &[DVec3]) -> Vec<[usize; 3]> {
    let fan = points.windows(2).skip(1);
    let normal: DVec3 = fan.map(|edge| (edge[0] - points[0]).cross(edge[1] - points[0])).sum();
    let turn = |a: usize, b: usize, c: usize| {
        (points[b] - points[a]).cross(points[c] - points[a]).dot(normal)
    };
    let (mut left, mut triangles): (Vec<_>, _) = ((0..points.len()).collect(), Vec::new());
    let (mut at, mut misses) = (0, 0);
    while left.len() >= 3 {
        let [a, b, c] = [0, 1, 2].map(|step| left[(at + step) % left.len()]);
        let holds = |&other: &usize| {
            let is_corner = [a, b, c].iter().any(|&corner| points[corner] == points[other]);
            !is_corner
                && turn(a, b, other) >= 0.0
                && turn(b, c, other) >= 0.0
                && turn(c, a, other) >= 0.0
        };
        // An outline that crosses itself may have no ear at all.
        if misses >= left.len() || turn(a, b, c) > 0.0 && !left.iter().any(holds) {
            triangles.push([a, b, c]);
            left.remove((at + 1) % left.len());
            misses = if misses >= left.len() { misses } else { 0 };
        } else {
            (at, misses) = (at + 1, misses + 1);
        }
        at %= left.len();
    }
    triangles
}
