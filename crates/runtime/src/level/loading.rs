//! A level on its way from the disc.

use core::cell::Cell;

use super::manifest::{OnDisc, SoundMemory};
use super::parts::Parts;
use super::places;
use super::unpack::Unpacker;
use crate::disc::{DiscError, Progress};
use crate::{Console, Error, Frame, Gpu, Release, Vram};

/// The longest that a sector takes to unpack and upload, with the drive's interrupts meanwhile.
const SECTOR_SCANLINES: u32 = 88;

/// A level that loads while the game draws. It holds the level's VRAM from the start, so end it
/// with [`Self::finish`], or cancel it with [`Console::free`].
#[must_use = "it holds VRAM until it is finished or freed"]
pub struct Loading<'a, L: OnDisc<'a>> {
    places: L::Places,
    sound: L::Sound,
    unpacker: Unpacker<'a>,
}

impl<'a, L: OnDisc<'a>> Loading<'a, L> {
    /// Finds the level room in VRAM, and starts to read it. What stays in RAM, such as meshes, goes
    /// in `ram`.
    pub fn start(vram: &mut Vram, ram: &'a mut [u32]) -> Result<Self, Error> {
        if ram.len() < L::PLAN.ram_words {
            return Err(DiscError::BufferTooSmall.at(L::PLAN.path.as_bytes()).into());
        }
        // The drive seeks while the room is found.
        let unpacker = Unpacker::start(L::PLAN, ram);
        let sound = L::Sound::allocate(L::PLAN.sound_bytes)?;
        let mut loading = Self { places: Default::default(), sound, unpacker };
        match places::allocate(L::PLAN.blocks, loading.places.as_mut(), vram) {
            Ok(()) => Ok(loading),
            Err(error) => {
                loading.release(vram);
                Err(error.into())
            }
        }
    }

    /// Presents `frame`, and loads in the time that is left of it.
    pub fn present(&mut self, frame: Frame) {
        self.present_after(frame, |_| {});
    }

    /// As [`Self::present`], with `between` as for [`Frame::present_after`].
    pub fn present_after(&mut self, frame: Frame, between: impl FnOnce(&mut Gpu)) {
        let deadline = frame.deadline();
        frame.present_after(|gpu| {
            between(gpu);
            // One sector is taken whatever the time, so that the busiest game's loading ends.
            while self.step(gpu) && deadline.allows(SECTOR_SCANLINES) {}
        });
    }

    /// Loads one sector if it has arrived, and says whether it had. This is for a game with a frame
    /// loop of its own, to call until it says no.
    pub fn step(&mut self, gpu: &mut Gpu) -> bool {
        let sound = &mut |offset, cells: &[u16]| self.sound.write(offset, cells);
        self.unpacker.step(self.places.as_mut(), sound, gpu)
    }

    /// Whether it has ended, well or badly, so that [`Self::finish`] will not wait.
    pub fn is_done(&self) -> bool {
        self.unpacker.is_done()
    }

    /// Why it has failed, if it has. [`Self::finish`] would return this.
    pub fn error(&self) -> Option<Error> {
        self.unpacker.failure
    }

    /// Starts a load that has failed again, in the same memory. It does nothing to any other, so a
    /// game can call it in each frame until the player has closed the lid.
    pub fn retry(&mut self) {
        if self.unpacker.failure.is_some() {
            self.unpacker.restart();
        }
    }

    /// How much of its file is in place.
    pub fn progress(&self) -> Progress {
        self.unpacker.progress()
    }

    /// Loads whatever is left, and returns the level. On failure its VRAM is free again.
    pub fn finish(mut self, console: &mut Console) -> Result<L, Error> {
        self.wait(console.gpu());
        self.into_level(console.vram())
    }

    /// As [`Self::finish`], for a game that has no [`Console`].
    pub fn finish_with(mut self, gpu: &mut Gpu, vram: &mut Vram) -> Result<L, Error> {
        self.wait(gpu);
        self.into_level(vram)
    }

    fn wait(&mut self, gpu: &mut Gpu) {
        while !self.is_done() {
            self.step(gpu);
        }
    }

    fn into_level(mut self, vram: &mut Vram) -> Result<L, Error> {
        if let Some(error) = self.unpacker.failure {
            self.release(vram);
            return Err(error);
        }
        let places = Cell::from_mut(self.places.as_mut()).as_slice_of_cells();
        Ok(L::assemble(Parts { places, ram: self.unpacker.ram }, self.sound))
    }
}

impl<'a, L: OnDisc<'a>> Release for Loading<'a, L> {
    fn release(mut self, vram: &mut Vram) {
        places::release(self.places.as_mut(), vram);
        self.sound.release(vram);
    }
}
