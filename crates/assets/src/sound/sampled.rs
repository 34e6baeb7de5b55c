//! A recording as an effect, a stream or a CD track.

use clutch_core::iso::SECTOR_BYTES;
use clutch_core::sound::adpcm::{Block, BLOCK_SAMPLES};
use clutch_core::sound::stream::{self, HALF_BYTES, SECTOR_SAMPLES};
use clutch_core::sound::{
    GRANULE_BYTES, OUTPUT_RATE, RAM_BYTES, RESERVED_BYTES, TOP_PITCH, UNIT_PITCH,
};

use super::fit::Plan;
use super::recording::Recording;
use super::vag::Vag;
use super::{Audio, Compiled, Repeat, Settings};
use crate::limits::SOUND_FRAMES;
use crate::{Error, Result};

/// The sound RAM that a game can have.
pub const FREE_BYTES: usize = RAM_BYTES - RESERVED_BYTES;

/// The pitch register for `rate` samples a second.
pub fn pitch(rate: f64) -> u16 {
    let pitch = rate * f64::from(UNIT_PITCH) / f64::from(OUTPUT_RATE);
    (pitch.round() as u16).clamp(1, TOP_PITCH)
}

/// `blocks`, padded to what DMA writes.
pub fn padded(blocks: &[Block]) -> Vec<u8> {
    let mut bytes = blocks.as_flattened().to_vec();
    bytes.resize(bytes.len().next_multiple_of(GRANULE_BYTES), 0);
    bytes
}

fn ram_bytes(frames: usize) -> usize {
    (frames / BLOCK_SAMPLES + 1) * size_of::<Block>()
}

pub fn fits_ram(recording: &Recording) -> bool {
    let ratio = ratio(recording, None, OUTPUT_RATE);
    ram_bytes(Plan::new(recording, ratio, BLOCK_SAMPLES).frames) <= FREE_BYTES
}

pub fn effect(recording: Recording, vag: Option<Vag>, settings: &Settings) -> Result<Compiled> {
    let vag = mono(recording, vag, settings, OUTPUT_RATE, FREE_BYTES)?;
    let data = padded(&vag.flagged_blocks());
    let audio = Audio::Wave { pitch: pitch(vag.rate), bytes: data.len() };
    Ok(Compiled { audio, data, notes: Vec::new() })
}

/// Encodes `recording` in mono. `vag` is kept as it is, unless `settings` ask for a change.
pub fn mono(
    recording: Recording,
    vag: Option<Vag>,
    settings: &Settings,
    top_rate: u32,
    most_bytes: usize,
) -> Result<Vag> {
    let is_changed = settings.rate.is_some_and(|rate| rate != recording.rate)
        || settings.volume.is_some()
        || settings.repeat != Repeat::Usual;
    if let Some(vag) = vag.filter(|vag| !is_changed && vag.channels.len() == 1 && vag.rate <= 48e3)
    {
        return Ok(vag);
    }
    let recording = adjusted(recording.into_mono(), settings, false)?;
    let plan = plan(&recording, ratio(&recording, settings.rate, top_rate), BLOCK_SAMPLES)?;
    if ram_bytes(plan.frames) > most_bytes {
        let cause =
            format!("it needs {} bytes of sound RAM, of {most_bytes}", ram_bytes(plan.frames));
        return Err(
            Error::new(cause).help("lower its `rate`, or list it under [[music]] to stream it")
        );
    }
    Ok(plan.apply(&recording).encode(&[]))
}

pub fn stream(recording: Recording, settings: &Settings) -> Result<Compiled> {
    let recording = adjusted(recording, settings, true)?;
    let plan = plan(&recording, ratio(&recording, settings.rate, OUTPUT_RATE), SECTOR_SAMPLES)?;
    let vag = plan.apply(&recording).encode(&[]);
    let [left, right] = [0, vag.channels.len() - 1].map(|side| vag.channels[side].as_flattened());
    let halves = left.chunks(HALF_BYTES).zip(right.chunks(HALF_BYTES));
    let mut data = halves.flat_map(<[_; 2]>::from).collect::<Vec<_>>().concat();
    let mut crc = flate2::Crc::new();
    crc.update(&data);
    for (sector, number) in
        bytemuck::cast_slice_mut::<_, [u8; SECTOR_BYTES]>(&mut data).iter_mut().zip(0..)
    {
        stream::mark(sector, crc.sum(), number);
    }
    let loop_start = vag.loop_start.map(|block| (block * BLOCK_SAMPLES / SECTOR_SAMPLES) as u32);
    let audio = Audio::Stream { pitch: pitch(vag.rate), checksum: crc.sum(), loop_start };
    Ok(Compiled { audio, data, notes: Vec::new() })
}

pub fn track(recording: Recording, number: u8, settings: &Settings) -> Result<Compiled> {
    if settings.rate.is_some() || matches!(settings.repeat, Repeat::Between(_)) {
        let cause = "a CD track is always 44100 Hz, and repeats only as a whole";
        return Err(Error::new(cause).help("leave out `rate` and the loop's points"));
    }
    let once = Settings { repeat: Repeat::Never, ..settings.clone() };
    let recording = adjusted(recording, &once, false)?;
    let ratio = ratio(&recording, Some(OUTPUT_RATE), OUTPUT_RATE);
    let channels = plan(&recording, ratio, 1)?.apply(&recording).channels;
    let (left, right) = (&channels[0], &channels[channels.len() - 1]);
    let mut data = Vec::with_capacity(4 * left.len());
    for (&left, &right) in left.iter().zip(right) {
        data.extend_from_slice(bytemuck::bytes_of(&[left.to_le(), right.to_le()]));
    }
    let audio = Audio::Track { number, loops: settings.repeat != Repeat::Never };
    Ok(Compiled { audio, data, notes: Vec::new() })
}

fn ratio(recording: &Recording, asked: Option<u32>, top_rate: u32) -> f64 {
    f64::from(asked.unwrap_or(recording.rate.min(top_rate))) / f64::from(recording.rate)
}

fn plan(recording: &Recording, ratio: f64, unit: usize) -> Result<Plan> {
    let plan = Plan::new(recording, ratio, unit);
    let cause =
        format!("at its new rate, {} samples is past the limit of {SOUND_FRAMES}", plan.frames);
    (plan.frames <= SOUND_FRAMES).then_some(plan).ok_or_else(|| Error::new(cause).help("split it"))
}

/// `recording` with the volume and loop of `settings`, which goes only forwards.
fn adjusted(mut recording: Recording, settings: &Settings, is_music: bool) -> Result<Recording> {
    if let (Some(fault), Repeat::Usual | Repeat::Always) = (&recording.loop_fault, &settings.repeat)
    {
        return Err(fault.clone());
    }
    let (frames, own) = (recording.frames(), recording.repeats.take());
    recording.repeats = match &settings.repeat {
        Repeat::Never => None,
        Repeat::Usual if !is_music => own,
        Repeat::Usual | Repeat::Always => own.or(Some(0..frames)),
        Repeat::Between(asked) if asked.end > frames || asked.is_empty() => {
            let (start, end) = (asked.start, asked.end);
            let cause =
                format!("the loop, samples {start} to {end}, is outside its {frames} samples");
            return Err(Error::new(cause).help("count the samples of one channel of the file"));
        }
        Repeat::Between(asked) => {
            recording.is_ping_pong = false;
            Some(asked.clone())
        }
    };
    if let Some(volume) = settings.volume {
        let scale = |sample: &mut i16| *sample = (f64::from(*sample) * volume).round() as i16;
        recording.channels.iter_mut().flatten().for_each(scale);
    }
    recording.unfold();
    Ok(recording)
}
