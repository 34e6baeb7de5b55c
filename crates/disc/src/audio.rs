//! Audio tracks, which follow the data in the same file.

use std::io::{self, Read, Write};

use crate::error::Error;
use crate::layout::{FEWEST_SECTORS, MOST_SECTORS};
use crate::sector::RAW_BYTES;

/// Two seconds of silence lead into each track. Without them, a drive that is sent to a track's start
/// can land in the one before, and stop at once.
const PREGAP: u64 = 150;
/// A drive sees that a track has ended, and stops, while its last sectors are still to be heard.
const RUN_OUT: u64 = 4;

/// The samples of each track, and where the first's pregap starts.
pub struct Tracks<'a> {
    samples: &'a [Vec<u8>],
    start: u64,
}

fn sectors(samples: &[u8]) -> u64 {
    (samples.len().div_ceil(RAW_BYTES) as u64 + RUN_OUT).max(FEWEST_SECTORS)
}

impl<'a> Tracks<'a> {
    pub fn new(samples: &'a [Vec<u8>], start: u32) -> Result<Self, Error> {
        let tracks = Self { samples, start: start.into() };
        match tracks.end() {
            _ if samples.len() > 98 => Err(Error::TooManyTracks),
            needed if needed > MOST_SECTORS => Err(Error::TooLarge { needed, limit: MOST_SECTORS }),
            _ => Ok(tracks),
        }
    }

    /// The length of the whole disc in sectors.
    pub fn end(&self) -> u64 {
        self.start + self.samples.iter().map(|samples| PREGAP + sectors(samples)).sum::<u64>()
    }

    /// Their lines of the cue sheet.
    pub fn sheet(&self) -> String {
        let time = |at: u64| format!("{:02}:{:02}:{:02}", at / 75 / 60, at / 75 % 60, at % 75);
        let (mut sheet, mut at) = (String::new(), self.start);
        for (samples, number) in self.samples.iter().zip(2..) {
            let (pregap, start) = (time(at), time(at + PREGAP));
            sheet += &format!(
                "  TRACK {number:02} AUDIO\n    INDEX 00 {pregap}\n    INDEX 01 {start}\n"
            );
            at += PREGAP + sectors(samples);
        }
        sheet
    }

    pub fn write(&self, mut file: impl Write) -> io::Result<()> {
        for samples in self.samples {
            let padding = sectors(samples) * RAW_BYTES as u64 - samples.len() as u64;
            io::copy(&mut io::repeat(0).take(PREGAP * RAW_BYTES as u64), &mut file)?;
            file.write_all(samples)?;
            io::copy(&mut io::repeat(0).take(padding), &mut file)?;
        }
        Ok(())
    }
}
