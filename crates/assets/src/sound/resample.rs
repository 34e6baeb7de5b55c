//! Changing a sound's rate, by a windowed sinc.
//!
//! A loop is seamless only if it is resampled by an exact ratio, from a known phase. The libraries
//! that change the rate of a stream promise neither.

use std::f64::consts::PI;

/// The zeros of the sinc on each side.
const ZEROS: f64 = 24.0;
/// The filter is worked out for this many places between two samples.
const PHASES: f64 = 4096.0;

/// How many source samples on each side an output sample depends on, at `ratio` outputs an input.
pub fn reach(ratio: f64) -> usize {
    (ZEROS / ratio.min(1.0)).ceil() as usize
}

/// `count` samples at `ratio` times the rate of `source`, which gives the sample at any place.
pub fn resample(source: impl Fn(usize) -> i16, ratio: f64, count: usize) -> Vec<i16> {
    if ratio == 1.0 {
        return (0..count).map(source).collect();
    }
    let (reach, phases) = (reach(ratio), (PHASES * ratio.min(1.0)).ceil() as usize);
    let taps = 2 * reach;
    // Close to 1, so little lies above the new limit that it is better to keep the treble.
    let cutoff = if ratio < 0.95 { ratio * 0.94 } else { 1.0 };
    let filters: Vec<Vec<f32>> =
        (0..=phases).map(|phase| filter(phase as f64 / phases as f64, reach, cutoff)).collect();
    let mut input = vec![0; reach - 1];
    input.extend((0..(count as f64 / ratio) as usize + taps).map(source));
    let sample = |at: usize| {
        let place = at as f64 / ratio;
        let filter = &filters[(place.fract() * phases as f64).round() as usize][..];
        let (input, mut sum, mut tap) = (&input[place as usize..][..taps], 0.0, 0);
        while tap < taps {
            (sum, tap) = (sum + filter[tap] * input[tap] as f32, tap + 1);
        }
        sum.round() as i16
    };
    (0..count).map(sample).collect()
}

fn filter(phase: f64, reach: usize, cutoff: f64) -> Vec<f32> {
    let weight = |tap: usize| {
        let distance = tap as f64 + 1.0 - reach as f64 - phase;
        let (angle, edge) = (PI * distance * cutoff, (PI * distance / reach as f64).cos());
        let blackman = 0.34 + 0.5 * edge + 0.16 * edge * edge;
        blackman * if angle == 0.0 { 1.0 } else { angle.sin() / angle }
    };
    let weights: Vec<f64> = (0..2 * reach).map(weight).collect();
    let sum: f64 = weights.iter().sum();
    weights.iter().map(|weight| (weight / sum) as f32).collect()
}
