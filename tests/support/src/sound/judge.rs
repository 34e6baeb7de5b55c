//! Measures of sound.

use std::f64::consts::TAU;

/// Decodes ADPCM blocks as a voice does, following their flags, for at most `count` samples.
pub fn play_blocks(bytes: &[u8], count: usize) -> Vec<i16> {
    let (mut samples, mut at, mut repeat) = (vec![0_i16; 2], 0, 0);
    while samples.len() < count + 2 {
        let (shift, filter, flags) = (bytes[at] % 16, usize::from(bytes[at] / 16), bytes[at + 1]);
        for nibble in bytes[at + 2..at + 16].iter().flat_map(|byte| [byte % 16, byte / 16]) {
            let step = (i32::from(nibble) + 8) % 16 - 8;
            let past = |back: usize, weights: [i32; 5]| {
                (i32::from(samples[samples.len() - back]) * weights[filter]).div_euclid(64)
            };
            let value = step * (4096 >> shift)
                + past(1, [0, 60, 115, 98, 122])
                + past(2, [0, 0, -52, -55, -60]);
            samples.push(value.clamp(-32_768, 32_767) as i16);
        }
        repeat = if flags & 4 != 0 { at } else { repeat };
        at = match flags & 3 {
            1 => break,
            3 => repeat,
            _ => at + 16,
        };
    }
    samples.into_iter().skip(2).take(count).collect()
}

/// What the console's interpolation makes of `samples` at 44.1 kHz, one sample late.
pub fn interpolated(samples: &[i16]) -> Vec<i16> {
    let weights = [0x12C7, 0x59B3, 0x1307, -1];
    let sum = |four: &[i16]| {
        four.iter().zip(weights).map(|(&it, weight)| i32::from(it) * weight).sum::<i32>()
    };
    samples.windows(4).map(|four| (sum(four) >> 15) as i16).collect()
}

/// The root mean square.
pub fn level(samples: &[i16]) -> f64 {
    (samples.iter().map(|&it| f64::from(it).powi(2)).sum::<f64>() / samples.len() as f64).sqrt()
}

/// Signal to noise in decibels.
pub fn fidelity(wanted: &[i16], got: &[i16]) -> f64 {
    let noise =
        wanted.iter().zip(got).map(|(&a, &b)| (f64::from(a) - f64::from(b)).powi(2)).sum::<f64>();
    10.0 * (level(wanted).powi(2) * wanted.len() as f64 / noise).log10()
}

/// The cycles a sample of a tone, from its first and last rises through zero.
pub fn frequency(samples: &[i16]) -> f64 {
    let rise = |(at, pair): (usize, &[i16])| {
        (pair[0] < 0 && pair[1] >= 0)
            .then(|| at as f64 - f64::from(pair[0]) / (f64::from(pair[1]) - f64::from(pair[0])))
    };
    let rises: Vec<f64> = samples.windows(2).enumerate().filter_map(rise).collect();
    assert!(rises.len() > 2, "there is no tone");
    (rises.len() - 1) as f64 / (rises[rises.len() - 1] - rises[0])
}

pub fn cents(got: f64, wanted: f64) -> f64 {
    1200.0 * (got / wanted).log2().abs()
}

/// How far a tone ever strays from one pure sine, as a share of its amplitude. A gap, a click or a
/// jump in phase shows here.
pub fn roughness(samples: &[i16]) -> f64 {
    let step = TAU * frequency(samples);
    let mean = |wave: fn(f64) -> f64| {
        let products =
            samples.iter().enumerate().map(|(at, &it)| f64::from(it) * wave(step * at as f64));
        2.0 * products.sum::<f64>() / samples.len() as f64
    };
    let (sine, cosine) = (mean(f64::sin), mean(f64::cos));
    let miss = |(at, &it): (usize, &i16)| {
        (f64::from(it) - sine * (step * at as f64).sin() - cosine * (step * at as f64).cos()).abs()
    };
    samples.iter().enumerate().map(miss).fold(0.0, f64::max) / sine.hypot(cosine)
}

/// `samples` from the first that is not near zero to the last.
pub fn trimmed(samples: &[i16]) -> &[i16] {
    let is_heard = |sample: &i16| sample.unsigned_abs() > 8;
    let first = samples.iter().position(is_heard).expect("it is silent");
    &samples[first..=samples.iter().rposition(is_heard).unwrap()]
}

/// Where in `heard` all of `wanted` is, with no sample more than `slack` out.
pub fn find(heard: &[i16], wanted: &[i16], slack: u16) -> Option<usize> {
    heard
        .windows(wanted.len())
        .position(|part| part.iter().zip(wanted).all(|(a, b)| a.abs_diff(*b) <= slack))
}

pub fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let count = one.len().min(other.len());
    let [one, other] = [one, other].map(|values| {
        let mean = values[..count].iter().sum::<f64>() / count as f64;
        Vec::from_iter(values[..count].iter().map(|value| value - mean))
    });
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt()
}

/// The amplitude at `frequency` cycles a sample, in a Hann window over `samples`.
pub fn amplitude_at(samples: &[i16], frequency: f64) -> f64 {
    let (factor, turn) = (2.0 * (TAU * frequency).cos(), 2.0 * (TAU / samples.len() as f64).cos());
    let (mut last, mut earlier, mut cosine, mut before, mut at) = (0.0, 0.0, 1.0, turn / 2.0, 0);
    while at < samples.len() {
        (last, earlier) = (samples[at] as f64 * (1.0 - cosine) + factor * last - earlier, last);
        (cosine, before, at) = (turn * cosine - before, cosine, at + 1);
    }
    2.0 * (last * last + earlier * earlier - factor * last * earlier).max(0.0).sqrt()
        / samples.len() as f64
}

/// Real sounds, and what psxavenc (bdc24e8) scores on each by the rounding that it assumes.
pub const BASELINES: [(&str, f64); 8] = [
    ("piano.flac", 60.21),
    ("cymbal.flac", 22.05),
    ("meow-stereo.wav", 40.82),
    ("glass-48k-bext.wav", 23.41),
    ("speech.wav", 49.33),
    ("coin-8bit.wav", 24.70),
    ("loop-type-1024.wav", 33.47),
    ("break.ogg", 29.71),
];

/// The [`fidelity`] of a file as `clutch convert` encodes it.
pub fn encoded_fidelity(path: &std::path::Path) -> f64 {
    let file = clutch_assets::sound::SoundFile::open(path).unwrap();
    let mono = file.recording().unwrap().clone().into_mono();
    let wanted =
        &mono.channels[0][..mono.repeats.as_ref().map_or(mono.frames(), |repeats| repeats.end)];
    fidelity(
        wanted,
        &play_blocks(&file.to_vag(&Default::default(), "").unwrap()[48..], wanted.len()),
    )
}
