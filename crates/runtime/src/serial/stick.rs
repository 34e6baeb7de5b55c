//! A stick of an analog pad.

use clutch_core::math::{Fixed, Vec2};

/// How far a stick leans. Real ones rest up to about 45 off centre, so steer by [`Self::beyond`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stick {
    /// From -128 (left) to 127 (right).
    pub x: i8,
    /// From -128 (up) to 127 (down).
    pub y: i8,
}

impl Stick {
    /// A dead zone that holds the resting place of each pad that psx-spx lists.
    pub const DEAD_ZONE: u8 = 48;
    /// How far every pad can lean.
    const FULL: i32 = 108;

    /// Its lean as a vector in the same direction, whose length is 0 within a circle of radius
    /// `dead_zone`, and grows evenly from there to 1.
    pub fn beyond(self, dead_zone: u8) -> Vec2 {
        let (x, y, dead) = (i32::from(self.x), i32::from(self.y), i32::from(dead_zone));
        let dead = dead.min(Self::FULL - 1);
        // Lengths are in sixteenths.
        let length = (256 * (x * x + y * y) as u32).isqrt() as i32;
        let past = length.min(16 * Self::FULL) - 16 * dead;
        if past <= 0 {
            return Vec2::ZERO;
        }
        let whole = (Self::FULL - dead) * length;
        let scale = |axis| Fixed::from_raw(axis * Fixed::ONE.raw() * past / whole);
        Vec2::new(scale(x), scale(y))
    }
}
