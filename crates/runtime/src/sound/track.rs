//! CD audio.

use super::mixer::{input_volume, Mixer, MusicCommand, MIXER};
use super::Music;
use crate::disc::music::{add_tenant, Deck, Drive, Queue, Tenant, Turn};
use crate::hw::cdrom::Controller;
use crate::hw::spu;
use crate::system::shared::Shared;

static DECK: Shared<Deck> = Shared::new(Deck::NEW);

/// An audio track of the disc. It needs no loading, no sound RAM and no voices, but the drive cannot
/// both play and read: it pauses for any read, and goes on afterwards.
///
/// ```no_run
/// use clutch::sound::{Sound, Track};
///
/// Sound::new().play_music(&Track::new(2).once());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track {
    number: u8,
    loops: bool,
}

impl Track {
    /// The track of this number, which starts again whenever it ends.
    ///
    /// # Panics
    ///
    /// Unless it is from 2 to 99. The first track holds the game.
    pub const fn new(number: u8) -> Self {
        assert!(2 <= number && number <= 99, "audio tracks are numbered from 2 to 99");
        Self { number, loops: true }
    }

    /// The same track, to be played only once.
    pub const fn once(self) -> Self {
        Self { loops: false, ..self }
    }
}

impl Music for Track {
    fn start(&self) {
        MIXER.with(|mixer| {
            mixer.begin_music(control_on_interrupt, 0, 0);
            DECK.with(|deck| deck.play(self.number, self.loops));
            control_on_interrupt(mixer, MusicCommand::Refresh);
        });
        add_tenant(Tenant::Track, run_on_interrupt);
    }
}

#[inline(never)]
fn control_on_interrupt(mixer: &mut Mixer, command: MusicCommand) {
    let gain = if command == MusicCommand::Stop { 0 } else { mixer.music_gain() };
    let volume = input_volume(gain);
    spu::CD_VOLUME.write(volume, volume);
    DECK.with(|deck| match command {
        MusicCommand::Refresh => deck.is_paused = mixer.music.is_paused,
        MusicCommand::Stop => deck.stop(),
    });
}

fn run_on_interrupt(drive: &mut Drive<Controller>, queue: &mut Queue, milliseconds: u32) -> Turn {
    let (was_music, is_music, has_drive, error) = DECK.with(|deck| {
        let (was_music, had_drive) = (deck.has_track(), deck.has_drive());
        deck.run(drive, queue, milliseconds);
        if deck.has_drive() && !had_drive {
            drive.link.set_stereo();
        }
        (was_music, deck.has_track(), deck.has_drive(), deck.error)
    });
    if was_music {
        MIXER.with(|mixer| {
            mixer.music.error = error;
            if !is_music {
                mixer.stop_music();
            }
        });
    }
    match (has_drive, is_music) {
        (true, _) => Turn::Taken,
        (false, true) => Turn::Passed,
        (false, false) => Turn::Left,
    }
}
