//! The runs of a cluster, as they grow.

use super::record::RunKey;
use crate::model::ModelError;

const MAX_RUNS: usize = 48;

/// Where each run lies. They follow each other from the start of the words that are passed in.
pub(super) struct RunList {
    /// Each run's key, and where it ends.
    runs: [(RunKey, usize); MAX_RUNS],
    count: usize,
}

impl RunList {
    pub fn new() -> Self {
        Self { runs: [(RunKey::default(), 0); MAX_RUNS], count: 0 }
    }

    /// How many more runs fit.
    pub fn spare(&self) -> usize {
        MAX_RUNS - self.count
    }

    /// The size of them all.
    pub fn words(&self) -> usize {
        self.start(self.count)
    }

    fn start(&self, run: usize) -> usize {
        run.checked_sub(1).map_or(0, |before| self.runs[before].1)
    }

    /// Each run's key, and where it lies.
    pub fn iter(&self) -> impl Iterator<Item = (RunKey, core::ops::Range<usize>)> + '_ {
        (0..self.count).map(|run| (self.runs[run].0, self.start(run)..self.runs[run].1))
    }

    /// Adds `records` to the run with `key`, and returns its index. Headers are only given room.
    pub fn append(
        &mut self,
        key: RunKey,
        records: &[u32],
        words: &mut [u32],
    ) -> Result<usize, ModelError> {
        let (used, found) =
            (self.words(), self.runs[..self.count].iter().rposition(|run| run.0 == key));
        let run = found.unwrap_or_else(|| {
            self.runs[self.count] = (key, used + key.header_words());
            self.count += 1;
            self.count - 1
        });
        let (end, used) = (self.runs[run].1, self.words());
        let rest = words.get_mut(end..used + records.len()).ok_or(ModelError::StorageFull)?;
        if end != used {
            rest.copy_within(..used - end, records.len());
        }
        rest[..records.len()].copy_from_slice(records);
        self.runs[run..self.count].iter_mut().for_each(|run| run.1 += records.len());
        Ok(run)
    }

    /// The records of a run.
    pub fn records<'w>(&self, run: usize, words: &'w mut [u32]) -> &'w mut [u32] {
        let (key, end) = self.runs[run];
        &mut words[self.start(run) + key.header_words()..end]
    }

    /// Takes `size` words off the end of a run, and the run itself if that empties it.
    pub fn shorten(&mut self, run: usize, mut size: usize, words: &mut [u32]) {
        let (key, end) = self.runs[run];
        let (used, is_emptied) = (self.words(), self.records(run, words).len() == size);
        if is_emptied {
            size += key.header_words();
            self.runs.copy_within(run + 1..self.count, run);
            self.count -= 1;
        }
        words.copy_within(end..used, end - size);
        self.runs[run..self.count].iter_mut().for_each(|run| run.1 -= size);
    }
}
