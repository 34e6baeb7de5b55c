//! A sound effect, before and after it is loaded.

use clutch_core::math::{Fixed, Rng};
use clutch_core::sound::adpcm::{END, FLAGS};
use clutch_core::sound::{GRANULE_BYTES, OUTPUT_RATE, UNIT_PITCH};

use super::memory::Bank;
use super::{Cue, Envelope};
use crate::{Asset, Error, Gpu, Release, Vram};

/// The data of a sound effect. A manifest's `[[sound]]` makes one, and loading it gives a [`Sample`].
#[derive(Clone, Copy, Debug)]
pub struct Wave<'a> {
    blocks: &'a [u32],
    pitch: u16,
}

impl<'a> Wave<'a> {
    /// A sound that the game has made, of `rate` samples a second. It is [`adpcm`](super::adpcm)
    /// blocks, of which one has the flag that ends it.
    ///
    /// # Panics
    ///
    /// Unless the blocks are a multiple of four, one of them ends it, and the rate is below 176,400.
    pub const fn new(blocks: &'a [u32], rate: u32) -> Self {
        assert!(blocks.len() % (GRANULE_BYTES / 4) == 0, "a sound's blocks come in fours");
        assert!(rate < 4 * OUTPUT_RATE, "a sound's rate must be below 176,400");
        // The end is mostly in the last block.
        let mut rest = blocks.len();
        while rest > 0 && blocks[rest - 4].to_le_bytes()[FLAGS] & END == 0 {
            rest -= 4;
        }
        assert!(rest > 0, "no block of the sound has the flag that ends it");
        Self { blocks, pitch: ((rate * UNIT_PITCH as u32 + OUTPUT_RATE / 2) / OUTPUT_RATE) as u16 }
    }

    #[doc(hidden)]
    pub const fn embedded(blocks: &'a [u32], pitch: u16) -> Self {
        Self { blocks, pitch }
    }
}

impl Asset for Wave<'_> {
    type Loaded = Sample;

    #[inline]
    fn load(&self, _: &mut Gpu, _: &mut Vram) -> Result<Sample, Error> {
        Ok(Sample { bank: Bank::holding(self.blocks)?, pitch: self.pitch })
    }
}

/// A sound effect in sound RAM. Freeing it stops any voice that plays it.
///
/// [`Sound::play`](super::Sound::play) takes it as it is, or the [`Cue`] that any of its methods makes.
#[derive(Debug)]
pub struct Sample {
    bank: Bank,
    pub(super) pitch: u16,
}

impl Release for Sample {
    #[inline]
    fn release(self, _: &mut Vram) {
        self.bank.free();
    }
}

impl Bank {
    #[doc(hidden)]
    pub fn sample(&self, offset: usize, bytes: usize, pitch: u16) -> Sample {
        Sample { bank: self.part(offset, bytes), pitch }
    }
}

impl Sample {
    /// Where in sound RAM it starts, in bytes.
    #[inline(always)]
    pub fn address(&self) -> u32 {
        self.bank.0.start
    }

    /// See [`Cue::volume`].
    #[inline(always)]
    pub fn volume(&self, volume: Fixed) -> Cue<'_> {
        Cue::from(self).volume(volume)
    }

    /// See [`Cue::pan`].
    #[inline(always)]
    pub fn pan(&self, pan: Fixed) -> Cue<'_> {
        Cue::from(self).pan(pan)
    }

    /// See [`Cue::pitch`].
    #[inline(always)]
    pub fn pitch(&self, ratio: Fixed) -> Cue<'_> {
        Cue::from(self).pitch(ratio)
    }

    /// See [`Cue::semitones`].
    #[inline(always)]
    pub fn semitones(&self, semitones: i32) -> Cue<'_> {
        Cue::from(self).semitones(semitones)
    }

    /// See [`Cue::varied`].
    #[inline(always)]
    pub fn varied(&self, rng: &mut Rng, pitch: Fixed, volume: Fixed) -> Cue<'_> {
        Cue::from(self).varied(rng, pitch, volume)
    }

    /// See [`Cue::priority`].
    #[inline(always)]
    pub fn priority(&self, priority: u8) -> Cue<'_> {
        Cue::from(self).priority(priority)
    }

    /// See [`Cue::envelope`].
    #[inline(always)]
    pub fn envelope(&self, envelope: Envelope) -> Cue<'_> {
        Cue::from(self).envelope(envelope)
    }

    /// See [`Cue::dry`].
    #[inline(always)]
    pub fn dry(&self) -> Cue<'_> {
        Cue::from(self).dry()
    }
}

impl<'a> From<&'a Sample> for Cue<'a> {
    #[inline(always)]
    fn from(sample: &'a Sample) -> Self {
        Self::new(sample.address(), sample.pitch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sounds_end_may_be_in_any_block() {
        let mut words = [0; 16];
        words[4] = u32::from(END) << 8;
        assert_eq!(Wave::new(&words, 22_050).pitch, UNIT_PITCH / 2);
    }

    #[test]
    #[should_panic = "the flag that ends it"]
    fn a_sound_must_have_an_end() {
        Wave::new(&[0; 16], 22_050);
    }
}
