//! Effects that are playing.

use clutch_core::hint::rarely;
use clutch_core::math::Fixed;
use clutch_core::sound::VOICES;
use clutch_core::time::Time;

use super::clock::Alarm;
use super::cue::{self, Settings};
use super::fade::{Fade, STEPS_A_SECOND};
use super::handler;
use super::mixer::{self, Mixer, MusicCommand, IN_TURN, MIXER};
use crate::hw::{spu, timer};

/// An effect that was started. Once that is over, or has lost its voice to another, its methods do
/// nothing. The default is such a one.
///
/// ```no_run
/// use clutch::math::Fixed;
/// use clutch::sound::{Sample, Sound};
/// use clutch::Time;
///
/// fn drive_past(sound: Sound, engine: &Sample) {
///     let voice = sound.play(engine);
///     voice.set_pitch(Fixed::percent(120));
///     voice.fade_out(Time::seconds(2));
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Voice {
    number: u32,
    serial: u32,
}

/// Starts an effect that is not dry, given the words of its [`Settings`].
#[inline(never)]
pub(super) fn start(first: u32, second: u32, third: u32, fourth: u32) -> Voice {
    let cue: Settings = bytemuck::must_cast([first, second, third, fourth]);
    // All that is unusual is outside, so that the usual path calls nothing and saves no registers.
    let mut unusual = None;
    let voice = MIXER.in_register().with(
        #[inline(always)]
        |mixer| {
            let (serial, dry, now) = (mixer.serial, mixer.dry, timer::rough_scanlines());
            let number = IN_TURN + !serial as usize % (VOICES - IN_TURN);
            if dry >> number & 1 != 0
                || !mixer.keys.is_settled(now)
                || !mixer.effects[number].has_died_away(number, now)
            {
                rarely();
                return Err(&*unusual.insert(cue));
            }
            let voice = begin(mixer, &cue, number, now);
            mixer.keys.on_alone(1 << number, now);
            Ok(voice)
        },
    );
    voice.unwrap_or_else(start_slowly)
}

/// Starts any effect, on the best voice that there is.
#[cold]
#[inline(never)]
pub(super) fn start_slowly(cue: &Settings) -> Voice {
    MIXER.in_register().with(|mixer| {
        let number = search(mixer, cue.priority, timer::scanlines());
        if number >= VOICES {
            return Voice::default();
        }
        if cue.dry != 0 || mixer.dry >> number & 1 != 0 {
            mixer.set_dry(mixer.dry & !(1 << number) | u32::from(cue.dry) << number);
        }
        let voice = begin(mixer, cue, number, timer::scanlines());
        mixer.keys.on(1 << number, timer::scanlines());
        voice
    })
}

/// Readies a voice for its key-on.
#[inline(always)]
fn begin(mixer: &mut Mixer, cue: &Settings, number: usize, now: u16) -> Voice {
    let (voice, serial) = (spu::Voice::number(number), mixer.serial.wrapping_add(1));
    voice.set_envelope(cue.envelope);
    voice.start().write(cue.address);
    voice.set_pitch(cue.pitch);
    let effect = &mut mixer.effects[number];
    (effect.serial, effect.started, effect.is_paused) = (serial, now, false);
    (effect.pan, effect.pitch, effect.own_pitch) = (cue.pan, cue.pitch, cue.own_pitch);
    effect.priority = cue.priority;
    effect.volume.set(cue.volume.into());
    mixer.serial = serial;
    let (left, right) = mixer::sides(cue.volume.into(), mixer.effects_volume, cue.pan);
    voice.set_volume(left, right);
    Voice { number: number as u32, serial }
}

/// The highest free voice, or else that of the oldest effect of the lowest priority, or else [`VOICES`].
#[inline(always)]
fn search(mixer: &Mixer, priority: u8, now: u16) -> usize {
    // One number ranks an effect: its priority, and then how lately it began.
    const AGES: u32 = 1 << 24;
    let (mut weakest, mut lowest_rank) = (VOICES, u32::from(priority) * AGES + (AGES - 1));
    for number in (mixer.music.voices..VOICES).rev() {
        let effect = &mixer.effects[number];
        if effect.has_died_away(number, now) || effect.serial == 0 {
            return number;
        }
        let rank =
            u32::from(effect.priority) * AGES + !mixer.serial.wrapping_sub(effect.serial) % AGES;
        if rank <= lowest_rank {
            (weakest, lowest_rank) = (number, rank);
        }
    }
    weakest
}

impl Voice {
    /// Does `work` if the effect is still playing.
    #[inline(never)]
    fn change(self, work: &mut dyn FnMut(&mut Mixer, usize)) -> bool {
        MIXER.with(|mixer| {
            let (number, effect) = (self.number as usize, &mut mixer.effects[self.number as usize]);
            let is_playing =
                effect.serial == self.serial && !effect.is_over(number, timer::scanlines());
            if is_playing {
                work(mixer, number);
                mixer.refresh(number);
            }
            is_playing
        })
    }

    /// Whether it has neither ended nor lost its voice.
    pub fn is_playing(self) -> bool {
        self.change(&mut |_, _| {})
    }

    /// Which of the hardware's voices it has, while it plays.
    pub fn number(self) -> Option<usize> {
        self.is_playing().then_some(self.number as usize)
    }

    /// Ends it, by the release of its [`Envelope`](super::Envelope).
    pub fn stop(self) {
        self.change(&mut |mixer, number| mixer.keys.off(1 << number));
    }

    /// Sets its volume, from 0 to 1, and ends any fade.
    pub fn set_volume(self, volume: Fixed) {
        self.change(&mut |mixer, at| {
            mixer.effects[at].volume = Fade::steady(mixer::volume(volume))
        });
    }

    /// Places it from -1 for the left to 1 for the right.
    pub fn set_pan(self, pan: Fixed) {
        self.change(&mut |mixer, at| mixer.effects[at].pan = cue::pan(pan));
    }

    /// Sets its speed, where 1 is the sample's own.
    pub fn set_pitch(self, ratio: Fixed) {
        self.change(&mut |mixer, at| {
            mixer.effects[at].pitch = cue::scaled(mixer.effects[at].own_pitch, ratio)
        });
    }

    /// Moves its volume evenly to `volume`, over `time`.
    pub fn fade_to(self, volume: Fixed, time: Time) {
        self.fade(mixer::volume(volume), time, false);
    }

    /// Fades it to silence over `time`, and then ends it.
    pub fn fade_out(self, time: Time) {
        self.fade(0, time, true);
    }

    fn fade(self, target: u32, time: Time, stops: bool) {
        handler::prepare();
        self.change(&mut |mixer, at| {
            mixer.effects[at].volume.begin(target, time, stops);
            start_fades(mixer);
        });
    }
}

/// Keeps all fades moving, the music's included, until they end.
pub(super) fn start_fades(mixer: &mut Mixer) {
    if !mixer.clock.is_set(Alarm::Fades) {
        mixer.clock.set(Alarm::Fades, fade_on_interrupt, mixer.clock.second / STEPS_A_SECOND);
    }
}

fn fade_on_interrupt(mixer: &mut Mixer) -> u32 {
    let (mut is_moving, mut ended) = (mixer.music.fade.is_moving(), 0);
    if is_moving && !mixer.music.is_paused {
        match mixer.music.fade.step() {
            true => mixer.stop_music(),
            false => mixer.command_music(MusicCommand::Refresh),
        }
    }
    for number in 0..VOICES {
        let effect = &mut mixer.effects[number];
        if effect.volume.is_moving() && effect.serial != 0 {
            is_moving = true;
            ended |= u32::from(!effect.is_paused && effect.volume.step()) << number;
            mixer.refresh(number);
        }
    }
    if ended != 0 {
        mixer.cut(ended);
    }
    u32::from(is_moving) * (mixer.clock.second / STEPS_A_SECOND)
}
