//! What each effect does to a channel.

use super::channel::Channel;
use super::tune::{Cell, Effect, Kind, Kind::*, Note, Tracker, Tune};

/// Where in a row the song is.
#[derive(Clone, Copy)]
pub struct Tick {
    pub number: u8,
    pub speed: u8,
    /// Whether a row delay is playing the row again, which takes no notes.
    pub is_repeat: bool,
}

impl Channel {
    /// Plays one tick of `cell`.
    pub fn play(&mut self, tune: &Tune, cell: &Cell, tick: Tick, global_volume: &mut i32) {
        let effect = self.recall(tune, cell.effect);
        if tick.number == 0 {
            let vibrates = |it: Effect| matches!(it.0, Vibrato | FineVibrato | VibratoAndVolume);
            if !vibrates(effect) && !vibrates(cell.column) || tune.tracker == Tracker::Pro {
                self.period_offset = 0.0;
            }
            if !matches!(effect.0, Tremolo | Tremor) {
                self.volume_offset = 0;
            }
        }
        self.semitones = 0.0;
        let delay = if effect.0 == Delay { effect.1 } else { 0 };
        let is_due = tick.number == delay && !tick.is_repeat;
        if is_due {
            self.take_note(
                tune,
                cell,
                if effect.0 == Offset { usize::from(effect.1) << 8 } else { 0 },
            );
            if delay > 0 && cell.note == Note::None && tune.tracker == Tracker::Fast {
                self.retrigger();
            }
            self.start(tune, cell.column, global_volume);
        }
        if tick.number == 0 {
            self.start(tune, effect, global_volume);
        } else {
            self.slide(tune, cell.column, global_volume);
            self.slide(tune, effect, global_volume);
        }
        self.count_ticks(tune, cell, effect, tick);
        (self.volume, self.pan) = (self.volume.clamp(0, 64), self.pan.clamp(0, 256));
        *global_volume = (*global_volume).clamp(0, 64);
    }

    /// `effect`, with the value that it last had if it has none and the tracker remembers one.
    fn recall(&mut self, tune: &Tune, Effect(kind, value): Effect) -> Effect {
        let slot = match (tune.tracker, kind) {
            (_, Offset) => Offset,
            (Tracker::Pro, _) => return Effect(kind, value),
            (_, VolumeSlide | SlideToNoteAndVolume | VibratoAndVolume) => VolumeSlide,
            (Tracker::Scream, SlideUp | SlideDown | Tremor | Arpeggio | RetriggerAndVolume) => {
                VolumeSlide
            }
            (_, SlideUp | SlideDown | FineUp | FineDown | ExtraFineUp | ExtraFineDown | Tremor) => {
                kind
            }
            (_, FineVolumeUp | FineVolumeDown | PanSlide | GlobalSlide | RetriggerAndVolume) => {
                kind
            }
            _ => return Effect(kind, value),
        };
        let value = self.remember(slot, value);
        let (high, low) = (value >> 4, value & 15);
        // Scream Tracker tells fine slides by their values.
        match (tune.tracker, kind, high, low) {
            (Tracker::Scream, SlideUp, 15, _) => Effect(FineUp, low),
            (Tracker::Scream, SlideUp, 14, _) => Effect(ExtraFineUp, low),
            (Tracker::Scream, SlideDown, 15, _) => Effect(FineDown, low),
            (Tracker::Scream, SlideDown, 14, _) => Effect(ExtraFineDown, low),
            (Tracker::Scream, VolumeSlide, 1.., 15) => Effect(FineVolumeUp, high),
            (Tracker::Scream, VolumeSlide, 15, 1..) => Effect(FineVolumeDown, low),
            (Tracker::Scream, VolumeSlide, _, 1..) => Effect(VolumeSlide, low),
            _ => Effect(kind, value),
        }
    }

    fn remember(&mut self, slot: Kind, value: u8) -> u8 {
        match self.memory.iter_mut().find(|(kind, _)| *kind == slot) {
            Some((_, last)) if value == 0 => return *last,
            Some((_, last)) => *last = value,
            _ => self.memory.push((slot, value)),
        }
        value
    }

    /// What an effect does on a row's first tick.
    fn start(&mut self, tune: &Tune, Effect(kind, value): Effect, global_volume: &mut i32) {
        // A nibble of 0 keeps what it was.
        let merge = |setting: &mut u8| {
            let kept = [0xF0, 0x0F].iter().filter(|&mask| value & mask == 0).sum::<u8>();
            *setting = (*setting & kept) | value;
        };
        match kind {
            FineUp => self.bend(tune, -4.0 * f64::from(value)),
            FineDown => self.bend(tune, 4.0 * f64::from(value)),
            ExtraFineUp => self.bend(tune, -f64::from(value)),
            ExtraFineDown => self.bend(tune, value.into()),
            SlideToNote => _ = self.remember(SlideToNote, value),
            Glissando => self.is_glissando = value != 0,
            Vibrato | FineVibrato | VibratoSpeed => merge(&mut self.vibrato.setting),
            Tremolo => merge(&mut self.tremolo.setting),
            VibratoShape => self.vibrato.shape = value,
            TremoloShape => self.tremolo.shape = value,
            Volume => self.volume = value.min(64).into(),
            FineVolumeUp => self.volume += i32::from(value),
            FineVolumeDown => self.volume -= i32::from(value),
            Pan => self.pan = value.into(),
            EnvelopePosition => self.envelopes = [value.into(); 2],
            GlobalVolume => *global_volume = value.into(),
            _ => {}
        }
    }

    /// What an effect does on a row's other ticks.
    fn slide(&mut self, tune: &Tune, Effect(kind, value): Effect, global_volume: &mut i32) {
        let change = if value >> 4 != 0 { i32::from(value >> 4) } else { -i32::from(value) };
        match kind {
            SlideUp => self.bend(tune, -4.0 * f64::from(value)),
            SlideDown => self.bend(tune, 4.0 * f64::from(value)),
            SlideToNote | SlideToNoteAndVolume if self.target > 0.0 => {
                let step = 4.0 * f64::from(self.remember(SlideToNote, 0));
                self.period += (self.target - self.period).clamp(-step, step);
                self.semitones = if self.is_glissando { self.to_nearest_note(tune) } else { 0.0 };
                // ProTracker forgets a note once it has reached it.
                if tune.tracker == Tracker::Pro && self.period == self.target {
                    self.target = 0.0;
                }
            }
            Vibrato | VibratoAndVolume => self.period_offset = self.vibrato.advance() / 32.0,
            FineVibrato => self.period_offset = self.vibrato.advance() / 128.0,
            Tremolo => self.volume_offset = (self.tremolo.advance() / 64.0) as i32,
            PanSlide => self.pan += change,
            GlobalSlide => *global_volume += change,
            _ => {}
        }
        if matches!(kind, VolumeSlide | SlideToNoteAndVolume | VibratoAndVolume) {
            self.volume = (self.volume + change).clamp(0, 64);
        }
    }

    fn bend(&mut self, tune: &Tune, change: f64) {
        let (least, most) = if tune.has_amiga_limits { (452.0, 3424.0) } else { (1.0, 32_000.0) };
        // A finetuned note can lie just past a limit, and must not be pulled back by a slide away.
        self.period = (self.period + change).clamp(self.period.min(least), self.period.max(most));
    }

    /// The effects that act on certain ticks.
    fn count_ticks(&mut self, tune: &Tune, cell: &Cell, Effect(kind, value): Effect, tick: Tick) {
        let (high, low) = (value >> 4, value & 15);
        let has_note = tick.number == 0 && matches!(cell.note, Note::On(_));
        match kind {
            Arpeggio if tick.number > 0 => {
                // FastTracker counts its ticks down.
                let is_fast = tune.tracker == Tracker::Fast;
                let count = if is_fast { tick.speed - tick.number } else { tick.number };
                self.semitones = [0, high, low][usize::from(count % 3)].into();
            }
            Cut if tick.number == value => self.volume = 0,
            KeyOff if tick.number == value => self.release(tune, false),
            Retrigger if tick.number == 0 && tune.tracker != Tracker::Pro => {}
            Retrigger if value > 0 && tick.number % value == 0 => {
                self.retrigger();
                self.restart_envelopes();
            }
            Tremor if tick.number > 0 || tune.tracker == Tracker::Scream => {
                let is_on = self.count % u32::from(high + low + 2) <= high.into();
                (self.volume_offset, self.count) = (if is_on { 0 } else { -64 }, self.count + 1);
            }
            RetriggerAndVolume => {
                self.count = if has_note { 0 } else { self.count + 1 };
                if low > 0 && self.count >= low.into() {
                    (self.volume, self.count) = (retriggered(self.volume, high), 0);
                    self.retrigger();
                }
            }
            _ => {}
        }
    }
}

fn retriggered(volume: i32, change: u8) -> i32 {
    match change {
        1..=5 => volume - (1 << (change - 1)),
        6 => volume * 2 / 3,
        7 => volume / 2,
        9..=13 => volume + (1 << (change - 9)),
        14 => volume * 3 / 2,
        15 => volume * 2,
        _ => volume,
    }
}
