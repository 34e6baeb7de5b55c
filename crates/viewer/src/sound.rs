//! Plays a sound or a piece of music.

use clutch::sound::{Module, Recording, Sound, Wave};
use clutch::{Asset, Buttons, Console, Error, Frame, Release, Rgb, Time};

use crate::{ui, Layout, Shell, Subject};

/// The bars of a recording's outline.
pub const BARS: usize = 96;
const MIDDLE: i32 = 120;
const PLAYED: Rgb = ui::GOLD;

/// An asset that can be heard.
pub trait Audible: Asset<Loaded: Release> {
    /// Plays it from its start.
    fn play(loaded: &Self::Loaded, sound: Sound);
}

impl Audible for Wave<'_> {
    fn play(loaded: &Self::Loaded, sound: Sound) {
        sound.stop_effects();
        sound.play(loaded);
    }
}

impl Audible for Module {
    fn play(loaded: &Self::Loaded, sound: Sound) {
        sound.play_music(loaded);
    }
}

impl Audible for Recording {
    fn play(loaded: &Self::Loaded, sound: Sound) {
        sound.play_music(loaded);
    }
}

/// A sound, a module or a stream.
pub struct Listening<A> {
    /// What is played.
    pub asset: A,
    /// The name of its file.
    pub name: &'static str,
    /// See [`Subject::summary`].
    pub summary: &'static str,
    /// The height of each bar: a recording's peaks, or one for each position of a module.
    pub bars: &'static [u8],
    /// A recording's length, and where its loop starts, in milliseconds.
    pub millis: (u32, Option<u32>),
}

impl<A: Audible> Subject for Listening<A> {
    fn summary(&self) -> &str {
        self.summary
    }

    fn show(&self, console: &mut Console, shell: &mut dyn Shell) -> Result<(), Error> {
        let (loaded, sound) = (console.load(&self.asset)?, Sound::new());
        let (mut time, mut is_paused, mut is_started) = (Time::ZERO, false, false);
        while let Some(pad) = shell.next_frame(console) {
            // It waits for the first frame, so that a recording from "clutch: ready" has its start.
            if pad.pressed(Buttons::CROSS) || !is_started && console.stats().frames > 1 {
                A::play(&loaded, sound);
                (time, is_paused, is_started) = (Time::ZERO, false, true);
            } else if pad.pressed(Buttons::START) {
                is_paused = !is_paused;
                (if is_paused { Sound::pause } else { Sound::resume })(sound);
            } else if !is_paused {
                time += console.delta();
            }
            let (beat, count) = (sound.beat(), self.bars.len());
            let place = beat.map_or_else(|| self.bar_at(time), |beat| beat.position.into());
            let next = ui::step(place, count, &pad, Buttons::LEFT, Buttons::RIGHT);
            if beat.is_some() && next != place {
                sound.jump_to(next);
            }
            let mut frame = console.frame();
            self.draw_bars(&mut frame, place);
            if shell.layout() != Layout::Bare {
                let (at, seconds) = ((ui::WIDTH / 2, 196), time.as_millis() / 1000);
                match beat {
                    Some(it) => ui::centered(
                        &mut frame,
                        at,
                        ui::WHITE,
                        format_args!("position {:<3} row {:<3}", it.position, it.row),
                    ),
                    None => ui::centered(
                        &mut frame,
                        at,
                        ui::WHITE,
                        format_args!("{}:{:02}", seconds / 60, seconds % 60),
                    ),
                }
                ui::caption(&mut frame, self.name, "X again  START pause");
            }
            shell.draw(&mut frame);
        }
        console.free(loaded);
        Ok(())
    }
}

impl<A> Listening<A> {
    /// The bar that a recording has reached after `time`, or the one past the last.
    fn bar_at(&self, time: Time) -> usize {
        let ((length, loop_start), now) = (self.millis, time.as_millis());
        let now = match loop_start {
            Some(start) if now >= length => start + (now - start) % (length - start).max(1),
            _ => now.min(length),
        };
        now as usize * self.bars.len() / length.max(1) as usize
    }

    fn draw_bars(&self, frame: &mut Frame, place: usize) {
        let step = ((ui::RIGHT - ui::LEFT) / self.bars.len() as i32).min(12);
        let left = (ui::WIDTH - step * self.bars.len() as i32) / 2;
        for (at, &height) in self.bars.iter().enumerate() {
            let color = [PLAYED, ui::WHITE, ui::GREY][(at.cmp(&place) as i32 + 1) as usize];
            let height = i32::from(height);
            frame.rect(
                (left + step * at as i32, MIDDLE - height),
                ((step - 1).max(1), 2 * height + 1),
                color,
            );
        }
    }
}
