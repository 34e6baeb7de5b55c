//! The voices, and all that the game and the interrupt handler share about them.

use clutch_core::hint::rarely;
use clutch_core::math::Fixed;
use clutch_core::sound::{Region, UNIT_PITCH, VOICES};

use super::clock::Clock;
use super::envelope::Envelope;
use super::fade::Fade;
use super::keys::Keys;
use super::player::Player;
use crate::disc::DiscError;
use crate::hw::{spu, timer};
use crate::system::shared::Shared;

/// A volume of 1.
pub const FULL: u32 = 1 << Fixed::FRACTION_BITS;
/// The silent block where voices wait. A voice never stops reading, and one that strayed into a
/// stream would be taken for the stream's own.
pub const PARKING: u32 = 0x1000;
/// A new voice's envelope reads as zero for up to this many scanlines, even with the slowest attack.
pub const NEW_SCANLINES: u16 = 64;

/// The voices from this are taken in turn, so that the first one tried is usually free. Music has the
/// lowest, so it seldom cuts an effect short when it starts.
pub const IN_TURN: usize = VOICES - 8;

pub static MIXER: Shared<Mixer> = Shared::new(Mixer {
    keys: Keys::NEW,
    effects: [Effect::NONE; VOICES],
    effects_volume: FULL,
    serial: 0,
    dry: 0,
    music: Music::NONE,
    music_volume: FULL,
    clock: Clock::NEW,
    player: Player::NEW,
});

pub struct Mixer {
    pub keys: Keys,
    pub effects: [Effect; VOICES],
    pub effects_volume: u32,
    /// How many effects have been started.
    pub serial: u32,
    /// A bit for each voice that is kept out of the reverb, as the music's are.
    pub dry: u32,
    pub music: Music,
    pub music_volume: u32,
    pub clock: Clock<Self>,
    pub player: Player,
}

/// The effect that a voice plays. Its size is a power of two, so that it is quick to find.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Effect {
    /// Its number among all effects, or 0 once it is known to be over.
    pub serial: u32,
    pub volume: Fade,
    /// From -[`FULL`] for the left.
    pub pan: i16,
    /// The pitch register now, and for the sample's own rate.
    pub pitch: u16,
    pub own_pitch: u16,
    /// The scanline count at its start.
    pub started: u16,
    pub priority: u8,
    pub is_paused: bool,
}

impl Effect {
    const NONE: Self = Self {
        serial: 0,
        volume: Fade::steady(0),
        pan: 0,
        pitch: 0,
        own_pitch: 0,
        started: 0,
        priority: 0,
        is_paused: false,
    };

    /// Whether `voice` is done with it, when the scanline count is `now`.
    #[inline(always)]
    pub fn is_over(&mut self, voice: usize, now: u16) -> bool {
        if self.has_died_away(voice, now) {
            self.serial = 0;
        }
        self.serial == 0
    }

    #[inline(always)]
    pub fn has_died_away(&self, voice: usize, now: u16) -> bool {
        spu::Voice::number(voice).is_silent() && now.wrapping_sub(self.started) > NEW_SCANLINES
    }
}

/// The music that is playing.
pub struct Music {
    /// What carries out a [`MusicCommand`] for its kind. The name must end in `on_interrupt`.
    pub control: Option<fn(&mut Mixer, MusicCommand)>,
    /// It has the voices below this.
    pub voices: usize,
    /// An address in the sound RAM that it plays from, or 0.
    pub address: u32,
    pub fade: Fade,
    pub is_paused: bool,
    pub error: Option<DiscError>,
}

impl Music {
    pub const NONE: Self = Self {
        control: None,
        voices: 0,
        address: 0,
        fade: Fade::steady(FULL),
        is_paused: false,
        error: None,
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MusicCommand {
    /// Its volume has changed, or it has been paused or resumed.
    Refresh,
    Stop,
}

#[inline(always)]
pub fn volume(volume: Fixed) -> u32 {
    within(volume.raw(), 0, FULL as i32) as u32
}

/// As `clamp`, in fewer instructions for a `value` that needs none.
#[inline(always)]
pub fn within(value: i32, least: i32, most: i32) -> i32 {
    if value.wrapping_sub(least) as u32 <= (most - least) as u32 {
        return value;
    }
    rarely();
    value.clamp(least, most)
}

/// A voice's volume register, for a `gain` of up to [`FULL`].
pub fn voice_volume(gain: u32) -> u16 {
    (4 * gain).min(spu::FULL_VOLUME.into()) as u16
}

/// The same for the CD's and the reverb's registers, which have one more bit.
pub fn input_volume(gain: u32) -> u16 {
    (8 * gain).min(i16::MAX as u32) as u16
}

/// A voice's left and right volumes. In the middle both are full, and a pan turns one down.
#[inline(always)]
pub fn sides(volume: u32, effects_volume: u32, pan: i16) -> (u16, u16) {
    // The loudest is one short of a power of two.
    let product = volume * effects_volume;
    let near = (product - (product >> 24)) >> 10;
    let far = |share: i32| ((near * share as u32) >> Fixed::FRACTION_BITS) as u16;
    if pan < 0 {
        (near as u16, far(FULL as i32 + i32::from(pan)))
    } else {
        (far(FULL as i32 - i32::from(pan)), near as u16)
    }
}

impl Mixer {
    pub fn music_voices(&self) -> u32 {
        (1 << self.music.voices) - 1
    }

    pub fn effect_voices(&self) -> u32 {
        ((1 << VOICES) - 1) ^ self.music_voices()
    }

    /// Gives a voice its effect's volume and pitch.
    #[inline(never)]
    pub fn refresh(&self, number: usize) {
        let (effect, voice) = (&self.effects[number], spu::Voice::number(number));
        let volume = if effect.is_paused { 0 } else { effect.volume.level() };
        let (left, right) = sides(volume, self.effects_volume, effect.pan);
        voice.set_volume(left, right);
        voice.set_pitch(if effect.is_paused { 0 } else { effect.pitch });
    }

    pub fn refresh_effects(&self) {
        (0..VOICES)
            .filter(|&voice| self.effects[voice].serial != 0)
            .for_each(|voice| self.refresh(voice));
    }

    /// Silences `voices` at once, and parks them.
    #[inline(never)]
    pub fn cut(&mut self, voices: u32) {
        for number in (0..VOICES).filter(|number| voices >> number & 1 != 0) {
            let voice = spu::Voice::number(number);
            voice.set_volume(0, 0);
            voice.set_pitch(UNIT_PITCH);
            voice.set_envelope(Envelope::FLAT.bits());
            voice.start().write((PARKING / 8) as u16);
            self.effects[number].serial = 0;
        }
        self.keys.on(voices, timer::scanlines());
    }

    /// Stops whatever is playing from `region`, or last did.
    pub fn vacate(&mut self, region: Region) {
        let holds = |address: u32| address.wrapping_sub(region.start) < region.bytes;
        if holds(self.music.address) {
            self.stop_music();
        }
        let is_within =
            |&voice: &usize| holds(8 * u32::from(spu::Voice::number(voice).start().read()));
        self.cut((0..VOICES).filter(is_within).fold(0, |voices, voice| voices | 1 << voice));
    }

    /// Stops the music, and gives the lowest `voices` to the next.
    #[inline(never)]
    pub fn begin_music(
        &mut self,
        control: fn(&mut Mixer, MusicCommand),
        voices: usize,
        address: u32,
    ) {
        self.stop_music();
        self.music = Music { control: Some(control), voices, address, ..Music::NONE };
        self.cut(self.music_voices());
        self.set_dry(self.dry | self.music_voices());
    }

    pub fn set_dry(&mut self, voices: u32) {
        self.dry = voices;
        spu::REVERBERANT.write_voices(!voices & ((1 << VOICES) - 1));
    }

    #[inline(never)]
    pub fn stop_music(&mut self) {
        self.command_music(MusicCommand::Stop);
        self.music = Music { error: self.music.error, ..Music::NONE };
    }

    pub fn command_music(&mut self, command: MusicCommand) {
        if let Some(control) = self.music.control {
            control(self, command);
        }
    }

    /// What the music is multiplied by, up to [`FULL`].
    pub fn music_gain(&self) -> u32 {
        let gain = (self.music_volume * self.music.fade.level()) >> Fixed::FRACTION_BITS;
        gain * u32::from(!self.music.is_paused)
    }
}
