//! The hero is a sphere that slides over the level, with a model drawn around it.

use clutch::math::{Angle, Vec2};
use clutch::model::{Matrix, Transform, Vec3};
use clutch::Time;

use crate::animator::{Animator, Move};
use crate::assets::{LEVEL_COLLISION, LEVEL_MARKER_SPAWN};

// A metre is 256 units, and Y points down. Speeds are in units a second.
const RADIUS: i32 = 80;
const TO_FEET: Vec3 = Vec3::new(0, RADIUS, 0);
const RUN_SPEED: i32 = 1100;
const JUMP_SPEED: i32 = 2100;
const GRAVITY: i32 = 5100;
/// Below this there is nothing to land on.
const ABYSS: i32 = 2500;
/// A jump still counts this long after running off an edge.
const GRACE: Time = Time::millis(100);

pub struct Hero {
    pub center: Vec3,
    pub animator: Animator,
    heading: Angle,
    fall_speed: i32,
    airborne: Time,
}

impl Hero {
    pub fn new() -> Self {
        Self {
            center: LEVEL_MARKER_SPAWN.position - TO_FEET,
            animator: Animator::new(),
            heading: Angle::ZERO,
            fall_speed: 0,
            airborne: Time::ZERO,
        }
    }

    /// `steering` is along the world's X and Z, with a length of up to 1.
    pub fn update(&mut self, steering: Vec2, wants_to_jump: bool, delta: Time) {
        let seconds = delta.as_seconds();
        if wants_to_jump && self.airborne < GRACE {
            (self.fall_speed, self.airborne) = (-JUMP_SPEED, GRACE);
        }
        self.fall_speed += (seconds * GRAVITY).round();
        let (x, z) = (steering * RUN_SPEED).round();
        let velocity = Vec3::new(x, self.fall_speed, z);
        let moved = LEVEL_COLLISION.slide(self.center, RADIUS, velocity * seconds);
        self.center = moved.center;
        self.airborne += delta;
        if moved.floor.is_some() && self.fall_speed >= 0 {
            (self.fall_speed, self.airborne) = (0, Time::ZERO);
        } else if moved.ceiling.is_some() {
            self.fall_speed = self.fall_speed.max(0);
        }

        let is_running = (x, z) != (0, 0);
        if is_running {
            // The model faces -Z. It turns a third of the way each frame.
            let wanted = Angle::atan2(-x, -z);
            self.heading += Angle::from_raw((wanted - self.heading).signed() / 3);
        }
        let next = match (self.airborne < GRACE, is_running) {
            (false, _) => Move::Jump,
            (true, true) => Move::Run,
            (true, false) => Move::Idle,
        };
        self.animator.update(next, delta);
    }

    pub fn has_fallen(&self) -> bool {
        self.center.y > ABYSS
    }

    pub fn transform(&self) -> Transform {
        Transform::new(Matrix::heading(self.heading), self.center + TO_FEET)
    }
}
