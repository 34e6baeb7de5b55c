//! Where the camera stands.

use clutch::math::Fixed;
use clutch::model::{Camera, Lights, Vec3, View};
use clutch::Rgb;

use crate::Spot;

const SUN: Lights = Lights::sun(Vec3::new(3, 4, 4), Rgb::hex(0xB0A898), Rgb::hex(0x787C88));

/// A camera's place, and the point that it looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    eye: Vec3,
    target: Vec3,
    /// The pixels by which textures may be out of place: fewer where the floor is large.
    warp: u8,
}

impl Shot {
    /// Takes in the whole floor, and everyone on it.
    pub const WIDE: Self =
        Self { eye: Vec3::new(0, -2700, -5700), target: Vec3::new(0, -480, 0), warp: 8 };

    /// Looks over the crowd around `spot`.
    pub fn normal(spot: Spot) -> Self {
        let target = Vec3::new(spot.x * 3 / 5, -420, spot.z / 2 + 200);
        Self { eye: target + Vec3::new(0, -1150, -3500), target, warp: 8 }
    }

    /// Shows whoever is at `spot` from head to foot.
    pub fn close_up(spot: Spot) -> Self {
        let target = Vec3::new(spot.x, -290, spot.z);
        Self { eye: target + Vec3::new(0, -520, -1000), target, warp: 4 }
    }

    /// The shot that lies `share` of the way to `other`.
    pub fn toward(self, other: Self, share: Fixed) -> Self {
        Self {
            eye: self.eye + (other.eye - self.eye) * share,
            target: self.target + (other.target - self.target) * share,
            warp: other.warp,
        }
    }

    pub(crate) fn view(self) -> View {
        let camera = Camera::looking_at(self.eye, self.target);
        let camera = Camera { projection: 300, near: 64, far: 12_000, ..camera };
        View { camera, lights: SUN, depths: 2048, warp: self.warp, ..View::DEFAULT }
    }
}
