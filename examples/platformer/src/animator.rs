//! Plays the hero's actions, and fades each into the next.

use clutch::model::{Action, ModelError, Pose};
use clutch::{Time, Tween};

use crate::assets::{HERO_IDLE, HERO_JOINTS, HERO_JUMP, HERO_RUN};

const FADE: Tween = Tween::once(Time::millis(150));

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    Idle,
    Run,
    Jump,
}

impl Move {
    fn action(self) -> &'static Action<'static> {
        match self {
            Self::Idle => &HERO_IDLE,
            Self::Run => &HERO_RUN,
            Self::Jump => &HERO_JUMP,
        }
    }
}

/// The move that is playing and the one before it, each with the time since it began.
pub struct Animator {
    now: (Move, Time),
    before: (Move, Time),
}

impl Animator {
    pub fn new() -> Self {
        Self { now: (Move::Idle, Time::ZERO), before: (Move::Idle, Time::ZERO) }
    }

    pub fn update(&mut self, next: Move, delta: Time) {
        if next != self.now.0 {
            (self.before, self.now) = (self.now, (next, Time::ZERO));
        }
        self.before.1 += delta;
        self.now.1 += delta;
    }

    pub fn pose(&self, pose: &mut Pose<HERO_JOINTS>) -> Result<(), ModelError> {
        let ((from, from_time), (to, to_time)) = (self.before, self.now);
        pose.cross_fade((from.action(), from_time), (to.action(), to_time), FADE.at(to_time))
    }
}
