//! Writes the notes of a module as the words that the console plays.

use clutch_core::sound::score::{Event, Step, FULL_GAIN, LONGEST_WAIT};
use clutch_core::sound::VOICES;

use super::bank::Bank;
use super::perform::{level, Note};
use super::sequence::Sequence;
use super::tune::Tune;
use crate::sound::sampled::pitch;
use crate::{Error, Result};

/// Up to this many channels have a voice each. Past that, a silent channel's voice is lent.
const UNSHARED_VOICES: usize = 12;

/// Gives each note of each song a voice, and says how many that takes.
pub fn assign_voices(
    sequence: &Sequence,
    notes: &[Note],
    channels: usize,
) -> Result<(Vec<usize>, usize)> {
    let starts: Vec<usize> = sequence
        .rows
        .iter()
        .scan(0, |tick, row| Some(std::mem::replace(tick, *tick + row.ticks())))
        .collect();
    // Each voice's last channel, and the tick at which it is free.
    let (mut voices, mut assigned) = (Vec::<(usize, usize)>::with_capacity(channels), Vec::new());
    let mut song = 0;
    for note in notes {
        while !sequence.songs[song].rows.contains(&note.start.0) {
            song += 1;
            voices.iter_mut().for_each(|voice| voice.1 = 0);
        }
        let now = starts[note.start.0] + note.start.1;
        let own = voices.iter().position(|voice| voice.0 == note.channel);
        // One that is free only from this tick may be about to have its own channel's next note.
        let free = || {
            voices
                .iter()
                .position(|voice| voice.1 < now)
                .filter(|_| voices.len() >= UNSHARED_VOICES)
        };
        let voice = own.or_else(free).unwrap_or(voices.len());
        if voice == VOICES {
            let row = &sequence.rows[note.start.0];
            let cause = format!(
                "more than {VOICES} of its {channels} channels sound at once at position {}, row {}",
                row.position, row.row
            );
            return Err(
                Error::new(cause).help("end some notes, or export the song as WAV to stream it")
            );
        }
        voices.resize(voices.len().max(voice + 1), (0, 0));
        let is_endless = note.is_held && note.is_sounding();
        voices[voice] =
            (note.channel, if is_endless { usize::MAX } else { now + note.ticks.len() });
        assigned.push(voice);
    }
    Ok((assigned, voices.len()))
}

/// A note's addresses, and each tick's pitch, level and pan. One that is held ends with [`HELD`], so
/// that no other run goes on from it.
type Run = (u32, Vec<(u16, u16, u16)>);
const HELD: (u16, u16, u16) = (0, 0, 0);

/// The words of all runs, and where in them each note's is.
fn runs(tune: &Tune, notes: &[Note], bank: &Bank, volume: f64) -> (Vec<u32>, Vec<usize>) {
    let run = |note: &Note| {
        let (addresses, ratio) = bank.find(note);
        let ticks = note
            .ticks
            .iter()
            .map(|it| (pitch(f64::from(it.rate) * ratio), level(it) as u16, it.pan));
        (addresses, ticks.chain(note.is_held.then_some(HELD)).collect())
    };
    let mut sorted: Vec<(Run, usize)> = notes.iter().map(run).zip(0..).collect();
    // A run then follows the longer ones that start as it does, and which it can share.
    sorted.sort_by(|one, other| other.cmp(one));
    let (mut words, mut offsets, mut last) =
        (Vec::new(), vec![0; notes.len()], None::<(&Run, usize)>);
    for (run, note) in &sorted {
        let shared = last.filter(|(longer, _)| longer.0 == run.0 && longer.1.starts_with(&run.1));
        offsets[*note] = shared.map_or(words.len(), |(_, offset)| offset);
        if shared.is_none() {
            write_run(&mut words, run, |pan| gains(tune, pan, volume));
        }
        last = Some((run, offsets[*note]));
    }
    (words, offsets)
}

fn write_run(words: &mut Vec<u32>, (addresses, ticks): &Run, gains: impl Fn(u16) -> Step) {
    words.push(*addresses);
    let steady = ticks.strip_suffix(&[HELD]).unwrap_or(ticks).chunk_by(|one, other| one == other);
    let (mut steady, mut last_pan) = (steady.peekable(), None);
    while let Some(ticks) = steady.next() {
        let (pitch, level, pan) = ticks[0];
        if last_pan.replace(pan) != Some(pan) {
            words.push(gains(pan).pack());
        }
        let step =
            |ticks: usize| Step::Sound { pitch, level: level.into(), ticks: ticks as u8 }.pack();
        match steady.peek() {
            Some(_) => words.extend(ticks.chunks(255).map(|ticks| step(ticks.len()))),
            None => words.push(step(0)),
        }
    }
}

/// The gains at which a tracker, as libopenmpt has it, mixes a channel at `pan`.
fn gains(tune: &Tune, pan: u16, volume: f64) -> Step {
    let side = |share: f64| {
        let share = if tune.has_even_pan { share.sqrt() } else { share };
        let gain = share * f64::from(tune.gain) / 128.0 * volume * f64::from(FULL_GAIN);
        (gain.round() as u32).min(FULL_GAIN)
    };
    Step::Pan(side(1.0 - f64::from(pan) / 256.0), side(f64::from(pan) / 256.0))
}

pub fn write(
    tune: &Tune,
    sequence: &Sequence,
    notes: &[Note],
    voices: &[usize],
    bank: &Bank,
    volume: f64,
    loops: bool,
) -> Vec<u32> {
    let (runs, offsets) = runs(tune, notes, bank, volume);
    let mut words = [vec![0; tune.orders.len()], runs].concat();
    let (mut notes, mut row_offsets) = (notes.iter().enumerate().peekable(), Vec::new());
    for song in &sequence.songs {
        let mut tempo = 0;
        for number in song.rows.clone() {
            let row = &sequence.rows[number];
            row_offsets.push(words.len() as u32);
            // A row that can be jumped to says its tempo, whatever came before.
            let is_first = words[row.position] == 0;
            let is_entry = is_first || sequence.songs.iter().any(|song| song.goes_on_at == number);
            words[row.position] = if is_first { words.len() as u32 } else { words[row.position] };
            if std::mem::replace(&mut tempo, row.tempo) != row.tempo || is_entry {
                words.push(Event::Tempo(tempo).pack());
            }
            let mut tick = 0;
            while tick < row.ticks() {
                while let Some((at, _)) = notes.next_if(|(_, note)| note.start == (number, tick)) {
                    let (voice, run) =
                        (voices[at] as u32, (tune.orders.len() + offsets[at]) as u32);
                    words.push(Event::Note { voice, run }.pack());
                }
                let next =
                    notes.peek().map(|(_, note)| note.start).filter(|start| start.0 == number);
                let ticks =
                    ((next.map_or(row.ticks(), |start| start.1) - tick) as u32).min(LONGEST_WAIT);
                words.push(
                    Event::Wait { ticks, position: row.position as u8, row: row.row as u16 }.pack(),
                );
                tick += ticks as usize;
            }
        }
        words.push(Event::Jump(if loops { row_offsets[song.goes_on_at] } else { 0 }).pack());
    }
    words
}
