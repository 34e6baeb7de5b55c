//! How an effect is to be played.

use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};
use clutch_core::math::{Fixed, Rng};
use clutch_core::sound::TOP_PITCH;

use super::mixer::{self, FULL};
use super::Envelope;

/// A [`Sample`](super::Sample), and how to play it.
///
/// ```no_run
/// use clutch::math::{Fixed, Rng};
/// use clutch::sound::{Sample, Sound};
///
/// fn footstep(sound: Sound, step: &Sample, rng: &mut Rng) {
///     let (pitch, volume) = (Fixed::percent(8), Fixed::percent(25));
///     sound.play(step.varied(rng, pitch, volume).pan(Fixed::HALF).priority(10));
/// }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "it is silent until it is played"]
pub struct Cue<'a>(pub(super) Settings, PhantomData<&'a ()>);

/// It is four words, so that it is passed in registers.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Settings {
    pub address: u16,
    pub pitch: u16,
    pub volume: u16,
    pub pan: i16,
    pub own_pitch: u16,
    pub priority: u8,
    /// 1 if it is kept out of the reverb.
    pub dry: u8,
    pub envelope: u32,
}

/// `pitch` times `ratio`, within what a voice can do.
#[inline(always)]
pub(super) fn scaled(pitch: u16, ratio: Fixed) -> u16 {
    let ratio = mixer::within(ratio.raw(), 0, 32 * FULL as i32) as u32;
    ((u32::from(pitch) * ratio + FULL / 2) / FULL).clamp(1, TOP_PITCH.into()) as u16
}

#[inline(always)]
pub(super) fn pan(pan: Fixed) -> i16 {
    mixer::within(pan.raw(), -(FULL as i32), FULL as i32) as i16
}

impl Cue<'_> {
    /// The priority of an effect that is given none.
    pub const USUAL_PRIORITY: u8 = 128;

    #[inline(always)]
    pub(super) fn new(address: u32, pitch: u16) -> Self {
        let settings = Settings {
            address: (address / 8) as u16,
            pitch,
            volume: FULL as u16,
            pan: 0,
            own_pitch: pitch,
            priority: Self::USUAL_PRIORITY,
            dry: 0,
            envelope: Envelope::FLAT.bits(),
        };
        Self(settings, PhantomData)
    }

    /// Multiplies its volume by this, from 0 to 1.
    #[inline(always)]
    pub fn volume(self, volume: Fixed) -> Self {
        Self(
            Settings {
                volume: (u32::from(self.0.volume) * mixer::volume(volume) / FULL) as u16,
                ..self.0
            },
            PhantomData,
        )
    }

    /// Places it from -1 for the left to 1 for the right. The far side is turned down.
    #[inline(always)]
    pub fn pan(self, place: Fixed) -> Self {
        Self(Settings { pan: pan(place), ..self.0 }, PhantomData)
    }

    /// Multiplies its speed: 2 is an octave up. No sound goes past 176,400 samples a second.
    #[inline(always)]
    pub fn pitch(self, ratio: Fixed) -> Self {
        Self(Settings { pitch: scaled(self.0.pitch, ratio), ..self.0 }, PhantomData)
    }

    /// Moves it up or down the scale, by up to five octaves.
    #[inline]
    pub fn semitones(self, semitones: i32) -> Self {
        /// 2 to the power of each twelfth, times 16,384.
        const RATIOS: [u16; 12] =
            [16384, 17358, 18390, 19484, 20643, 21870, 23170, 24548, 26008, 27554, 29193, 30929];
        let steps = (semitones.clamp(-60, 60) + 60) as usize;
        let halves = (u32::from(self.0.pitch) * u32::from(RATIOS[steps % 12])) >> (18 - steps / 12);
        Self(
            Settings { pitch: halves.div_ceil(2).clamp(1, TOP_PITCH.into()) as u16, ..self.0 },
            PhantomData,
        )
    }

    /// Makes it a little different each time: its speed changes by up to the share `pitch` either
    /// way, and its volume falls by up to the share `volume`. The same seed gives the same sounds.
    #[inline]
    pub fn varied(self, rng: &mut Rng, pitch: Fixed, volume: Fixed) -> Self {
        let lean = rng.fixed() - Fixed::HALF;
        self.pitch(Fixed::ONE + (lean + lean).times(pitch))
            .volume(Fixed::ONE - rng.fixed().times(volume))
    }

    /// When voices run out, an effect takes the place of one whose priority is no higher.
    #[inline(always)]
    pub fn priority(self, priority: u8) -> Self {
        Self(Settings { priority, ..self.0 }, PhantomData)
    }

    /// Shapes its volume.
    #[inline(always)]
    pub fn envelope(self, envelope: Envelope) -> Self {
        Self(Settings { envelope: envelope.bits(), ..self.0 }, PhantomData)
    }

    /// Keeps it out of the reverb, as suits a menu's sounds.
    #[inline(always)]
    pub fn dry(self) -> Self {
        Self(Settings { dry: 1, ..self.0 }, PhantomData)
    }
}
