//! The music that plays under every scene, and the menu's sounds.

use clutch::sound::{Sample, Song};
use clutch::{Console, Error, Sound};

use crate::assets;

pub struct Sounds {
    pub theme: Song,
    tick: Sample,
}

impl Sounds {
    /// Loads them, and starts the music.
    pub fn start(console: &mut Console) -> Result<Self, Error> {
        let tick = console.load(&assets::TICK)?;
        let theme = console.load(&assets::THEME)?;
        Sound::new().play_music(&theme);
        Ok(Self { theme, tick })
    }

    /// The cursor has moved to `row`. The lower the row, the lower the note.
    pub fn moved(&self, row: usize) {
        Sound::new().play(self.tick.semitones(-(row as i32)).dry());
    }

    /// An octave down, the same sound is twice as long.
    pub fn chose(&self) {
        Sound::new().play(self.tick.semitones(-12).dry());
    }
}
