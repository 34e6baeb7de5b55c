//! A module, whichever tracker it is from.

use crate::sound::Recording;

/// The note that plays a sample at [`MIDDLE_RATE`].
pub const MIDDLE_C: f32 = 48.0;
pub const MIDDLE_RATE: f64 = 8363.0;

/// Whose habits the effects follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tracker {
    #[default]
    Pro,
    Fast,
    Scream,
}

#[derive(Default)]
pub struct Tune {
    pub tracker: Tracker,
    /// Each channel's first pan, from 0 for the left to 256.
    pub pans: Vec<i32>,
    /// The pattern at each position, if it has one.
    pub orders: Vec<Option<usize>>,
    /// The positions that end one song, so that another can follow in the list.
    pub ends: Vec<usize>,
    /// The position that follows the last.
    pub restart: usize,
    pub patterns: Vec<Pattern>,
    pub instruments: Vec<Instrument>,
    pub samples: Vec<Sample>,
    /// Ticks a row.
    pub speed: u8,
    /// A tick lasts 2.5 seconds over this.
    pub tempo: u32,
    /// Up to 64.
    pub global_volume: u8,
    /// How loud the tracker mixes a channel, in 128ths.
    pub gain: u8,
    /// Whether a channel is as loud wherever it is panned. Otherwise its two gains add up to one.
    pub has_even_pan: bool,
    /// Whether slides move by parts of a semitone, not by the Amiga's periods.
    pub is_linear: bool,
    /// Whether slides stop at the Amiga's three octaves.
    pub has_amiga_limits: bool,
    /// What is in the file and cannot be played.
    pub notes: Vec<String>,
}

#[derive(Default)]
pub struct Pattern {
    pub rows: usize,
    /// Row by row. Those past the end are empty.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub note: Note,
    /// Counted from 1, with 0 for none.
    pub instrument: u8,
    /// What is in the volume column.
    pub column: Effect,
    pub effect: Effect,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Note {
    #[default]
    None,
    /// Semitones from the lowest C.
    On(f32),
    Off,
    Cut,
}

#[derive(Clone, Copy, Default)]
pub struct Effect(pub Kind, pub u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    None,
    Arpeggio,
    SlideUp,
    SlideDown,
    FineUp,
    FineDown,
    ExtraFineUp,
    ExtraFineDown,
    SlideToNote,
    SlideToNoteAndVolume,
    Glissando,
    Finetune,
    Vibrato,
    FineVibrato,
    VibratoSpeed,
    VibratoAndVolume,
    VibratoShape,
    Tremolo,
    TremoloShape,
    Tremor,
    Volume,
    VolumeSlide,
    FineVolumeUp,
    FineVolumeDown,
    Pan,
    PanSlide,
    Offset,
    Retrigger,
    RetriggerAndVolume,
    Cut,
    Delay,
    KeyOff,
    EnvelopePosition,
    GlobalVolume,
    GlobalSlide,
    Speed,
    Tempo,
    Jump,
    Break,
    Loop,
    RowDelay,
    /// One that cannot be played. It has the tracker's letter for it.
    Unplayable(u8),
}

#[derive(Default)]
pub struct Instrument {
    /// The sample of each note. A note past the end has the last.
    pub samples: Vec<Option<usize>>,
    pub volume: Option<Envelope>,
    pub pan: Option<Envelope>,
    /// What it loses each tick once it is released, of 32,768.
    pub fade: i32,
    /// Its own vibrato's shape, ticks to full depth, depth and speed.
    pub vibrato: [u8; 4],
}

pub struct Envelope {
    /// Ticks, and values up to 64. There is at least one.
    pub points: Vec<(u32, f32)>,
    /// The tick that it stays at until the note is released.
    pub sustain: Option<u32>,
    /// The ticks that it goes back to, and from.
    pub repeats: Option<(u32, u32)>,
}

#[derive(Default)]
pub struct Sample {
    /// One channel, whose rate means nothing.
    pub recording: Recording,
    /// Up to 64.
    pub volume: u8,
    pub pan: Option<u8>,
    /// Semitones that are added to each note.
    pub transpose: f32,
    pub finetune: f32,
}

impl Sample {
    /// A sample that has the part of `repeats` that lies within it.
    pub fn new(samples: Vec<i16>, repeats: Option<std::ops::Range<usize>>, volume: u8) -> Self {
        let repeats =
            repeats.map(|it| it.start..it.end.min(samples.len())).filter(|it| it.len() > 1);
        let recording =
            Recording { rate: 1, channels: vec![samples], repeats, ..Default::default() };
        Self { recording, volume: volume.min(64), ..Default::default() }
    }
}

impl Tune {
    /// Gives each sample an instrument of its own, for a format that has none.
    pub fn with_plain_instruments(self) -> Self {
        let plain = |sample| Instrument { samples: vec![Some(sample)], ..Default::default() };
        Self { instruments: (0..self.samples.len()).map(plain).collect(), ..self }
    }

    /// The rows at `position`, which are 0 if it is to be passed over.
    pub fn rows(&self, position: usize) -> usize {
        let pattern = self.orders.get(position).copied().flatten();
        pattern.map_or(0, |pattern| self.patterns.get(pattern).map_or(64, |it| it.rows))
    }

    /// The first position from `from` that has rows, unless the song ends before that.
    pub fn next_position(&self, from: usize) -> Option<usize> {
        let mut song = (from..self.orders.len()).take_while(|it| !self.ends.contains(it));
        song.find(|&it| self.rows(it) > 0)
    }

    pub fn cell(&self, position: usize, row: usize, channel: usize) -> Cell {
        let pattern = self.orders[position].and_then(|pattern| self.patterns.get(pattern));
        let cell = pattern.and_then(|it| it.cells.get(row * self.pans.len() + channel));
        cell.copied().unwrap_or_default()
    }
}

/// Refuses a count of channels, which the file gives at `offset`, that is 0 or past the limit.
pub fn check_channels(channels: usize, offset: usize) -> crate::Result<()> {
    let limit = crate::limits::MODULE_CHANNELS;
    let cause = format!("it has {channels} channels, and the limit is {limit}");
    (1..=limit).contains(&channels).then_some(()).ok_or(crate::Error::new(cause).at_offset(offset))
}
