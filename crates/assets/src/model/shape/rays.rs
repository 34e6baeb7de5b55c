//! Finds the first face that a ray meets.

use glam::DVec3;

use crate::model::source::Face;

/// A ray meets nothing that is nearer than this many units, such as the face that it starts on.
const START: f64 = 0.25;

/// A tree of boxes round some triangles.
pub struct Obstacles {
    low: DVec3,
    high: DVec3,
    halves: Vec<Obstacles>,
    triangles: Vec<[DVec3; 3]>,
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub distance: f64,
    /// Whether the ray met the face from the front.
    pub is_front: bool,
}

impl Obstacles {
    pub fn new<'a>(faces: impl Iterator<Item = &'a Face>) -> Self {
        let fan = |face: &'a Face| {
            face.vertices[1..]
                .windows(2)
                .map(|edge| [face.vertices[0].position, edge[0].position, edge[1].position])
        };
        Self::of(faces.flat_map(fan).collect())
    }

    fn of(mut triangles: Vec<[DVec3; 3]>) -> Self {
        let (low, high) = triangles
            .as_flattened()
            .iter()
            .fold((DVec3::MAX, DVec3::MIN), |(low, high), &point| {
                (low.min(point), high.max(point))
            });
        if triangles.len() <= 6 {
            return Self { low, high, halves: Vec::new(), triangles };
        }
        let (axis, half) = ((high - low).max_position(), triangles.len() / 2);
        let along = |[a, b, c]: &[DVec3; 3]| a[axis] + b[axis] + c[axis];
        triangles.select_nth_unstable_by(half, |a, b| along(a).total_cmp(&along(b)));
        let second = triangles.split_off(half);
        Self {
            low,
            high,
            halves: vec![Self::of(triangles), Self::of(second)],
            triangles: Vec::new(),
        }
    }

    /// `direction` has a length of 1.
    pub fn cast(&self, origin: DVec3, direction: DVec3) -> Option<Hit> {
        let mut nearest = None;
        // A ray that lies in the side of a box would give NaN.
        self.search(origin, direction, (direction + 1e-12).recip(), &mut nearest);
        nearest
    }

    fn search(&self, origin: DVec3, direction: DVec3, inverse: DVec3, nearest: &mut Option<Hit>) {
        let limit = |nearest: &Option<Hit>| nearest.map_or(f64::MAX, |hit| hit.distance);
        let (a, b) =
            ((self.low - START - origin) * inverse, (self.high + START - origin) * inverse);
        if a.min(b).max_element().max(0.0) > a.max(b).min_element().min(limit(nearest)) {
            return;
        }
        self.halves.iter().for_each(|half| half.search(origin, direction, inverse, nearest));
        for &[a, b, c] in &self.triangles {
            // This is Möller and Trumbore's test.
            let (first, second, offset) = (b - a, c - a, origin - a);
            let (p, q) = (direction.cross(second), offset.cross(first));
            let facing = first.dot(p);
            let (u, v, distance) =
                (offset.dot(p) / facing, direction.dot(q) / facing, second.dot(q) / facing);
            if u >= -1e-6
                && v >= -1e-6
                && u + v <= 1.0 + 1e-6
                && distance > START
                && distance < limit(nearest)
            {
                *nearest = Some(Hit { distance, is_front: facing > 0.0 });
            }
        }
    }
}
