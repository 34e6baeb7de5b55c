//! The console and the palette engine, and the fades that begin and end every scene.

use clutch::math::{Fixed, Vec2};
use clutch::{Console, Frame, Palettes, Time, Tween};

use crate::graphics::PALETTES;

pub const WIDTH: i32 = 320;
pub const HEIGHT: i32 = 240;
pub const MIDDLE: Vec2 = Vec2::int(WIDTH / 2, HEIGHT / 2);

const FADE_TIME: Time = Time::millis(500);
const FADE: Tween = Tween::once(FADE_TIME);

pub type Engine = Palettes<'static, PALETTES, { PALETTES * 16 }>;

pub struct Screen {
    pub console: Console,
    pub palettes: Engine,
    /// How long the scene has run.
    pub clock: Time,
    fades_out_at: Option<Time>,
}

impl Screen {
    pub fn new(console: Console) -> Self {
        Self { console, palettes: Engine::new(), clock: Time::ZERO, fades_out_at: None }
    }

    /// Starts a scene, which fades in.
    pub fn open(&mut self) {
        (self.clock, self.fades_out_at) = (Time::ZERO, None);
    }

    /// Fades the scene out after `delay`. Later calls change nothing.
    pub fn close(&mut self, delay: Time) {
        self.fades_out_at.get_or_insert(self.clock + delay);
    }

    /// Whether the scene has yet to fade out.
    pub fn is_open(&self) -> bool {
        self.fades_out_at.is_none_or(|start| self.clock < start + FADE_TIME)
    }

    /// Shows one frame, and moves the clock and the palettes on.
    pub fn show(&mut self, draw: impl FnOnce(&mut Frame)) {
        let fading_out =
            self.fades_out_at.map_or(Fixed::ZERO, |start| FADE.after(start).at(self.clock));
        let darkness = FADE.reversed().at(self.clock).max(fading_out);

        let mut frame = self.console.frame();
        draw(&mut frame);
        frame.fade(darkness);
        frame.present_after(|gpu| self.palettes.upload(gpu));

        // Before the next frame's hits, so that a flash shows from its very start.
        self.palettes.update(self.console.delta());
        self.clock += self.console.delta();
    }
}
