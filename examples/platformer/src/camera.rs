//! A camera that trails the hero, turns with L1 and R1, and stays in front of walls.

use clutch::math::{Angle, Fixed, Vec2};
use clutch::model::{Camera, Matrix, Vec3};
use clutch::{Buttons, Pad, Time};

use crate::assets::LEVEL_COLLISION;

/// From the hero's middle to the point that the camera looks at, and from there to the camera.
const LIFT: Vec3 = Vec3::new(0, -250, 0);
const BOOM: Vec3 = Vec3::new(0, -280, -1100);
/// The least share of the boom that a wall can leave.
const SHORTEST: Fixed = Fixed::percent(35);
const DEGREES_A_SECOND: i32 = 120;

pub struct FollowCamera {
    target: Vec3,
    heading: Angle,
    /// How much of the boom is out.
    reach: Fixed,
}

impl FollowCamera {
    pub fn new(hero: Vec3) -> Self {
        Self { target: hero + LIFT, heading: Angle::ZERO, reach: Fixed::ONE }
    }

    /// Turns the pad's direction into the world's X and Z, so that up leads away from the camera.
    pub fn steer(&self, Vec2 { x, y }: Vec2) -> Vec2 {
        let (sin, cos) = self.heading.sin_cos();
        Vec2::new(x * cos - y * sin, -x * sin - y * cos)
    }

    pub fn update(&mut self, hero: Vec3, pad: Pad, delta: Time) {
        let turn = i32::from(pad.held(Buttons::R1)) - i32::from(pad.held(Buttons::L1));
        self.heading += Angle::degrees((delta.as_seconds() * DEGREES_A_SECOND).round() * turn);
        self.target = self.target.lerp(hero + LIFT, Fixed::percent(18));

        let clear = match LEVEL_COLLISION.cast_ray(hero, self.target + self.boom()) {
            Some(hit) => Fixed::ratio(hero.distance(hit.point) as i32, BOOM.length() as i32),
            None => Fixed::ONE,
        };
        self.reach = self.reach.lerp(clear.clamp(SHORTEST, Fixed::ONE), Fixed::percent(15));
    }

    pub fn camera(&self) -> Camera {
        Camera::looking_at(self.target + self.boom() * self.reach, self.target)
    }

    fn boom(&self) -> Vec3 {
        Matrix::heading(self.heading) * BOOM
    }
}
