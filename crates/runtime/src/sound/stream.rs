//! A long recording, played from the disc.

use clutch_core::iso::SECTOR_BYTES;
use clutch_core::sound::stream::{HALF_BYTES, RING_BYTES, RING_SECTORS};
use clutch_core::time::Time;

use super::feed::{Feeder, Ring, Tape};
use super::memory::{self, Bank};
use super::mixer::{voice_volume, Mixer, MusicCommand, MIXER, NEW_SCANLINES};
use super::{Envelope, Music};
use crate::disc::music::{add_tenant, share, Drive, Queue, RawSector, Tenant, Turn};
use crate::disc::{Disc, DiscError};
use crate::hw::cdrom::Controller;
use crate::hw::{spu, timer};
use crate::level::SoundMemory;
use crate::system::shared::Shared;
use crate::system::statics::uncleared;
use crate::{Asset, Error, Gpu, Release, Vram};

/// Where each side's ring starts, and the voice that plays it.
const SIDES: [(u32, usize); 2] = [(0, 0), (RING_BYTES as u32 / 2, 1)];
const FADE_IN: Envelope = Envelope::FLAT.attack(Time::millis(30));

/// The ring that all streams share, and how many are loaded.
static RING: Shared<Option<(Bank, u32)>> = Shared::new(None);
/// The last stream that was started, and whether it is still the music.
static FEEDER: Shared<Option<(Feeder<Voices>, bool)>> = Shared::new(None);

/// A recording on the disc. A manifest's `[[music]]` makes one, and loading it gives a [`Stream`].
#[derive(Clone, Copy, Debug)]
pub struct Recording {
    path: &'static str,
    tape: Tape,
    pitch: u16,
}

impl Recording {
    #[doc(hidden)]
    pub const fn on_disc(
        path: &'static str,
        sectors: u32,
        checksum: u32,
        loop_start: Option<u32>,
        pitch: u16,
    ) -> Self {
        Self { path, tape: Tape { first: 0, sectors, checksum, loop_start }, pitch }
    }
}

impl Asset for Recording {
    type Loaded = Stream;

    /// Finds the file, which waits for the drive.
    fn load(&self, _: &mut Gpu, _: &mut Vram) -> Result<Stream, Error> {
        let file = Disc::new().find(self.path)?;
        if file.size() != self.tape.sectors as usize * SECTOR_BYTES {
            return Err(DiscError::OtherBuild.at(self.path.as_bytes()).into());
        }
        let (bank, users) = match RING.with(Option::take) {
            Some(ring) => ring,
            None => (Bank::allocate(RING_BYTES)?, 0),
        };
        let (tape, ring) = (Tape { first: file.extent().sector, ..self.tape }, bank.0.start);
        RING.with(|ring| *ring = Some((bank, users + 1)));
        Ok(Stream { tape, pitch: self.pitch, ring })
    }
}

/// A recording that has been found on the disc. It plays on two voices, and goes on while files are
/// read. All that are loaded share 128 KiB of sound RAM. Freeing it stops it.
#[derive(Debug)]
pub struct Stream {
    tape: Tape,
    pitch: u16,
    ring: u32,
}

impl Release for Stream {
    fn release(self, _: &mut Vram) {
        let is_its = |(feeder, is_music): &(Feeder<_>, bool)| {
            *is_music && feeder.tape().first == self.tape.first
        };
        if FEEDER.with(|feeder| feeder.as_ref().is_some_and(is_its)) {
            MIXER.with(|mixer| mixer.stop_music());
        }
        match RING.with(Option::take) {
            Some((bank, users @ 2..)) => RING.with(|ring| *ring = Some((bank, users - 1))),
            last => last.into_iter().for_each(|(bank, _)| bank.free()),
        }
    }
}

impl Music for Stream {
    fn start(&self) {
        MIXER.with(|mixer| {
            mixer.begin_music(control_on_interrupt, SIDES.len(), self.ring);
            FEEDER.with(|feeder| {
                let last = feeder.take().map(|(last, _)| last.into_sector());
                let Some(sector) = last.or_else(|| uncleared!(RawSector)) else { unreachable!() };
                let voices = Voices { ring: self.ring, pitch: self.pitch, started: None };
                *feeder = Some((Feeder::new(voices, self.tape, sector), true));
            });
            control_on_interrupt(mixer, MusicCommand::Refresh);
        });
        add_tenant(Tenant::Stream, run_on_interrupt);
    }
}

#[inline(never)]
fn control_on_interrupt(mixer: &mut Mixer, command: MusicCommand) {
    FEEDER.with(|feeder| {
        let Some((feeder, is_music)) = feeder else { return };
        if command == MusicCommand::Stop {
            *is_music = false;
            return mixer.keys.off(mixer.music_voices());
        }
        let volume = voice_volume(mixer.music_gain());
        let pitch = if mixer.music.is_paused { 0 } else { feeder.ring.pitch };
        let [left, right] = [spu::Voice::number(0), spu::Voice::number(1)];
        left.set_pitch(pitch);
        right.set_pitch(pitch);
        left.set_volume(volume, 0);
        right.set_volume(0, volume);
    });
}

fn run_on_interrupt(drive: &mut Drive<Controller>, queue: &mut Queue, milliseconds: u32) -> Turn {
    let outcome = FEEDER.with(|feeder| {
        let (feeder, _) = feeder.as_mut().filter(|(_, is_music)| *is_music)?;
        let goes_on = feeder.follow(milliseconds);
        Some((goes_on, share(drive, queue, feeder, milliseconds), feeder.error))
    });
    let Some((goes_on, has_run, error)) = outcome else { return Turn::Left };
    MIXER.with(|mixer| {
        mixer.music.error = error;
        if !goes_on {
            mixer.stop_music();
        }
    });
    if has_run {
        Turn::Taken
    } else {
        Turn::Passed
    }
}

struct Voices {
    ring: u32,
    pitch: u16,
    /// The scanline count at their key-on, until their envelopes have had time to rise.
    started: Option<u16>,
}

impl Voices {
    fn address(&self, side: u32, slot: u32) -> u32 {
        self.ring + side + slot % RING_SECTORS * HALF_BYTES as u32
    }
}

impl Ring for Voices {
    fn write(&mut self, slot: u32, sector: &[u32]) {
        for ((side, _), half) in SIDES.into_iter().zip(sector.chunks(HALF_BYTES / 4)) {
            memory::write_terminator(self.address(side, slot + 1));
            spu::write(self.address(side, slot), bytemuck::must_cast_slice(half));
        }
    }

    fn set_trap(&mut self, slot: u32) {
        spu::set_trap(self.address(0, slot) + HALF_BYTES as u32 / 2);
    }

    fn trap_is_sprung(&mut self) -> bool {
        spu::trap_is_sprung()
    }

    fn start(&mut self, is_midway: bool) {
        for (side, number) in SIDES {
            let voice = spu::Voice::number(number);
            voice.start().write((self.address(side, 0) / 8) as u16);
            voice.set_envelope(if is_midway { FADE_IN } else { Envelope::FLAT }.bits());
        }
        self.started = Some(timer::scanlines());
        MIXER.with(|mixer| mixer.keys.on(mixer.music_voices(), timer::scanlines()));
    }

    fn has_stopped(&mut self) -> bool {
        self.started =
            self.started.filter(|&then| timer::scanlines().wrapping_sub(then) < NEW_SCANLINES);
        let is_silent = |(_, number): (u32, usize)| spu::Voice::number(number).is_silent();
        let has_stopped = self.started.is_none() && SIDES.into_iter().any(is_silent);
        if has_stopped {
            // The other may have slipped past its own block.
            MIXER.with(|mixer| mixer.keys.off(mixer.music_voices()));
        }
        has_stopped
    }
}
