//! How much room a model takes throughout its actions.

use std::collections::HashSet;
use std::f64::consts::TAU;

use clutch_assets::model::Compiled;
use clutch_assets::Result;
use clutch_core::math::Angle;
use clutch_core::model::{Face, Matrix, Vec3};
use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use crate::model::{Framing, DISTANCE, PITCH, YAW};

/// How many frames of each action are measured.
const SAMPLES: usize = 16;
/// About how many faces are measured in all, if that is fewer.
const MOST_MEASURED: usize = 150_000;
/// The shape that a turning model sweeps out is measured in so many slices, at so many angles.
const SLICES: usize = 64;
const ANGLES: u32 = 32;

pub struct Extent {
    /// The most faces in one pose.
    pub faces: usize,
    center: DVec3,
    radius: f64,
    /// Each vertex in each pose, from the centre.
    points: Vec<DVec3>,
}

impl Extent {
    pub fn of(model: &Compiled) -> Result<Self> {
        let (mut faces, mut points) = (0, HashSet::new());
        let first = model.faces(None)?.len();
        for pose in model.poses((MOST_MEASURED / first.max(1)).min(SAMPLES * model.clips.len())) {
            let pose = pose?;
            faces = faces.max(pose.len());
            points.extend(pose.into_iter().flat_map(|face| face.points));
        }
        let mut points: Vec<_> = points.into_iter().map(point).collect();
        let (low, high) = (points.iter())
            .fold((DVec3::MAX, DVec3::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let center = low.midpoint(high).round();
        points.iter_mut().for_each(|point| *point -= center);
        let radius = points.iter().map(|point| point.length()).fold(1.0, f64::max).ceil();
        Ok(Self { faces, center, radius, points })
    }

    pub fn still(&self) -> Framing {
        self.framing(&self.points, YAW)
    }

    pub fn turning(&self) -> Framing {
        let slice = |y: f64| ((y / self.radius + 1.0) / 2.0 * SLICES as f64).round() as usize;
        let mut widest = [None::<DVec2>; SLICES + 1];
        for point in &self.points {
            let own = DVec2::new(point.xz().length(), point.y);
            let known = widest[slice(point.y)].get_or_insert(own);
            *known = if own.x > known.x { own } else { *known };
        }
        let ring = |DVec2 { x: radius, y }| {
            let angles = (0..ANGLES).map(|step| TAU * f64::from(step) / f64::from(ANGLES));
            angles.map(move |angle| DVec3::new(radius * angle.cos(), y, radius * angle.sin()))
        };
        self.framing(&widest.into_iter().flatten().flat_map(ring).collect::<Vec<_>>(), Angle::ZERO)
    }

    fn framing(&self, points: &[DVec3], yaw: Angle) -> Framing {
        let matrix = Matrix::rotation(PITCH, yaw, Angle::ZERO);
        let [x, y, z] = [[4096, 0, 0], [0, 4096, 0], [0, 0, 4096]]
            .map(|axis: [i32; 3]| point(matrix * Vec3::from(axis)) / 4096.0);
        let (turn, distance) = (DMat3::from_cols(x, y, z), f64::from(DISTANCE) * self.radius);
        let turned: Vec<_> = points.iter().map(|&point| turn * point).collect();
        let bounds = |shift: DVec2| {
            let seen = turned.iter().map(|point| (point.xy() + shift) / (point.z + distance));
            seen.fold((DVec2::MAX, DVec2::MIN), |(low, high), at| (low.min(at), high.max(at)))
        };
        let (low, high) = bounds(DVec2::ZERO);
        let shift = (low.midpoint(high) * -distance).round();
        let (low, high) = bounds(shift);
        Framing {
            center: self.center.to_array().map(|value| value as i32),
            radius: self.radius as i32,
            shift: shift.to_array().map(|value| value as i32),
            span: (high.max(-low) * 2.0 * 4096.0).to_array().map(|value| value as i32),
        }
    }
}

/// Twice the area of a face's first three corners.
pub fn area(face: &Face) -> f64 {
    let [a, b, c] = [0, 1, 2].map(|corner| point(face.corners[corner].position.into()));
    (b - a).cross(c - a).length()
}

fn point(vector: Vec3) -> DVec3 {
    vector.to_array().map(f64::from).into()
}
