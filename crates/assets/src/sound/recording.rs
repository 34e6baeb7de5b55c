//! Sampled sound, as any file gives it.

use std::ops::Range;

use crate::limits::SOUND_RATES;
use crate::{Error, Result};

/// Sampled sound, in one channel or two.
#[derive(Clone, Debug, Default)]
pub struct Recording {
    /// Samples a second.
    pub rate: u32,
    /// The channels that the file has. More than two are mixed down.
    pub file_channels: usize,
    /// The samples of each channel.
    pub channels: Vec<Vec<i16>>,
    /// The frames that repeat, if the file says so.
    pub repeats: Option<Range<usize>>,
    /// Whether they go forwards and backwards in turn.
    pub is_ping_pong: bool,
    /// Why the file's own loop cannot be played, if it has one that cannot.
    pub loop_fault: Option<Error>,
}

impl Recording {
    /// The samples in each channel.
    pub fn frames(&self) -> usize {
        self.channels.first().map_or(0, Vec::len)
    }

    /// Mixes its channels to one.
    pub fn into_mono(mut self) -> Self {
        if let [left, right] = &mut self.channels[..] {
            let mean =
                |left: i16, right: i16| ((i32::from(left) + i32::from(right) + 1) >> 1) as i16;
            left.iter_mut().zip(right).for_each(|(left, right)| *left = mean(*left, *right));
            self.channels.pop();
        }
        self
    }

    /// Turns a loop that goes to and fro into one that goes forwards.
    pub(super) fn unfold(&mut self) {
        let is_ping_pong = std::mem::take(&mut self.is_ping_pong);
        let Some(repeats) = self.repeats.as_mut().filter(|_| is_ping_pong) else { return };
        for samples in &mut self.channels {
            samples.truncate(repeats.end);
            samples.extend_from_within(repeats.clone());
            samples[repeats.end..].reverse();
        }
        repeats.end += repeats.len();
    }
}

pub(super) fn check_rate(rate: u32) -> Result<u32> {
    let (least, most) = SOUND_RATES.into_inner();
    SOUND_RATES.contains(&rate).then_some(rate).ok_or_else(|| {
        Error::new(format!("a rate of {rate} Hz is outside {least} to {most}"))
            .help("the file may be damaged, so save it again")
    })
}
