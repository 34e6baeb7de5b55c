//! A sound or a piece of music, ready for the console.

use std::ops::Range;

use clutch_core::iso::SECTOR_BYTES;
use clutch_core::level::FOLDER;
use clutch_core::sound::stream::RING_BYTES;
use serde::{Deserialize, Serialize};

/// What converted data is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Audio {
    /// ADPCM blocks.
    Wave {
        /// The pitch register that plays it at its rate.
        pitch: u16,
        /// The length of the data.
        bytes: usize,
    },
    /// The ADPCM blocks of a module's samples, and then its score.
    Module {
        /// The length of the blocks.
        bytes: usize,
        /// The voices that it takes.
        voices: usize,
        /// The length of its order list.
        positions: usize,
    },
    /// A file for the disc.
    Stream {
        /// As for a wave.
        pitch: u16,
        /// What its sectors are marked with.
        checksum: u32,
        /// The sector that follows the last, if it loops.
        loop_start: Option<u32>,
    },
    /// The samples of a CD audio track.
    Track {
        /// From 2 to 99.
        number: u8,
        /// Whether it starts again when it ends.
        loops: bool,
    },
}

impl Audio {
    /// The sound RAM that it takes while it is loaded. All streams share theirs.
    pub fn ram_bytes(&self) -> usize {
        match *self {
            Self::Wave { bytes, .. } | Self::Module { bytes, .. } => bytes,
            Self::Stream { .. } => RING_BYTES,
            Self::Track { .. } => 0,
        }
    }

    /// The name under which its data goes to the disc's maker, if that is where it goes. `name` is
    /// its constant's.
    pub fn disc_name(&self, name: &str) -> Option<String> {
        match self {
            Self::Wave { .. } | Self::Module { .. } => None,
            Self::Stream { checksum, .. } => Some(format!("{name:.16}_{checksum:08X}.DAT")),
            Self::Track { number, .. } => Some(format!("{number:02}.DAT")),
        }
    }

    /// The type and the value of the constant `name`, for data of `length` bytes. `part` gives an
    /// expression for some words of that.
    pub fn to_rust(
        &self,
        name: &str,
        length: usize,
        mut part: impl FnMut(Range<usize>) -> String,
    ) -> (&'static str, String) {
        match *self {
            Self::Wave { pitch, bytes } => {
                let value =
                    format!("clutch::sound::Wave::embedded({}, {pitch})", part(0..bytes / 4));
                ("clutch::sound::Wave<'static>", value)
            }
            Self::Module { bytes, voices, positions } => {
                let (samples, score) = (part(0..bytes / 4), part(bytes / 4..length / 4));
                let value = format!(
                    "clutch::sound::Module::embedded({samples}, {score}, {voices}, {positions})"
                );
                ("clutch::sound::Module", value)
            }
            Self::Stream { pitch, checksum, loop_start } => {
                let path = format!("{FOLDER}/{}", self.disc_name(name).unwrap_or_default());
                let facts = format!(
                    "{path:?}, {}, {checksum:#010x}, {loop_start:?}, {pitch}",
                    length / SECTOR_BYTES
                );
                ("clutch::sound::Recording", format!("clutch::sound::Recording::on_disc({facts})"))
            }
            Self::Track { number, loops } => {
                let once = if loops { "" } else { ".once()" };
                ("clutch::sound::Track", format!("clutch::sound::Track::new({number}){once}"))
            }
        }
    }

    /// What it is, in a word.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Wave { .. } => "effect",
            Self::Module { .. } => "module",
            Self::Stream { .. } => "stream",
            Self::Track { .. } => "track",
        }
    }
}

/// A converted file.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// What `data` is.
    pub audio: Audio,
    /// Whole words.
    pub data: Vec<u8>,
    /// What was lost in converting it.
    pub notes: Vec<String>,
}
