//! What can be done with music of any kind.

use clutch_core::math::Fixed;
use clutch_core::time::Time;

use super::fade::Fade;
use super::mixer::{self, MusicCommand, FULL, MIXER};
use super::{handler, voice, Sound};
use crate::disc::DiscError;

/// What can be the music: a [`Song`](super::Song), a [`Stream`](super::Stream) or a
/// [`Track`](super::Track).
pub trait Music {
    #[doc(hidden)]
    fn start(&self);
}

impl Sound {
    /// Plays `music` from its start, in place of any other. It returns at once.
    pub fn play_music(self, music: &(impl Music + ?Sized)) {
        music.start();
    }

    /// Stops the music, and leaves its voices to effects.
    pub fn stop_music(self) {
        MIXER.with(|mixer| mixer.stop_music());
    }

    /// Whether there is music that has not ended or been stopped. It may be paused.
    pub fn is_music_playing(self) -> bool {
        MIXER.with(|mixer| mixer.music.control.is_some())
    }

    /// Why music from the disc is silent, if it is for a fault. It goes on by itself once it can.
    pub fn music_error(self) -> Option<DiscError> {
        MIXER.with(|mixer| mixer.music.error)
    }

    /// Sets the volume of all music, now and to come. Fades are within it.
    pub fn set_music_volume(self, volume: Fixed) {
        MIXER.with(|mixer| {
            mixer.music_volume = mixer::volume(volume);
            mixer.command_music(MusicCommand::Refresh);
        });
    }

    /// Holds the music that is playing, and its fade.
    pub fn pause_music(self) {
        hold(true);
    }

    /// Lets it go on.
    pub fn resume_music(self) {
        hold(false);
    }

    /// Moves the volume of the music that is playing evenly to `volume`, over `time`.
    pub fn fade_music_to(self, volume: Fixed, time: Time) {
        fade(None, mixer::volume(volume), time, false);
    }

    /// Brings it up from silence over `time`. Call this straight after [`Self::play_music`].
    pub fn fade_music_in(self, time: Time) {
        fade(Some(0), FULL, time, false);
    }

    /// Fades it to silence over `time`, and then stops it.
    pub fn fade_music_out(self, time: Time) {
        fade(None, 0, time, true);
    }
}

fn hold(is_paused: bool) {
    MIXER.with(|mixer| {
        mixer.music.is_paused = is_paused && mixer.music.control.is_some();
        mixer.command_music(MusicCommand::Refresh);
    });
}

fn fade(from: Option<u32>, target: u32, time: Time, stops: bool) {
    handler::prepare();
    MIXER.with(|mixer| {
        mixer.music.fade = from.map_or(mixer.music.fade, Fade::steady);
        mixer.music.fade.begin(target, time, stops);
        mixer.command_music(MusicCommand::Refresh);
        voice::start_fades(mixer);
    });
}
