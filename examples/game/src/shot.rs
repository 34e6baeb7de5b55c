//! Whatever flies in a straight line: bolts, orbs, pearls and bursts.

use clutch::math::Vec2;
use clutch::Time;

use crate::layout::MIDDLE;

pub struct Shot {
    pub at: Vec2,
    pub age: Time,
    /// In pixels a second.
    velocity: Vec2,
}

impl Shot {
    pub fn new(at: Vec2, velocity: Vec2) -> Self {
        Self { at, age: Time::ZERO, velocity }
    }

    /// Moves on, and says whether it is still in sight.
    pub fn fly(&mut self, delta: Time) -> bool {
        self.at += self.velocity * delta.as_seconds();
        self.age += delta;
        self.at.is_near(MIDDLE, MIDDLE + Vec2::int(8, 8))
    }
}
