//! A tracker module, before and after it is loaded.

use super::clock::{Alarm, SOON};
use super::memory::Bank;
use super::mixer::{Mixer, MusicCommand, MIXER};
use super::{handler, Beat, Music, Sound};
use crate::hw::timer;
use crate::{Asset, Error, Gpu, Release, Vram};

/// A MOD, XM or S3M file, compiled. A manifest's `[[music]]` makes one, and loading it gives a [`Song`].
#[derive(Clone, Copy, Debug)]
pub struct Module {
    samples: &'static [u32],
    score: &'static [u32],
    voices: u8,
    positions: u16,
}

impl Module {
    #[doc(hidden)]
    pub const fn embedded(
        samples: &'static [u32],
        score: &'static [u32],
        voices: u8,
        positions: u16,
    ) -> Self {
        Self { samples, score, voices, positions }
    }
}

impl Asset for Module {
    type Loaded = Song;

    #[inline]
    fn load(&self, _: &mut Gpu, _: &mut Vram) -> Result<Song, Error> {
        let Self { samples, score, voices, positions } = *self;
        Ok(Song { bank: Bank::holding(samples)?, score, voices, positions })
    }
}

/// A module whose samples are in sound RAM. Freeing it stops it.
#[derive(Debug)]
pub struct Song {
    bank: Bank,
    score: &'static [u32],
    voices: u8,
    positions: u16,
}

impl Song {
    /// The voices that it keeps from effects while it plays.
    pub fn voices(&self) -> usize {
        self.voices.into()
    }

    /// The length of its order list.
    pub fn positions(&self) -> usize {
        self.positions.into()
    }
}

impl Release for Song {
    #[inline]
    fn release(self, _: &mut Vram) {
        self.bank.free();
    }
}

impl Bank {
    #[doc(hidden)]
    pub fn song(&self, offset: usize, bytes: usize, module: Module) -> Song {
        let Module { score, voices, positions, .. } = module;
        Song { bank: self.part(offset, bytes), score, voices, positions }
    }
}

impl Music for Song {
    fn start(&self) {
        handler::prepare();
        MIXER.with(|mixer| {
            mixer.begin_music(control_on_interrupt, self.voices(), self.bank.0.start);
            mixer.player.open(self.score, self.bank.0.start, self.voices(), self.positions());
            jump(mixer, 0);
        });
    }
}

impl Sound {
    /// Where the music has got to, if it is a module. It follows the sound, however late frames are.
    pub fn beat(self) -> Option<Beat> {
        MIXER.with(|mixer| mixer.player.is_open().then_some(mixer.player.beat))
    }

    /// Takes a module that is playing to `position` in its order list, at once. If that only marks
    /// a place to skip, it goes on to the next pattern.
    ///
    /// # Panics
    ///
    /// If its order list is not that long.
    pub fn jump_to(self, position: usize) {
        MIXER.with(|mixer| {
            if mixer.player.is_open() {
                mixer.keys.off(mixer.music_voices());
                jump(mixer, position);
            }
        });
    }
}

fn jump(mixer: &mut Mixer, position: usize) {
    mixer.player.seek(position);
    mixer.player.held = Some(SOON);
    control_on_interrupt(mixer, MusicCommand::Refresh);
}

#[inline(never)]
fn control_on_interrupt(mixer: &mut Mixer, command: MusicCommand) {
    if command == MusicCommand::Stop {
        mixer.clock.cancel(Alarm::Song);
        mixer.player.close();
        return mixer.keys.off(mixer.music_voices());
    }
    match (mixer.music.is_paused, mixer.player.held) {
        (true, None) => mixer.player.held = Some(mixer.clock.cancel(Alarm::Song)),
        (false, Some(left)) => {
            mixer.player.held = None;
            mixer.clock.set(Alarm::Song, tick_on_interrupt, left);
        }
        _ => {}
    }
    mixer.player.refresh(mixer.music_gain());
}

fn tick_on_interrupt(mixer: &mut Mixer) -> u32 {
    let Some((keys, wait)) = mixer.player.tick(&mixer.clock.second) else {
        mixer.stop_music();
        return 0;
    };
    if keys != 0 {
        mixer.keys.on(keys, timer::scanlines());
    }
    wait
}
