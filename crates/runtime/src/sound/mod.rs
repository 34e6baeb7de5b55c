//! Sound effects and music.
//!
//! ```no_run
//! use clutch::math::Fixed;
//! use clutch::sound::{Module, Sound, Wave};
//! use clutch::{Console, Error};
//!
//! fn start(console: &mut Console, jump: &Wave, theme: &Module) -> Result<(), Error> {
//!     let (jump, theme) = (console.load(jump)?, console.load(theme)?);
//!     let sound = Sound::new();
//!     sound.play_music(&theme);
//!     sound.play(jump.pan(Fixed::percent(-50)));
//!     Ok(())
//! }
//! ```

mod clock;
mod cue;
mod envelope;
mod fade;
pub(crate) mod feed;
mod handler;
mod keys;
mod memory;
mod mixer;
mod music;
mod player;
mod reverb;
mod song;
mod stream;
mod track;
mod voice;
mod wave;

use clutch_core::math::Fixed;
#[doc(hidden)]
pub use clutch_core::sound::Words;
pub use clutch_core::sound::{adpcm, VOICES};
pub use cue::Cue;
pub use envelope::Envelope;
#[doc(hidden)]
pub use memory::Bank;
use mixer::MIXER;
pub use music::Music;
pub use player::Beat;
pub use reverb::Reverb;
pub use song::{Module, Song};
pub use stream::{Recording, Stream};
pub use track::Track;
pub use voice::Voice;
pub use wave::{Sample, Wave};

use crate::hw::spu;
use crate::system::interrupt;
use crate::system::shared::masked;

/// The sound processor. All handles are alike, and each works while a frame is open.
///
/// A volume goes from 0 to 1, at which a sound is as loud as its file. Sounds that add up to more
/// than the loudest sample are clipped.
///
/// ```no_run
/// use clutch::math::Fixed;
/// use clutch::sound::Sample;
/// use clutch::Sound;
///
/// fn open_pause_menu(click: &Sample) {
///     let sound = Sound::new();
///     sound.pause(); // This holds only what is playing already.
///     sound.play(click.volume(Fixed::HALF));
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sound(());

impl Default for Sound {
    fn default() -> Self {
        Self::new()
    }
}

impl Sound {
    /// A handle. The first turns the sound processor on.
    pub fn new() -> Self {
        memory::prepare();
        Self(())
    }

    /// Starts an effect: a [`Sample`], or a [`Cue`] made of one.
    ///
    /// If no voice is free, it takes that of the oldest effect with the lowest priority. If all have
    /// a higher priority than its own, it is not played.
    #[inline(always)]
    pub fn play<'a>(self, cue: impl Into<Cue<'a>>) -> Voice {
        let settings = cue.into().0;
        let [first, second, third, fourth]: [u32; 4] = bytemuck::must_cast(settings);
        match settings.dry {
            0 => voice::start(first, second, third, fourth),
            _ => voice::start_slowly(&{ settings }),
        }
    }

    /// Stops every effect at once.
    pub fn stop_effects(self) {
        MIXER.with(|mixer| mixer.cut(mixer.effect_voices()));
    }

    /// Sets the volume of all effects, those that are playing included.
    pub fn set_effects_volume(self, volume: Fixed) {
        MIXER.with(|mixer| {
            mixer.effects_volume = mixer::volume(volume);
            mixer.refresh_effects();
        });
    }

    /// Holds the music, and the effects that are playing. Those started later are heard, so that a
    /// pause menu can have its own.
    pub fn pause(self) {
        self.pause_music();
        self.hold_effects(true);
    }

    /// Lets the music and all effects go on.
    pub fn resume(self) {
        self.resume_music();
        self.hold_effects(false);
    }

    fn hold_effects(self, is_paused: bool) {
        MIXER.with(|mixer| {
            mixer.effects.iter_mut().for_each(|effect| effect.is_paused = is_paused);
            mixer.refresh_effects();
        });
    }

    /// Plays modules and fades in a game that has no [`Console`](crate::Console), and so none of
    /// Clutch's interrupts. Call it at least once a frame. Other games need not.
    pub fn poll(self) {
        interrupt::poll();
        masked(|masked| handler::on_interrupt(masked, 0));
    }

    /// The bytes of sound RAM that nothing holds.
    pub fn free_bytes(self) -> usize {
        memory::free_bytes()
    }

    /// Reads sound RAM from byte `address`, to check the hardware. The length is a multiple of 16
    /// words. At 2048 and 3072 are the last 512 samples of voices 1 and 3.
    pub fn read_ram(self, address: u32, words: &mut [u32]) {
        assert!(words.len() % 16 == 0, "sound RAM is read 16 words at a time");
        for (piece, address) in words.chunks_mut(256).zip((address..).step_by(1024)) {
            masked(|_| spu::read(address, piece));
        }
    }
}
