//! What a manifest says of a sound or a piece of music.

use std::ops::Range;

use crate::{Error, Result};

/// How a sound or a piece of music is converted.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// What it is for.
    pub purpose: Purpose,
    /// Samples a second, in place of the file's own.
    pub rate: Option<u32>,
    /// What its samples are multiplied by.
    pub volume: Option<f64>,
    /// How it repeats.
    pub repeat: Repeat,
}

/// What a file is converted for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// To be played from sound RAM, in mono.
    #[default]
    Effect,
    /// A module is compiled, and a recording is streamed from the disc.
    Music,
    /// To be the CD audio track of this number.
    Track(u8),
}

/// Whether a sound loops.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Repeat {
    /// Music always does. An effect does if its file has a loop.
    #[default]
    Usual,
    /// It plays once.
    Never,
    /// By its file's loop, or else from end to start.
    Always,
    /// Between these samples of the file.
    Between(Range<usize>),
}

impl Settings {
    /// Refuses a rate or a volume that can only be a slip.
    pub fn check(&self) -> Result<()> {
        match (self.rate, self.volume) {
            (Some(rate @ (..1000 | 48_001..)), _) => {
                Err(Error::new(format!("a rate of {rate} Hz is outside 1000 to 48000")))
            }
            (_, Some(volume)) if !(volume > 0.0 && volume <= 16.0) => {
                Err(Error::new(format!("a volume of {volume} is not above 0 and up to 16"))
                    .help("it is a factor, so write 0.5 for half"))
            }
            _ => Ok(()),
        }
    }
}
