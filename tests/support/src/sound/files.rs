//! WAV and MOD files, written from their specifications.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

pub fn chunk(name: &str, body: &[u8]) -> Vec<u8> {
    [name.as_bytes(), &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

pub fn riff(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk("RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

pub fn format_chunk(tag: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let (frame, speed) = (channels * bits / 8, rate.wrapping_mul((channels * bits / 8).into()));
    let halves = [
        tag,
        channels,
        rate as u16,
        (rate >> 16) as u16,
        speed as u16,
        (speed >> 16) as u16,
        frame,
        bits,
    ];
    chunk("fmt ", bytemuck::cast_slice(&halves))
}

pub fn loop_chunk(kind: u32, frames: RangeInclusive<u32>) -> Vec<u8> {
    let words = [0, 0, 0, 60, 0, 0, 0, 1, 0, 0, kind, *frames.start(), *frames.end(), 0, 0];
    chunk("smpl", bytemuck::cast_slice(&words))
}

/// A 16-bit file.
pub fn wav(rate: u32, channels: &[Vec<i16>], repeats: Option<RangeInclusive<u32>>) -> Vec<u8> {
    let frames = (0..channels[0].len()).flat_map(|at| channels.iter().map(move |it| it[at]));
    let data = chunk("data", bytemuck::cast_slice(&Vec::from_iter(frames)));
    let repeats = repeats.map_or(Vec::new(), |frames| loop_chunk(0, frames));
    riff(&[format_chunk(1, channels.len() as u16, rate, 16), data, repeats])
}

/// `frames` of a sine of amplitude 12,000 that has `cycles` in each `period` frames.
pub fn sine(frames: usize, cycles: usize, period: usize) -> Vec<i16> {
    (0..frames)
        .map(|at| (12_000.0 * (TAU * (at * cycles) as f64 / period as f64).sin()).round() as i16)
        .collect()
}

/// A rising tone with a little noise, which is like no other part of itself.
pub fn chirp(frames: usize, seed: u64) -> Vec<i16> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let tone = |at: usize| 14_000.0 * (0.02 * at as f64 + 1.5e-5 * (at * at) as f64).sin();
    (0..frames).map(|at| tone(at) as i16 + rng.i16(-600..600)).collect()
}

/// A cell of a MOD: its pattern, row and channel, its period, and its effect and value.
pub type Cell = (usize, usize, usize, u16, u16);

/// A MOD whose one sample is a sine that loops every 30 frames, and whose patterns play in order.
pub fn module(channels: usize, cells: &[Cell]) -> Vec<u8> {
    let patterns = 1 + cells.iter().map(|cell| cell.0).max().unwrap_or(0);
    let mut file = vec![0; 1080];
    file[42..50].copy_from_slice(&[0, 30, 0, 64, 0, 15, 0, 15]);
    file[950] = patterns as u8;
    (0..patterns).for_each(|pattern| file[952 + pattern] = pattern as u8);
    file.extend(
        match channels {
            4 => "M.K.".into(),
            ..10 => format!("{channels}CHN"),
            _ => format!("{channels}CH"),
        }
        .bytes(),
    );
    file.resize(1084 + patterns * 256 * channels, 0);
    for &(pattern, row, channel, period, effect) in cells {
        let word = (u32::from(period) << 16) | (u32::from(period != 0) << 12) | u32::from(effect);
        file[1084 + 4 * ((64 * pattern + row) * channels + channel)..][..4]
            .copy_from_slice(&word.to_be_bytes());
    }
    file.extend(sine(60, 1, 30).iter().map(|sample| (sample / 100) as u8));
    file
}

/// The rows of [`scale`] last a tenth of a second, and each fourth has the next of these periods.
pub const SCALE: [u16; 8] = [428, 381, 339, 320, 285, 254, 226, 214];

/// Two patterns of 16 rows.
pub fn scale() -> Vec<u8> {
    let notes = SCALE.iter().enumerate().map(|(at, &period)| (at / 4, at % 4 * 4, 0, period, 0));
    let others =
        [(0, 0, 1, 0, 0xF05), (1, 0, 1, 0, 0xF05), (0, 15, 1, 0, 0xD00), (1, 15, 1, 0, 0xD00)];
    module(4, &Vec::from_iter(notes.chain(others)))
}

/// The frames of [`stream`], and the cycles of its left and right sines in them.
pub const STREAM: (usize, [usize; 2]) = (150_001, [1499, 2251]);

pub fn stream() -> Vec<u8> {
    wav(44_100, &STREAM.1.map(|cycles| sine(STREAM.0, cycles, STREAM.0)), None)
}

/// The channels of a CD track of 4.2 seconds.
pub fn track() -> [Vec<i16>; 2] {
    [1, 2].map(|seed| chirp(185_220, seed))
}
