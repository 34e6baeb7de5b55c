//! Plays a module through, and writes down each note as it is heard.

use std::collections::BTreeMap;

use clutch_core::sound::score::FULL_LEVEL;

use super::channel::{Channel, Output};
use super::effects::Tick;
use super::sequence::{Row, Sequence, Song};
use super::tune::{Effect, Kind, Tune};
use crate::limits::MODULE_TICKS;
use crate::{Error, Result};

/// A sample from its start until it ends, falls silent for good, or gives way to another.
pub struct Note {
    pub channel: usize,
    /// The row that it starts in, among those of the sequence, and the tick of that.
    pub start: (usize, usize),
    pub sample: usize,
    /// The frame that the sample starts at.
    pub offset: usize,
    /// Each tick's sound.
    pub ticks: Vec<Output>,
    /// Whether its voice must stay as the last tick leaves it. Otherwise the sample is over by
    /// then, or the channel's next note has taken the voice.
    pub is_held: bool,
}

impl Note {
    /// Whether it still has its voice when it ends.
    pub fn is_sounding(&self) -> bool {
        self.ticks.last().is_some_and(is_audible)
    }
}

pub fn level(output: &Output) -> u32 {
    (output.volume * FULL_LEVEL as f32).round() as u32
}

fn is_audible(output: &Output) -> bool {
    level(output) > 0
}

/// A note that is being written down, and the frames of its sample that are left.
struct Open(Note, f64);

struct Performance<'a> {
    tune: &'a Tune,
    channels: Vec<(Channel, Option<Open>)>,
    global_volume: i32,
    /// Whether the song has looped, so that notes are only followed to their ends.
    is_encore: bool,
    notes: Vec<Note>,
}

/// The notes of each song in turn, in the order that they start.
pub fn perform(tune: &Tune, sequence: &Sequence, loops: bool) -> Result<Vec<Note>> {
    // Many songs can jump into one, and each follows its last notes through that.
    let mut spare_ticks = 2 * MODULE_TICKS;
    let songs =
        sequence.songs.iter().map(|song| song_notes(tune, sequence, song, loops, &mut spare_ticks));
    let songs = songs.collect::<Option<Vec<_>>>().ok_or_else(|| {
        let cause =
            format!("its songs together last longer than the limit of {MODULE_TICKS} ticks");
        Error::new(cause).help("remove the patterns that it does not play")
    })?;
    Ok(songs.into_iter().flatten().collect())
}

/// There are none if `spare_ticks` run out, once the song has looped.
fn song_notes(
    tune: &Tune,
    sequence: &Sequence,
    song: &Song,
    loops: bool,
    spare_ticks: &mut usize,
) -> Option<Vec<Note>> {
    let channel = |&pan: &i32| {
        let mut channel = Channel::default();
        channel.pan = pan;
        (channel, None)
    };
    let (channels, global_volume) =
        (tune.pans.iter().map(channel).collect(), tune.global_volume.into());
    let mut performance =
        Performance { tune, channels, global_volume, is_encore: false, notes: Vec::new() };
    song.rows.clone().for_each(|number| performance.play(number, &sequence.rows[number]));
    performance.is_encore = true;
    let again = sequence.songs.iter().find(|it| loops && it.rows.contains(&song.goes_on_at));
    for number in again.map_or(0..0, |it| song.goes_on_at..it.rows.end) {
        if performance.channels.iter().any(|(_, open)| open.is_some()) {
            *spare_ticks = spare_ticks.checked_sub(sequence.rows[number].ticks())?;
            performance.play(number, &sequence.rows[number]);
        }
    }
    let Performance { channels, mut notes, .. } = performance;
    let left = channels.into_iter().filter_map(|(_, open)| open);
    notes.extend(left.filter_map(|Open(note, _)| closed(Note { is_held: true, ..note })));
    notes.sort_by_key(|note| (note.start, note.channel));
    Some(notes)
}

impl Performance<'_> {
    fn play(&mut self, number: usize, row: &Row) {
        let tune = self.tune;
        for at in 0..row.ticks() {
            let speed = usize::from(row.speed);
            let tick =
                Tick { number: (at % speed) as u8, speed: row.speed, is_repeat: at >= speed };
            for (index, (channel, _)) in self.channels.iter_mut().enumerate() {
                let cell = tune.cell(row.position, row.row, index);
                channel.play(tune, &cell, tick, &mut self.global_volume);
            }
            (0..self.channels.len()).for_each(|index| self.listen(index, (number, at), row.tempo));
        }
    }

    fn listen(&mut self, index: usize, now: (usize, usize), tempo: u32) {
        let (channel, open) = &mut self.channels[index];
        let mut output = channel.output(self.tune);
        output.volume *= self.global_volume as f32 / 64.0;
        if let Some((sample, offset)) = channel.trigger.take() {
            let next = sample
                .filter(|_| !self.is_encore)
                .and_then(|it| begin(self.tune, it, offset, index, now));
            if let Some(Open(mut note, _)) = open.take() {
                // Unless an audible note takes its voice, it must silence itself.
                if next.is_none() || !is_audible(&output) {
                    note.ticks.push(Output { volume: 0.0, ..output });
                }
                self.notes.extend(closed(note));
            }
            *open = next;
        }
        if let Some(Open(note, left)) = open {
            note.ticks.push(output);
            // The console's pitch is a little off, so the sample is given time to spare.
            *left -= 0.98 * f64::from(output.rate) * 2.5 / f64::from(tempo);
        }
        self.notes.extend(open.take_if(|Open(_, left)| *left < -64.0).and_then(|it| closed(it.0)));
    }
}

fn begin(
    tune: &Tune,
    sample: usize,
    offset: usize,
    channel: usize,
    start: (usize, usize),
) -> Option<Open> {
    let recording = &tune.samples[sample].recording;
    let (offset, left) = match &recording.repeats {
        Some(repeats) => (if offset < repeats.end { offset } else { repeats.start }, f64::INFINITY),
        None => (offset, recording.frames().checked_sub(offset).filter(|&left| left > 2)? as f64),
    };
    Some(Open(Note { channel, start, sample, offset, ticks: Vec::new(), is_held: false }, left))
}

/// `note` without the silence at its end, unless it is never heard.
fn closed(mut note: Note) -> Option<Note> {
    let last = note.ticks.iter().rposition(is_audible)?;
    if last + 1 < note.ticks.len() {
        note.ticks.truncate(last + 1);
        note.ticks.push(Output { volume: 0.0, ..note.ticks[last] });
        note.is_held = true;
    }
    Some(note)
}

/// A line for each effect that is reached and cannot be played, with where it first is.
pub fn unplayable(tune: &Tune, sequence: &Sequence) -> Vec<String> {
    let mut found = BTreeMap::new();
    for &Row { position, row, .. } in &sequence.rows {
        for channel in 0..tune.pans.len() {
            if let Effect(Kind::Unplayable(letter), value) =
                tune.cell(position, row, channel).effect
            {
                let family = if b"ESX".contains(&letter) { value >> 4 } else { 0 };
                found.entry((letter, family)).or_insert_with(|| {
                    let (letter, channel) = (char::from(letter), channel + 1);
                    format!(
                        "effect {letter}{value:02X} cannot be played, and is left out \
                         (first at position {position}, row {row}, channel {channel})"
                    )
                });
            }
        }
    }
    found.into_values().collect()
}
