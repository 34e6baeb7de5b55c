//! The music that plays under every scene, and the menu's sounds.

use clutch::sound::{Sample, Song};
use clutch::{Console, Error, Sound};

use crate::assets;

pub struct Sounds {
    pub theme: Song,
    tick: Sample,
    choose: Sample,
}

impl Sounds {
    /// Loads them, and starts the music.
    pub fn start(console: &mut Console) -> Result<Self, Error> {
        let (tick, choose) = (console.load(&assets::TICK)?, console.load(&assets::CHOOSE)?);
        let theme = console.load(&assets::THEME)?;
        Sound::new().play_music(&theme);
        Ok(Self { theme, tick, choose })
    }

    /// The cursor has moved to `row`. The lower the row, the lower the note.
    pub fn moved(&self, row: usize) {
        Sound::new().play(self.tick.semitones(-(row as i32)).dry());
    }

    pub fn chose(&self) {
        Sound::new().play(self.choose.dry());
    }
}
