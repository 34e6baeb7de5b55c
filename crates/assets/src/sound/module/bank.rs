//! The samples that a module's notes use, encoded and laid end to end.

use std::collections::{BTreeMap, BTreeSet};

use clutch_core::sound::adpcm::{Block, BLOCK_SAMPLES};
use clutch_core::sound::OUTPUT_RATE;

use super::perform::{level, Note};
use super::tune::Tune;
use crate::sound::fit::Plan;
use crate::sound::sampled::FREE_BYTES;
use crate::{Error, Result};

/// The fastest that a sample is played, with room for the resampling of its loop.
const TOP_RATE: f32 = 3.85 * OUTPUT_RATE as f32;

/// A sample, and how many times its rate was halved so that a high note is within a voice's reach.
type Version = (usize, u32);

struct Stored {
    /// Its first block, and the one that it goes back to.
    start: usize,
    repeat: usize,
    /// Its frames for each of the original's.
    ratio: f64,
    blocks: usize,
}

pub struct Bank {
    pub blocks: Vec<Block>,
    stored: BTreeMap<Version, Stored>,
}

fn version(note: &Note) -> Version {
    let heard = note.ticks.iter().filter(|tick| level(tick) > 0);
    let top = heard.fold(0.0, |top, tick| tick.rate.max(top));
    (note.sample, ((top / TOP_RATE).log2().ceil() as u32).min(4))
}

fn block_at(offset: usize, ratio: f64, blocks: usize) -> usize {
    ((offset as f64 * ratio / BLOCK_SAMPLES as f64).round() as usize).min(blocks - 1)
}

impl Bank {
    pub fn new(tune: &Tune, notes: &[Note]) -> Result<Self> {
        let mut offsets: BTreeMap<Version, BTreeSet<usize>> = BTreeMap::new();
        notes
            .iter()
            .for_each(|note| _ = offsets.entry(version(note)).or_default().insert(note.offset));
        let plan = |&(sample, halvings): &Version| {
            Plan::new(&tune.samples[sample].recording, 0.5_f64.powi(halvings as i32), BLOCK_SAMPLES)
        };
        let plans: Vec<Plan> = offsets.keys().map(plan).collect();
        let bytes: usize = plans.iter().map(|plan| (plan.frames / BLOCK_SAMPLES + 1) * 16).sum();
        if bytes > FREE_BYTES {
            let cause = format!("its samples need {bytes} bytes of sound RAM, of {FREE_BYTES}");
            return Err(
                Error::new(cause).help("shorten them, or export the song as WAV to stream it")
            );
        }
        let mut bank = Self { blocks: Vec::new(), stored: BTreeMap::new() };
        for ((version, offsets), plan) in offsets.into_iter().zip(plans) {
            let fitted = plan.apply(&tune.samples[version.0].recording);
            let (ratio, blocks) = (fitted.rate, plan.frames / BLOCK_SAMPLES);
            let entries = offsets.iter().map(|&offset| block_at(offset, ratio, blocks));
            let vag = fitted.encode(&Vec::from_iter(entries.filter(|&block| block > 0)));
            let start = bank.blocks.len();
            let repeat = start + vag.loop_start.unwrap_or(blocks);
            bank.blocks.extend(vag.flagged_blocks());
            bank.stored.insert(version, Stored { start, repeat, ratio, blocks });
        }
        Ok(bank)
    }

    /// The first word of a note's run, which has its start and repeat addresses in eights of bytes,
    /// and what its rates must be multiplied by.
    pub fn find(&self, note: &Note) -> (u32, f64) {
        let Stored { start, repeat, ratio, blocks } = self.stored[&version(note)];
        let start = start + block_at(note.offset, ratio, blocks);
        ((2 * start as u32) | ((2 * repeat as u32) << 16), ratio)
    }
}
