//! Samples to ADPCM.
//!
//! Each sample can be rounded up or down, and the choice changes what is predicted after it. So
//! several paths are followed at once, on into the next block, and the one that errs least is kept.
//!
//! A build script is not optimised, so the inner loops call nothing and use no iterators.

use clutch_core::sound::adpcm::{Block, Decoder, BLOCK_SAMPLES, FILTERS};

/// The paths that are followed, and the headers that they are tried with.
const PATHS: usize = 8;
const HEADERS: usize = 3;

type Samples = [i32; BLOCK_SAMPLES];

#[derive(Clone, Copy)]
struct Header {
    filter: usize,
    /// A nibble is shifted left by this.
    scale: u32,
}

#[derive(Clone, Copy, Default)]
struct Path {
    error: i64,
    last: i32,
    earlier: i32,
    /// The path that it started the block from, and then a bit for each sample that was rounded up.
    choices: u32,
}

/// Paths, best first.
#[derive(Clone, Copy, Default)]
struct Beam {
    paths: [Path; PATHS],
    count: usize,
}

/// Encodes whole blocks of `samples`, with no flags. A block for which `is_entry` is true predicts
/// nothing, so that a voice can start there.
pub fn encode(samples: &[i16], is_entry: impl Fn(usize) -> bool) -> Vec<Block> {
    let mut blocks = Vec::with_capacity(samples.len() / BLOCK_SAMPLES);
    // Each path, and the last block by which it came, which is not yet settled.
    let mut survivors = vec![(Path::default(), None)];
    for (number, samples) in samples.chunks_exact(BLOCK_SAMPLES).enumerate() {
        let samples: Samples = std::array::from_fn(|at| samples[at].into());
        let mut start = Beam { count: survivors.len(), ..Beam::default() };
        for (at, (path, _)) in survivors.iter().enumerate() {
            start.paths[at] = Path { choices: at as u32, ..*path };
        }
        let mut ends: Vec<(Path, Header)> = Vec::with_capacity(PATHS * HEADERS);
        let filters = if is_entry(number) { 1 } else { FILTERS.len() };
        for header in likely_headers(&samples, start.paths[0], filters) {
            let bound = ends.get(PATHS - 1).map_or(i64::MAX, |(path, _)| path.error);
            let beam = search(&samples, header, start, bound);
            ends.extend(beam.paths[..beam.count].iter().map(|&path| (path, header)));
            ends.sort_by_key(|(path, _)| path.error);
        }
        let origin = |path: &Path| (path.choices >> BLOCK_SAMPLES) as usize;
        let best = origin(&ends[0].0);
        blocks.extend(survivors[best].1);
        ends.retain(|(path, _)| origin(path) == best);
        survivors.clear();
        for (path, header) in ends.into_iter().take(PATHS) {
            survivors.push((path, Some(replay(&samples, header, start.paths[best], path.choices))));
        }
    }
    blocks.extend(survivors[0].1);
    blocks
}

/// The squared error of `blocks` against `samples`, from the state that `decoder` is in.
pub fn squared_error(decoder: &mut Decoder, blocks: &[Block], samples: &[i16]) -> f64 {
    let decoded = blocks.iter().flat_map(|block| decoder.decode(block));
    decoded.zip(samples).map(|(got, &wanted)| (f64::from(got) - f64::from(wanted)).powi(2)).sum()
}

/// The headers that do best when every sample is rounded to the nearest.
fn likely_headers(samples: &Samples, from: Path, filters: usize) -> Vec<Header> {
    let mut ranked = Vec::with_capacity(3 * filters);
    let scales = (0..filters).map(|filter| (filter, fitting_scale(samples, from, filter)));
    let scales: Vec<_> = scales.collect();
    let finest = scales.iter().map(|&(_, scale)| scale).min().unwrap_or(0);
    for (filter, scale) in scales.into_iter().filter(|&(_, scale)| scale <= finest + 1) {
        // A finer scale may clip only a peak or two, and a coarser one has room for earlier errors.
        for scale in scale.saturating_sub(1)..=(scale + 1).min(12) {
            let header = Header { filter, scale };
            ranked.push((nearest_error(samples, header, from), header));
        }
    }
    ranked.sort_by_key(|&(error, _)| error);
    // The search never makes up for an error that is twice the best.
    let limit = 2 * ranked[0].0;
    let close = ranked.iter().take_while(|(error, _)| *error <= limit);
    close.take(if limit == 0 { 1 } else { HEADERS }).map(|&(_, header)| header).collect()
}

/// The least scale at which nibbles reach all that `filter` fails to predict.
fn fitting_scale(samples: &Samples, from: Path, filter: usize) -> u32 {
    let (first, second) = FILTERS[filter];
    let (mut last, mut earlier, mut peak, mut at) = (from.last, from.earlier, 0, 0);
    while at < BLOCK_SAMPLES {
        let miss = samples[at] - ((last * first) >> 6) - ((earlier * second) >> 6);
        peak |= miss ^ (miss >> 31);
        (last, earlier, at) = (samples[at], last, at + 1);
    }
    (i32::BITS - (peak >> 3).leading_zeros()).min(12)
}

macro_rules! clamp {
    ($value:expr, $low:expr, $high:expr) => {{
        let value = $value;
        if value < $low {
            $low
        } else if value > $high {
            $high
        } else {
            value
        }
    }};
}

fn nearest_error(samples: &Samples, Header { filter, scale }: Header, from: Path) -> i64 {
    let ((first, second), half) = (FILTERS[filter], 1 << scale >> 1);
    let (mut last, mut earlier, mut error, mut at) = (from.last, from.earlier, 0, 0);
    while at < BLOCK_SAMPLES {
        let predicted = ((last * first) >> 6) + ((earlier * second) >> 6);
        let nibble = clamp!((samples[at] - predicted + half) >> scale, -8, 7);
        (last, earlier) = (clamp!(predicted + (nibble << scale), -0x8000, 0x7FFF), last);
        let miss = (samples[at] - last) as i64;
        (error, at) = (error + miss * miss, at + 1);
    }
    error
}

/// Takes `beam` through a block, and drops any path whose error reaches `bound`.
fn search(samples: &Samples, Header { filter, scale }: Header, beam: Beam, bound: i64) -> Beam {
    let (first, second) = FILTERS[filter];
    let (mut one, mut other) = (beam, Beam::default());
    let (mut from, mut to, mut at) = (&mut one, &mut other, 0);
    while at < BLOCK_SAMPLES && from.count > 0 {
        let (wanted, mut worst, mut rank) = (samples[at], bound, 0);
        to.count = 0;
        while rank < from.count && from.paths[rank].error < worst {
            let path = from.paths[rank];
            let predicted = ((path.last * first) >> 6) + ((path.earlier * second) >> 6);
            let below = clamp!((wanted - predicted) >> scale, -8, 6);
            let mut up = 0;
            while up < 2 {
                let last = clamp!(predicted + ((below + up) << scale), -0x8000, 0x7FFF);
                let miss = (wanted - last) as i64;
                let error = path.error + miss * miss;
                if error < worst {
                    let mut place = if to.count < PATHS { to.count } else { PATHS - 1 };
                    to.count = place + 1;
                    while place > 0 && to.paths[place - 1].error > error {
                        to.paths[place] = to.paths[place - 1];
                        place -= 1;
                    }
                    let choices = (path.choices << 1) | up as u32;
                    to.paths[place] = Path { error, last, earlier: path.last, choices };
                    if to.count == PATHS {
                        worst = to.paths[PATHS - 1].error;
                    }
                }
                up += 1;
            }
            rank += 1;
        }
        (from, to, at) = (to, from, at + 1);
    }
    *from
}

/// The block that makes `choices` from the path `from`.
fn replay(samples: &Samples, Header { filter, scale }: Header, from: Path, choices: u32) -> Block {
    let (first, second) = FILTERS[filter];
    let (mut block, mut last, mut earlier, mut at) = ([0; 16], from.last, from.earlier, 0);
    block[0] = ((filter as u8) << 4) | (12 - scale as u8);
    while at < BLOCK_SAMPLES {
        let predicted = ((last * first) >> 6) + ((earlier * second) >> 6);
        let up = ((choices >> (BLOCK_SAMPLES - 1 - at)) & 1) as i32;
        let nibble = clamp!((samples[at] - predicted) >> scale, -8, 6) + up;
        (last, earlier) = (clamp!(predicted + (nibble << scale), -0x8000, 0x7FFF), last);
        block[2 + at / 2] |= (nibble as u8 & 15) << (at % 2 * 4);
        at += 1;
    }
    block
}
