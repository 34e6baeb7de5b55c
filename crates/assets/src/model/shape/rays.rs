//! Finds the first face that a ray meets, and the faces that lie near a box.

use glam::DVec3;

use crate::model::source::{bounds, Face};

/// A ray meets nothing that is nearer than this many units, such as the face that it starts on.
const START: f64 = 0.25;

/// The corners of a triangle, and the number of the face that it is part of.
pub type Triangle = ([DVec3; 3], usize);

/// A tree of boxes round some triangles.
pub struct Obstacles {
    low: DVec3,
    high: DVec3,
    halves: Vec<Obstacles>,
    triangles: Vec<Triangle>,
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub distance: f64,
    /// Whether the ray met the face from the front.
    pub is_front: bool,
    /// The face's number.
    pub face: usize,
}

impl Obstacles {
    pub fn new<'a>(faces: impl Iterator<Item = &'a Face>) -> Self {
        let fan = |(face, number): (&'a Face, usize)| face.fan().map(move |fan| (fan, number));
        Self::of(faces.zip(0..).flat_map(fan).collect())
    }

    pub fn of(mut triangles: Vec<Triangle>) -> Self {
        if triangles.len() <= 6 {
            let [low, high] = bounds(triangles.iter().flat_map(|triangle| triangle.0));
            return Self { low, high, halves: Vec::new(), triangles };
        }
        let [low, high] = bounds(triangles.iter().map(|([a, b, c], _)| a + b + c));
        let (axis, half) = ((high - low).max_position(), triangles.len() / 2);
        let along = |([a, b, c], _): &Triangle| a[axis] + b[axis] + c[axis];
        triangles.select_nth_unstable_by(half, |a, b| along(a).total_cmp(&along(b)));
        let (second, first) = (Self::of(triangles.split_off(half)), Self::of(triangles));
        Self {
            low: first.low.min(second.low),
            high: first.high.max(second.high),
            halves: vec![first, second],
            triangles: Vec::new(),
        }
    }

    /// Whether `test` holds for any of the triangles that may reach into a box.
    pub fn any_near(
        &self,
        [low, high]: [DVec3; 2],
        test: &mut dyn FnMut(&Triangle) -> bool,
    ) -> bool {
        self.low.cmple(high).all()
            && self.high.cmpge(low).all()
            && (self.triangles.iter().any(&mut *test)
                || self.halves.iter().any(|half| half.any_near([low, high], test)))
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
        for &([a, b, c], face) in &self.triangles {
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
                *nearest = Some(Hit { distance, is_front: facing > 0.0, face });
            }
        }
    }
}
