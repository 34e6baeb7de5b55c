//! What the console sounded like.

use std::path::Path;

use clutch_core::sound::{wav_header, OUTPUT_RATE};

use crate::Error;

/// The sound of some frames, from [`Session::listen`](crate::Session::listen).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Audio {
    /// Left and right, [`Self::RATE`] times a second. Mednafen records at three quarters of the
    /// volume, and that is undone, so each is within 1 of what the console put out.
    pub samples: Vec<[i16; 2]>,
}

impl Audio {
    /// Samples a second.
    pub const RATE: u32 = OUTPUT_RATE;

    /// One channel: 0 for the left, or 1.
    pub fn side(&self, side: usize) -> Vec<i16> {
        self.samples.iter().map(|sample| sample[side]).collect()
    }

    /// The root mean square of each channel, where 1 is the loudest sample.
    pub fn loudness(&self) -> [f64; 2] {
        [0, 1].map(|side| {
            let power: f64 =
                self.samples.iter().map(|sample| f64::from(sample[side]).powi(2)).sum();
            (power / self.samples.len().max(1) as f64).sqrt() / 32768.0
        })
    }

    /// Whether every sample is zero.
    pub fn is_silent(&self) -> bool {
        self.samples.iter().all(|&sample| sample == [0, 0])
    }

    /// Writes it as a WAV file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut file = wav_header(Self::RATE, 2, self.samples.len()).to_vec();
        file.extend(self.samples.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()));
        Ok(clutch_files::write(path.as_ref(), &file)?)
    }
}
