//! The fades that begin and end every scene.

use clutch::math::Fixed;
use clutch::{Time, Tween};

pub const FADE_TIME: Time = Time::millis(500);
const FADE: Tween = Tween::once(FADE_TIME);

pub struct Fade {
    /// How long the scene has run.
    pub clock: Time,
    out_at: Option<Time>,
}

impl Fade {
    /// The start of a scene, which fades in.
    pub const IN: Self = Self { clock: Time::ZERO, out_at: None };

    /// Fades the scene out after `delay`. Later calls change nothing.
    pub fn out_after(&mut self, delay: Time) {
        self.out_at.get_or_insert(self.clock + delay);
    }

    /// Whether the scene has been told to fade out.
    pub fn is_ending(&self) -> bool {
        self.out_at.is_some()
    }

    /// Whether the scene has faded out.
    pub fn is_over(&self) -> bool {
        self.out_at.is_some_and(|start| self.clock >= start + FADE_TIME)
    }

    pub fn darkness(&self) -> Fixed {
        let out = self.out_at.map_or(Fixed::ZERO, |start| FADE.after(start).at(self.clock));
        FADE.reversed().at(self.clock).max(out)
    }
}
