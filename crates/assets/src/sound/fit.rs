//! Makes a sound and its loop whole units long, since the hardware loops only whole blocks.
//!
//! The loop's start is moved later, by playing a little of the loop as part of what leads to it.
//! Its length is fitted by repeating it, by a splice where that cannot be heard, or else by a slight
//! change of rate that the pitch makes up for.

use std::ops::Range;

use clutch_core::sound::adpcm::{Block, Decoder, BLOCK_SAMPLES};

use super::encode::{encode, squared_error};
use super::recording::Recording;
use super::resample::{reach, resample};
use super::vag::Vag;

/// A loop is repeated up to this many samples, to come out whole.
const LONGEST_UNROLLED: usize = 4096;
/// A resampled loop is at least this many units, which keeps its rate within 3%.
const FEWEST_UNITS: f64 = 18.0;
/// The samples over which a splice fades.
const SPLICE: usize = 64;

/// Samples in whole units.
pub struct Fitted {
    pub rate: f64,
    pub channels: Vec<Vec<i16>>,
    /// The sample that follows the last, if it loops.
    pub loop_start: Option<usize>,
}

/// How a recording will be fitted, which gives its size before any work is done.
pub struct Plan {
    ratio: f64,
    loop_start: Option<usize>,
    pub frames: usize,
    /// The samples that a splice adds to the loop.
    splice: isize,
}

impl Plan {
    /// For `recording` at about `ratio` times its rate, in multiples of `unit`.
    pub fn new(recording: &Recording, ratio: f64, unit: usize) -> Self {
        let Some(repeats) = &recording.repeats else {
            let frames =
                ((recording.frames() as f64 * ratio).ceil() as usize).next_multiple_of(unit);
            return Self { ratio, loop_start: None, frames, splice: 0 };
        };
        let length = repeats.len();
        let nearest = |samples: f64| (samples / unit as f64).round() as usize * unit;
        let mut multiples = (length..=LONGEST_UNROLLED.max(length)).step_by(length);
        // A loop of one block has the flags of a VAG's terminator.
        let whole = multiples.find(|&samples| samples % unit == 0 && samples > BLOCK_SAMPLES);
        let splice = nearest(length as f64) as isize - length as isize;
        let (ratio, samples, splice) = match whole {
            Some(samples) if ratio == 1.0 => (ratio, samples, 0),
            None if ratio == 1.0 && hides_splice(recording, repeats, splice) => {
                (ratio, nearest(length as f64), splice)
            }
            _ => {
                let times = (FEWEST_UNITS * unit as f64 / (length as f64 * ratio)).ceil();
                let samples = nearest(length as f64 * ratio * times);
                (samples as f64 / (length as f64 * times), samples, 0)
            }
        };
        // The samples just before the loop's start must be those just before its end.
        let settled = repeats.start + if ratio == 1.0 { 2 } else { 2 + reach(ratio) };
        let start = ((settled as f64 * ratio).ceil() as usize).next_multiple_of(unit);
        Self { ratio, loop_start: Some(start), frames: start + samples, splice }
    }

    pub fn apply(&self, recording: &Recording) -> Fitted {
        let channel = |samples: &Vec<i16>| match &recording.repeats {
            None => resample(|at| samples.get(at).copied().unwrap_or(0), self.ratio, self.frames),
            Some(repeats) if self.splice == 0 => {
                resample(|at| looped(samples, repeats, at), self.ratio, self.frames)
            }
            Some(repeats) => {
                let end = repeats.end.wrapping_add_signed(self.splice);
                let spliced: Vec<_> =
                    (0..end).map(|at| spliced(samples, repeats, end, at)).collect();
                (0..self.frames).map(|at| looped(&spliced, &(repeats.start..end), at)).collect()
            }
        };
        let (rate, channels) =
            (f64::from(recording.rate) * self.ratio, each(&recording.channels, channel));
        Fitted { rate, channels, loop_start: self.loop_start }
    }
}

/// Sample `at` of a sound that loops for ever.
fn looped(samples: &[i16], repeats: &Range<usize>, at: usize) -> i16 {
    samples
        [if at < repeats.end { at } else { repeats.start + (at - repeats.start) % repeats.len() }]
}

/// Sample `at` of a loop that fades, just before `end`, into what led to its own end.
fn spliced(samples: &[i16], repeats: &Range<usize>, end: usize, at: usize) -> i16 {
    let own = looped(samples, repeats, at);
    let Some(along) = (at + SPLICE).checked_sub(end) else { return own };
    let (own, other) = (i32::from(own), i32::from(samples[at + repeats.end - end]));
    (own + (other - own) * (along as i32 + 1) / SPLICE as i32) as i16
}

/// Whether adding `splice` samples changes the tempo by under a cent, and the sound by under -20 dB.
fn hides_splice(recording: &Recording, repeats: &Range<usize>, splice: isize) -> bool {
    let hides = |samples: &Vec<i16>| {
        let change = (repeats.end - SPLICE..repeats.end).map(|at| {
            let moved = looped(samples, repeats, at.wrapping_add_signed(splice));
            (f64::from(moved) - f64::from(samples[at])).powi(2) / SPLICE as f64
        });
        let power = samples[repeats.clone()].iter().map(|&sample| f64::from(sample).powi(2));
        100.0 * change.sum::<f64>() <= power.sum::<f64>() / repeats.len() as f64
    };
    repeats.len() > 1750 * splice.unsigned_abs() && recording.channels.iter().all(hides)
}

impl Fitted {
    /// Encodes it, so that a voice can start at each of the blocks `entries`.
    pub fn encode(&self, entries: &[usize]) -> Vag {
        let loop_start = self.loop_start.map(|start| start / BLOCK_SAMPLES);
        let channel = |samples: &Vec<i16>| {
            let blocks = encode(samples, |block| entries.contains(&block));
            match loop_start.filter(|&start| seam_is_rough(samples, &blocks, start)) {
                Some(start) => encode(samples, |block| block == start || entries.contains(&block)),
                None => blocks,
            }
        };
        Vag { rate: self.rate, channels: each(&self.channels, channel), loop_start }
    }
}

/// A loop's first block is predicted from two different pasts. They differ only by the encoding's
/// error, so that is usually better than a block that predicts nothing. This says whether it is not.
fn seam_is_rough(samples: &[i16], blocks: &[Block], start: usize) -> bool {
    let seam = start..blocks.len().min(start + 4);
    let wanted = &samples[seam.start * BLOCK_SAMPLES..seam.end * BLOCK_SAMPLES];
    let mut decoder = Decoder::default();
    // A decoder soon forgets, so it need not start at the beginning.
    blocks[blocks.len().saturating_sub(256)..].iter().for_each(|block| _ = decoder.decode(block));
    let unpredicted = encode(wanted, |block| block == 0);
    squared_error(&mut decoder, &blocks[seam], wanted)
        > squared_error(&mut Decoder::default(), &unpredicted, wanted)
}

/// Does `work` on each channel, at the same time.
fn each<T: Send>(channels: &[Vec<i16>], work: impl Fn(&Vec<i16>) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let others: Vec<_> = channels[1..].iter().map(|it| scope.spawn(|| work(it))).collect();
        let join = |thread: std::thread::ScopedJoinHandle<T>| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        [work(&channels[0])].into_iter().chain(others.into_iter().map(join)).collect()
    })
}
