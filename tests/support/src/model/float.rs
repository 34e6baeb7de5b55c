//! Transforms and TOD playback in floating point, sharing no code with Clutch's.

use std::array::from_fn;
use std::collections::BTreeMap;

use super::files::{Moment, Step};

pub type Point = [f64; 3];

#[derive(Clone, Copy, Debug)]
pub struct Affine {
    pub rows: [Point; 3],
    pub shift: Point,
}

pub fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

impl Affine {
    /// Scales, turns by degrees about Z, Y and X, and then shifts.
    pub fn new(degrees: Point, scale: Point, shift: Point) -> Self {
        let linear = |rows| Self { rows, shift: [0.0; 3] };
        let [(sx, cx), (sy, cy), (sz, cz)] = degrees.map(|angle| angle.to_radians().sin_cos());
        let steps = [
            linear([[1.0, 0.0, 0.0], [0.0, cx, -sx], [0.0, sx, cx]]),
            linear([[cy, 0.0, sy], [0.0, 1.0, 0.0], [-sy, 0.0, cy]]),
            linear([[cz, -sz, 0.0], [sz, cz, 0.0], [0.0, 0.0, 1.0]]),
        ];
        let scaling = linear([[scale[0], 0.0, 0.0], [0.0, scale[1], 0.0], [0.0, 0.0, scale[2]]]);
        Self { shift, ..steps.iter().rev().fold(scaling, |inner, outer| outer.of(&inner)) }
    }

    pub fn turn(&self, vector: Point) -> Point {
        self.rows.map(|row| dot(row, vector))
    }

    pub fn apply(&self, point: Point) -> Point {
        from_fn(|axis| self.turn(point)[axis] + self.shift[axis])
    }

    /// `inner` first, and then `self`.
    pub fn of(&self, inner: &Self) -> Self {
        let column = |index: usize| inner.rows.map(|row| row[index]);
        let rows = self.rows.map(|row| from_fn(|index| dot(row, column(index))));
        Self { rows, shift: self.apply(inner.shift) }
    }
}

#[derive(Clone, Debug)]
pub struct Object {
    pub model: u16,
    pub attributes: u32,
    pub world: Affine,
    parent: u16,
    degrees: Point,
    scale: Point,
    local: Affine,
}

/// The objects that are alive at frame `number`.
pub fn play(frames: &[Moment], number: u32) -> BTreeMap<u16, Object> {
    let local = Affine::new([0.0; 3], [1.0; 3], [0.0; 3]);
    let fresh = Object {
        model: 0,
        attributes: 0,
        world: local,
        parent: 0,
        degrees: [0.0; 3],
        scale: [1.0; 3],
        local,
    };
    let mut objects = BTreeMap::new();
    for (id, step) in frames.iter().filter(|frame| frame.0 <= number).flat_map(|frame| &frame.1) {
        match step {
            Step::Other(..) => {}
            Step::Remove => drop(objects.remove(id)),
            step => objects.entry(*id).or_insert(fresh.clone()).take(step),
        }
    }
    let locals = objects.clone();
    for object in objects.values_mut() {
        let ancestors =
            std::iter::successors(locals.get(&object.parent), |above| locals.get(&above.parent));
        object.world = ancestors.fold(object.local, |inner, above| above.local.of(&inner));
    }
    objects
}

impl Object {
    fn take(&mut self, step: &Step) {
        match *step {
            Step::Attributes { keep, set } => self.attributes = self.attributes & keep | set,
            Step::Model(id) => self.model = id,
            Step::Parent(id) => self.parent = id,
            Step::Matrix(elements, shift) => {
                let rows =
                    from_fn(|row| from_fn(|column| f64::from(elements[row * 3 + column]) / 4096.0));
                self.local = Affine { rows, shift: shift.map(f64::from) };
            }
            Step::Coordinate { add, turn, scale, shift } => {
                let old = |value: f64, neutral: f64| if add { value } else { neutral };
                if let Some(turn) = turn {
                    self.degrees =
                        from_fn(|i| old(self.degrees[i], 0.0) + f64::from(turn[i]) / 4096.0);
                }
                if let Some(scale) = scale {
                    self.scale =
                        from_fn(|i| old(self.scale[i], 1.0) * f64::from(scale[i]) / 4096.0);
                }
                if let Some(shift) = shift {
                    self.local.shift =
                        from_fn(|i| old(self.local.shift[i], 0.0) + f64::from(shift[i]));
                }
                if turn.is_some() || scale.is_some() {
                    self.local = Affine::new(self.degrees, self.scale, self.local.shift);
                }
            }
            Step::Create | Step::Remove | Step::Other(..) => {}
        }
    }
}
