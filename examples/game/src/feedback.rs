//! What the player hears and feels.

use clutch::math::{Fixed, Rng, Vec2};
use clutch::sound::{Cue, Reverb, Sample, Song};
use clutch::{Console, Error, Pads, Port, Rumble, Sound, Time};

use crate::assets;
use crate::layout::{MIDDLE, WIDTH};
use crate::settings::{Settings, LOUDEST};

/// Effects of this priority keep their voices when a fight needs more than there are.
const IMPORTANT: u8 = 200;

pub struct Feedback {
    pub sound: Sound,
    theme: Song,
    shot: Sample,
    hit: Sample,
    pop: Sample,
    blast: Sample,
    hurt: Sample,
    chime: Sample,
    spit: Sample,
    blip: Sample,
    sonar: Sample,
    pads: Pads,
    may_rumble: bool,
    rng: Rng,
}

impl Feedback {
    pub fn load(console: &mut Console) -> Result<Self, Error> {
        let sound = Sound::new();
        sound.set_reverb(Reverb::Cave, Fixed::percent(25))?;
        Ok(Self {
            sound,
            theme: console.load(&assets::THEME)?,
            shot: console.load(&assets::SHOT)?,
            hit: console.load(&assets::HIT)?,
            pop: console.load(&assets::POP)?,
            blast: console.load(&assets::BLAST)?,
            hurt: console.load(&assets::HURT)?,
            chime: console.load(&assets::CHIME)?,
            spit: console.load(&assets::SPIT)?,
            blip: console.load(&assets::BLIP)?,
            sonar: console.load(&assets::SONAR)?,
            pads: console.pads(),
            may_rumble: false,
            rng: Rng::new(0),
        })
    }

    pub fn apply(&mut self, settings: Settings) {
        let volume = |step: u8| Fixed::ratio(step.into(), LOUDEST.into());
        self.sound.set_music_volume(volume(settings.music));
        self.sound.set_effects_volume(volume(settings.effects));
        self.may_rumble = settings.rumble;
    }

    /// Starts the title's music, unless it is playing already.
    pub fn theme(&self) {
        if !self.sound.is_music_playing() {
            self.sound.play_music(&self.theme);
        }
    }

    pub fn shot(&mut self, at: Vec2) {
        self.sound.play(placed(&self.shot, at, &mut self.rng).dry());
    }

    pub fn hit(&mut self, at: Vec2) {
        self.sound.play(placed(&self.hit, at, &mut self.rng));
    }

    pub fn pop(&mut self, at: Vec2) {
        self.sound.play(placed(&self.pop, at, &mut self.rng));
    }

    pub fn spit(&mut self, at: Vec2) {
        self.sound.play(placed(&self.spit, at, &mut self.rng));
    }

    pub fn pearl(&mut self, at: Vec2) {
        self.sound.play(self.chime.pan(pan(at)).priority(IMPORTANT));
        self.rumble(Rumble::SMALL, Time::millis(100));
    }

    pub fn hurt(&mut self, at: Vec2) {
        self.sound.play(self.hurt.pan(pan(at)).priority(IMPORTANT));
        self.rumble(Rumble::large(70), Time::millis(300));
    }

    /// The end of the angler, or of the submarine.
    pub fn blast(&mut self, at: Vec2) {
        self.sound.play(self.blast.pan(pan(at)).priority(IMPORTANT));
        self.rumble(Rumble::FULL, Time::millis(800));
    }

    pub fn blip(&self) {
        self.sound.play(self.blip.dry());
    }

    pub fn confirm(&self) {
        self.sound.play(self.chime.dry());
    }

    pub fn sonar(&self) {
        self.sound.play(&self.sonar);
    }

    pub fn rumble(&self, rumble: Rumble, duration: Time) {
        if self.may_rumble {
            self.pads.rumble(Port::One, rumble, duration);
        }
    }
}

/// A sound from a place on the screen. It differs a little each time, so that it does not tire the ear.
fn placed<'a>(sample: &'a Sample, at: Vec2, rng: &mut Rng) -> Cue<'a> {
    sample.varied(rng, Fixed::percent(8), Fixed::percent(20)).pan(pan(at))
}

/// The edges of the screen are half way to the left and to the right.
fn pan(at: Vec2) -> Fixed {
    (at.x - MIDDLE.x) / WIDTH
}
