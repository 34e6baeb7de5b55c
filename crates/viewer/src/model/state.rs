//! What the pad and the clock do to a model.

use core::mem;

use clutch::math::{Angle, Fixed};
use clutch::model::Action;
use clutch::{Buttons, Pad, Time};

use crate::ui;

const TURN: Time = Time::seconds(10);
/// The least time that an action stays, and a tint when there is not room for them all.
pub const STAY: Time = Time::seconds(2);

/// What the user has chosen, and how far things have moved.
#[derive(Default)]
pub struct State {
    pub time: Time,
    pub action: usize,
    pub action_time: Time,
    /// Whether the pad has chosen the action, which then repeats.
    pub is_chosen: bool,
    pub is_alone: bool,
    /// Whether it turns by itself.
    pub is_turning: bool,
    pub yaw: Angle,
    pub tilt: Angle,
}

impl State {
    pub fn advance(&mut self, pad: &Pad, delta: Time, actions: &[Action]) {
        self.time += delta;
        self.action_time += delta;
        let ((right, down), ticks) = (pad.direction(), delta.ticks() as i32);
        self.tilt += Angle::from_raw(down * ticks / 5);
        self.yaw += Angle::from_raw(-right * ticks / 5);
        self.is_turning &= right == 0;
        if self.is_turning {
            self.yaw += Angle::turns(Fixed::ratio(ticks, TURN.ticks() as i32));
        }
        self.is_alone ^= pad.pressed(Buttons::CROSS);

        let Some(playing) = actions.get(self.action) else { return };
        self.is_chosen |= pad.pressed(Buttons::L1 | Buttons::R1);
        let is_due = !self.is_chosen && self.action_time >= playing.duration().max(STAY);
        let due = self.action + usize::from(is_due);
        let next = ui::step(due, actions.len(), pad, Buttons::L1, Buttons::R1);
        if mem::replace(&mut self.action, next) != next {
            self.action_time = Time::ZERO;
        }
    }
}
