//! What every scene shares, and the work of each frame.

use clutch::{Console, Error, Frame, Pad, Port, Time};

use crate::fade::Fade;
use crate::feedback::Feedback;
use crate::graphics::{Engine, Graphics};
use crate::saving::Saving;

pub struct Game {
    pub console: Console,
    pub palettes: Engine,
    pub art: Graphics,
    pub feedback: Feedback,
    pub saving: Saving,
    pub fade: Fade,
}

impl Game {
    pub fn new(mut console: Console) -> Result<Self, Error> {
        let mut palettes = Engine::new();
        let art = Graphics::load(&mut console, &mut palettes)?;
        let feedback = Feedback::load(&mut console)?;
        let saving = Saving::new(console.card(Port::One));
        console.pads().lock_analog(Port::One);
        let mut game = Self { console, palettes, art, feedback, saving, fade: Fade::IN };
        game.apply_settings();
        Ok(game)
    }

    pub fn pad(&self) -> Pad {
        self.console.pads().get(Port::One)
    }

    pub fn apply_settings(&mut self) {
        let settings = self.saving.settings();
        self.feedback.apply(settings);
        self.palettes.set(self.art.sub_colors, 0, settings.paint.effect());
    }

    /// Shows one frame. `draw` is given the time for which the scene has run.
    pub fn show(&mut self, draw: impl FnOnce(&mut Frame, &Graphics, Time)) {
        self.show_by(draw, |frame, palettes| frame.present_after(|gpu| palettes.upload(gpu)));
    }

    /// As [`Self::show`], where `present` presents the frame and uploads the palettes.
    pub fn show_by(
        &mut self,
        draw: impl FnOnce(&mut Frame, &Graphics, Time),
        present: impl FnOnce(Frame, &mut Engine),
    ) {
        let mut frame = self.console.frame();
        draw(&mut frame, &self.art, self.fade.clock);
        frame.fade(self.fade.darkness());
        if let Some(notice) = self.saving.notice() {
            self.art.draw_notice(&mut frame, notice);
        }
        present(frame, &mut self.palettes);

        // This comes before the next frame's hits, so that a flash shows from its very start.
        let delta = self.console.delta();
        self.palettes.update(delta);
        self.fade.clock += delta;
        let settings = self.saving.settings();
        self.saving.update(delta);
        if self.saving.settings() != settings {
            self.apply_settings();
        }
    }
}
