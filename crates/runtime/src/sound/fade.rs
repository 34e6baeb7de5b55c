//! Volumes that move by themselves.

use clutch_core::time::Time;

/// Steps a second. They are too close together to be heard.
pub const STEPS_A_SECOND: u32 = 125;
const FRACTION: u32 = 16;

#[derive(Clone, Copy)]
pub struct Fade {
    level: u32,
    target: u16,
    /// Whether the sound stops at the end.
    stops: bool,
    steps_left: u32,
}

impl Fade {
    #[inline(always)]
    pub const fn steady(level: u32) -> Self {
        Self { level: level << FRACTION, target: 0, stops: false, steps_left: 0 }
    }

    #[inline(always)]
    pub const fn level(&self) -> u32 {
        self.level >> FRACTION
    }

    #[inline(always)]
    pub fn set(&mut self, level: u32) {
        (self.level, self.steps_left) = (level << FRACTION, 0);
    }

    pub fn is_moving(&self) -> bool {
        self.steps_left > 0
    }

    pub fn begin(&mut self, target: u32, time: Time, stops: bool) {
        let steps = time.ticks() / (Time::TICKS_PER_SECOND / STEPS_A_SECOND);
        (self.target, self.stops, self.steps_left) = (target as u16, stops, steps.max(1));
    }

    /// Takes a step, and says whether the sound must now stop.
    pub fn step(&mut self) -> bool {
        let distance = (u32::from(self.target) << FRACTION).wrapping_sub(self.level) as i32;
        self.level = self.level.wrapping_add_signed(distance / self.steps_left.max(1) as i32);
        self.steps_left = self.steps_left.saturating_sub(1);
        self.stops && !self.is_moving()
    }
}
