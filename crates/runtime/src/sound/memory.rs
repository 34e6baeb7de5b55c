//! Sound RAM: who has it, and writing to it.

use clutch_core::sound::adpcm::TERMINATOR;
use clutch_core::sound::{Region, SoundRam, GRANULE_BYTES, RAM_BYTES, VOICES};

use super::mixer::{MIXER, PARKING};
use crate::hw::{spu, timer};
use crate::level::SoundMemory;
use crate::system::shared::{masked, Shared};
use crate::system::statics;
use crate::{Error, Release, Vram};

pub const IS_FULL: Error = Error::Other("sound RAM is full");
/// With no reverb, the unit still reads the top of sound RAM.
pub const NO_REVERB: u32 = (RAM_BYTES - GRANULE_BYTES) as u32;
/// The handler waits while a piece is written, so one is short: about a third of a millisecond.
const PIECE_CELLS: usize = 512;

/// It is `None` until the processor has been turned on.
static RAM: Shared<Option<SoundRam>> = Shared::new(None);

/// Turns the processor on, unless it is on.
#[inline]
pub fn prepare() {
    with(|_| ());
}

#[inline(always)]
pub fn with<R>(work: impl FnOnce(&mut SoundRam) -> R) -> R {
    RAM.with(|ram| work(ram.get_or_insert_with(turn_on)))
}

#[cold]
#[inline(never)]
fn turn_on() -> SoundRam {
    if statics::is_guest() {
        timer::start_scanlines();
    }
    spu::silence();
    spu::enable();
    for pair in
        [spu::REVERB_VOLUME, spu::CD_VOLUME, spu::EXTERNAL_VOLUME, spu::MODULATED, spu::NOISY]
    {
        pair.write(0, 0);
    }
    spu::REVERB_ADDRESS.write((NO_REVERB / 8) as u16);
    write_terminator(PARKING);
    MIXER.with(|mixer| {
        mixer.cut(u32::MAX >> (32 - VOICES));
        mixer.set_dry(0);
    });
    spu::MAIN_VOLUME.write(spu::FULL_VOLUME, spu::FULL_VOLUME);
    SoundRam::new()
}

/// Writes a granule at `address` at which a voice falls silent and stays.
pub fn write_terminator(address: u32) {
    static GRANULE: [[u32; 4]; 4] = bytemuck::must_cast([TERMINATOR; 4]);
    spu::write(address, bytemuck::must_cast_slice(&GRANULE));
}

pub fn free_bytes() -> usize {
    with(|ram| ram.free_bytes())
}

/// A region of sound RAM that holds sounds.
#[derive(Debug)]
pub struct Bank(pub(super) Region);

impl SoundMemory for Bank {
    #[inline(never)]
    fn allocate(bytes: usize) -> Result<Self, Error> {
        with(|ram| ram.allocate(bytes)).map(Self).ok_or(IS_FULL)
    }

    /// Writes whole granules, from byte `offset`.
    #[inline(never)]
    fn write(&mut self, offset: usize, cells: &[u16]) {
        for (piece, at) in cells.chunks(PIECE_CELLS).zip((offset..).step_by(2 * PIECE_CELLS)) {
            masked(|_| spu::write(self.0.start + at as u32, piece));
        }
    }
}

impl Bank {
    /// A bank that holds `words`, which are whole granules.
    #[inline(never)]
    pub(super) fn holding(words: &[u32]) -> Result<Self, Error> {
        let mut bank = Self::allocate(size_of_val(words))?;
        bank.write(0, bytemuck::must_cast_slice(words));
        Ok(bank)
    }

    /// Its `bytes` from `offset`, which are not to be freed by themselves.
    pub(super) fn part(&self, offset: usize, bytes: usize) -> Self {
        Self(Region { start: self.0.start + offset as u32, bytes: bytes as u32 })
    }

    /// Stops whatever is playing from it, and gives it back.
    #[inline(never)]
    pub(super) fn free(self) {
        MIXER.with(|mixer| mixer.vacate(self.0));
        with(|ram| ram.free(self.0));
    }
}

impl Release for Bank {
    fn release(self, _: &mut Vram) {
        self.free();
    }
}
