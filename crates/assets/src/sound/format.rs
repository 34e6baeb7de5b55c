//! The formats of sounds and modules, and how to tell them.

use std::path::Path;

use crate::{extension, start_of};

/// A format of sound or music that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// RIFF WAVE.
    Wav,
    /// Ogg Vorbis.
    Ogg,
    /// FLAC.
    Flac,
    /// MPEG audio, layer 3.
    Mp3,
    /// The console's own ADPCM.
    Vag,
    /// A module of ProTracker's, or its kin.
    Mod,
    /// A module of FastTracker 2's.
    Xm,
    /// A module of Scream Tracker 3's.
    S3m,
}

impl Format {
    /// The format that a file is in, or else that its name claims, if that is one of these.
    pub fn of_file(path: &Path) -> Option<Self> {
        Self::of(&start_of(path, 1084), path)
    }

    /// As [`Self::of_file`], from the file's first bytes.
    pub fn of(bytes: &[u8], path: &Path) -> Option<Self> {
        let has = |at: usize, text: &[u8]| bytes.get(at..).is_some_and(|it| it.starts_with(text));
        Some(match &*extension(path) {
            _ if (has(0, b"RIFF") || has(0, b"RF64")) && has(8, b"WAVE") => Self::Wav,
            _ if has(0, b"OggS") => Self::Ogg,
            _ if has(0, b"fLaC") => Self::Flac,
            _ if has(0, b"VAGp") || has(0, b"VAGi") => Self::Vag,
            _ if has(0, b"Extended Module: ") => Self::Xm,
            _ if has(44, b"SCRM") => Self::S3m,
            "flac" => Self::Flac,
            _ if has(0, b"ID3") => Self::Mp3,
            "wav" | "wave" => Self::Wav,
            "ogg" | "oga" | "opus" => Self::Ogg,
            "mp3" => Self::Mp3,
            "vag" => Self::Vag,
            "mod" => Self::Mod,
            // An Impulse Tracker module is refused by name when it is read.
            "xm" | "it" | "mptm" => Self::Xm,
            "s3m" => Self::S3m,
            // On the Amiga, a module's name starts with `mod.`.
            _ if has(1080, b"M.K.") => Self::Mod,
            _ => return None,
        })
    }

    /// Whether it is a tracker's, with notes and instruments.
    pub fn is_module(self) -> bool {
        matches!(self, Self::Mod | Self::Xm | Self::S3m)
    }

    /// The format's usual name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wav => "WAV",
            Self::Ogg => "Ogg",
            Self::Flac => "FLAC",
            Self::Mp3 => "MP3",
            Self::Vag => "VAG",
            Self::Mod => "MOD",
            Self::Xm => "XM",
            Self::S3m => "S3M",
        }
    }
}
