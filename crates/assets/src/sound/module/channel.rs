//! One channel of a tracker: its note and instrument, and what comes out of it each tick.

use std::f64::consts::TAU;

use super::tune::*;

/// What a channel sounds like for one tick.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Output {
    /// Samples a second.
    pub rate: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// From 0 for the left to 256.
    pub pan: u16,
}

/// A sample that starts, and at which of its frames. With no sample, the channel falls silent.
pub type Trigger = (Option<usize>, usize);

/// A vibrato or a tremolo.
#[derive(Clone, Copy, Default)]
pub struct Oscillator {
    /// The speed and the depth, a nibble each.
    pub setting: u8,
    pub shape: u8,
    pub phase: u8,
}

impl Oscillator {
    /// Its value, up to 255 times its depth either way. It then moves on.
    pub fn advance(&mut self) -> f64 {
        let value = match self.shape & 3 {
            0 => 255.0 * (f64::from(self.phase) * TAU / 256.0).sin(),
            1 => 2.0 * f64::from(self.phase as i8),
            _ => 255.0_f64.copysign((self.phase as i8).into()),
        };
        self.phase = self.phase.wrapping_add(4 * (self.setting >> 4));
        value * f64::from(self.setting & 15)
    }
}

#[derive(Default)]
pub struct Channel {
    /// The instrument that the next note will have, and the one that is playing.
    named: usize,
    instrument: usize,
    sample: Option<usize>,
    pub trigger: Option<Trigger>,
    /// In quarters of the Amiga's, or in 64ths of a semitone.
    pub period: f64,
    pub target: f64,
    pub volume: i32,
    pub pan: i32,
    /// What effects add for now.
    pub period_offset: f64,
    pub semitones: f64,
    pub volume_offset: i32,
    pub vibrato: Oscillator,
    pub tremolo: Oscillator,
    pub is_glissando: bool,
    /// The ticks that a tremor or a retrigger has counted.
    pub count: u32,
    /// The last value of each effect.
    pub memory: Vec<(Kind, u8)>,
    is_released: bool,
    fade: i32,
    /// The ticks of the volume and pan envelopes.
    pub envelopes: [u32; 2],
    age: u32,
}

/// The period of `note`.
pub fn period(tune: &Tune, note: f64) -> f64 {
    let above = note - f64::from(MIDDLE_C);
    if tune.is_linear {
        4608.0 - 64.0 * above
    } else {
        1712.0 * (-above / 12.0).exp2()
    }
}

/// The semitones above middle C of `period`.
fn semitones(tune: &Tune, period: f64) -> f64 {
    if tune.is_linear {
        (4608.0 - period) / 64.0
    } else {
        12.0 * (1712.0 / period.max(1.0)).log2()
    }
}

impl Channel {
    /// Takes the note and the instrument of `cell`. A note starts at frame `offset`.
    pub fn take_note(&mut self, tune: &Tune, cell: &Cell, offset: usize) {
        self.named = if cell.instrument > 0 { cell.instrument.into() } else { self.named };
        let slides = |it: Effect| matches!(it.0, Kind::SlideToNote | Kind::SlideToNoteAndVolume);
        let is_slide = (slides(cell.effect) || slides(cell.column)) && self.sample.is_some();
        match cell.note {
            Note::On(note) if is_slide => self.target = self.tuned(tune, note, cell.effect),
            Note::On(note) => {
                self.instrument = self.named;
                self.sample = self.sample_for(tune, note as usize);
                self.period = self.tuned(tune, note, cell.effect);
                (self.trigger, self.period_offset) = (Some((self.sample, offset)), 0.0);
                for oscillator in [&mut self.vibrato, &mut self.tremolo] {
                    oscillator.phase *= u8::from(oscillator.shape & 4 != 0);
                }
            }
            Note::Off => return self.release(tune, cell.instrument > 0),
            Note::Cut => self.trigger = Some((None, 0)),
            Note::None => {}
        }
        if cell.instrument > 0 {
            // FastTracker goes back to the settings of the sample that is playing.
            let is_fast = tune.tracker == Tracker::Fast;
            self.take_settings(tune, if is_fast { self.sample } else { self.sample_for(tune, 0) });
            self.restart_envelopes();
        }
    }

    fn sample_for(&self, tune: &Tune, note: usize) -> Option<usize> {
        let samples = &tune.instruments.get(self.named.wrapping_sub(1))?.samples;
        *samples.get(note).or(samples.last())?
    }

    fn take_settings(&mut self, tune: &Tune, sample: Option<usize>) {
        if let Some(sample) = sample.map(|sample| &tune.samples[sample]) {
            (self.volume, self.pan) =
                (sample.volume.into(), sample.pan.map_or(self.pan, i32::from));
        }
    }

    pub fn restart_envelopes(&mut self) {
        (self.is_released, self.fade, self.envelopes, self.age) = (false, 0, [0; 2], 0);
    }

    fn tuned(&self, tune: &Tune, note: f32, effect: Effect) -> f64 {
        let Some(sample) = self.sample.map(|sample| &tune.samples[sample]) else { return 1712.0 };
        let finetune = match (effect, tune.tracker) {
            (Effect(Kind::Finetune, value), Tracker::Fast) => f32::from(value) / 8.0 - 1.0,
            (Effect(Kind::Finetune, value), _) => f32::from((value << 4) as i8) / 128.0,
            _ => sample.finetune,
        };
        // ProTracker's transposition is the Amiga's clock, which comes after the period.
        let transpose = if tune.tracker == Tracker::Pro { 0.0 } else { sample.transpose };
        period(tune, (note + transpose + finetune).into())
    }

    pub fn retrigger(&mut self) {
        self.trigger.get_or_insert((self.sample, 0));
    }

    pub fn release(&mut self, tune: &Tune, resets_volume: bool) {
        self.is_released = true;
        if self.playing(tune).is_none_or(|instrument| instrument.volume.is_none()) {
            self.volume = 0;
        }
        if resets_volume {
            self.take_settings(tune, self.sample);
        }
    }

    fn playing<'a>(&self, tune: &'a Tune) -> Option<&'a Instrument> {
        tune.instruments.get(self.instrument.wrapping_sub(1))
    }

    /// This tick's sound. The envelopes then move on.
    pub fn output(&mut self, tune: &Tune) -> Output {
        let (Some(instrument), Some(sample)) = (self.playing(tune), self.sample) else {
            return Output::default();
        };
        self.fade = (self.fade + if self.is_released { instrument.fade } else { 0 }).min(0x8000);
        let [level, lean] =
            [(0, &instrument.volume, 64.0), (1, &instrument.pan, 32.0)].map(|(at, it, usual)| {
                it.as_ref()
                    .map_or(usual, |it| follow(it, &mut self.envelopes[at], self.is_released))
            });
        let volume = (self.volume + self.volume_offset).clamp(0, 64) as f32;
        let pan = self.pan as f32 + (lean - 32.0) * (128 - (self.pan - 128).abs()) as f32 / 32.0;

        self.age += 1;
        let period = self.period + self.period_offset + own_vibrato(instrument.vibrato, self.age);
        let clock = if tune.tracker == Tracker::Pro { tune.samples[sample].transpose } else { 0.0 };
        let semitones = semitones(tune, period) + self.semitones + f64::from(clock);
        Output {
            rate: (MIDDLE_RATE * (semitones.min(96.0) / 12.0).exp2()) as f32,
            volume: volume / 64.0 * level / 64.0 * (1.0 - self.fade as f32 / 32768.0),
            pan: pan.clamp(0.0, 256.0) as u16,
        }
    }

    /// The semitones from the period to the nearest note.
    pub fn to_nearest_note(&self, tune: &Tune) -> f64 {
        let distance = semitones(tune, self.target) - semitones(tune, self.period);
        distance - distance.round()
    }
}

/// The envelope's value at `tick`, which then moves on.
fn follow(envelope: &Envelope, tick: &mut u32, is_released: bool) -> f32 {
    let points = &envelope.points;
    let value = match points.iter().position(|point| point.0 > *tick) {
        Some(next @ 1..) => {
            let ((from, first), (to, second)) = (points[next - 1], points[next]);
            first + (second - first) * (*tick - from) as f32 / (to - from) as f32
        }
        Some(0) => points[0].1,
        _ => points[points.len() - 1].1,
    };
    if is_released || envelope.sustain != Some(*tick) {
        *tick += 1;
        // A loop that ends at the sustain point lasts only until the release.
        let goes_back = |&(_, end): &(u32, u32)| !is_released || envelope.sustain != Some(end);
        if let Some((start, end)) = envelope.repeats.filter(goes_back) {
            *tick = if *tick == end.max(start + 1) { start } else { *tick };
        }
    }
    value
}

/// What an instrument's own vibrato adds to the period, `age` ticks into a note.
fn own_vibrato([shape, sweep, depth, speed]: [u8; 4], age: u32) -> f64 {
    let phase = age.wrapping_mul(speed.into()) as u8;
    let value = match shape {
        1 => 1.0_f64.copysign(f64::from(phase) - 127.5),
        2 => f64::from(phase as i8) / 128.0,
        3 => -f64::from(phase as i8) / 128.0,
        _ => -(f64::from(phase) * TAU / 256.0).sin(),
    };
    value * f64::from(depth) * (f64::from(age) / f64::from(sweep)).min(1.0)
}
