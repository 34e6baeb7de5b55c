//! Keys at any times, and the values between them.

use glam::DVec4;

use super::{unit, Placement};

/// Key times are 32-bit, so a key meant for a frame may lie just after it.
const KEY_TOLERANCE: f64 = 1e-4;

pub struct Animation {
    pub name: String,
    pub tracks: Vec<Track>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Rotation,
    Translation,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    Step,
    Linear,
    CubicSpline,
}

/// The keys of one property of one node.
pub struct Track {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// In seconds and in order. There is at least one.
    pub times: Vec<f64>,
    /// One for each key; for a spline, three: the tangent in, the value and the tangent out.
    pub values: Vec<DVec4>,
}

impl Track {
    /// Changes its property of `placement` to what that is at `time`.
    pub fn apply(&self, time: f64, placement: &mut Placement) {
        let value = self.at(time);
        match self.property {
            Property::Rotation => placement.rotation = unit(value.into()),
            Property::Scale => placement.scale = value.truncate(),
            Property::Translation => placement.translation = value.truncate(),
        }
    }

    fn at(&self, time: f64) -> DVec4 {
        let value = |key: usize| match self.interpolation {
            Interpolation::CubicSpline => self.values[3 * key + 1],
            _ => self.values[key],
        };
        let next = self.times.partition_point(|&key| key <= time + KEY_TOLERANCE);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return value(key);
        }
        let span = self.times[next] - self.times[key];
        let t = ((time - self.times[key]) / span).max(0.0);
        let (from, to) = (value(key), value(next));
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear if self.property == Property::Rotation => {
                unit(from.into()).slerp(unit(to.into()), t).into()
            }
            Interpolation::Linear => from.lerp(to, t),
            Interpolation::CubicSpline => {
                let (leaving, arriving) = (self.values[3 * key + 2], self.values[3 * next]);
                from.lerp(to, t * t * (3.0 - 2.0 * t))
                    + (leaving * (1.0 - t) - arriving * t) * (span * t * (1.0 - t))
            }
        }
    }
}
