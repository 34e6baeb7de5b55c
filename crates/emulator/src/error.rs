//! What can go wrong, each with its remedy.

use std::fmt;

use clutch_files::FileError;

use crate::text_output::MOST_TEXT_BYTES;

/// Why an emulator could not be run, or what the program in it did wrong.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or program could not be read, written or started.
    #[error(transparent)]
    Io(#[from] FileError),
    /// An emulator or a BIOS is needed. The text says how to get it.
    #[error("{0}")]
    Missing(String),
    /// A file, script or setting cannot be used.
    #[error("{0}")]
    Invalid(String),
    /// The emulator itself stopped, or answered nonsense.
    #[error("the emulator failed: {0}")]
    Emulator(String),
    /// The program panicked, raised an exception, touched unmapped memory or called a BIOS that is not there.
    #[error("the program crashed in frame {frame}:\n{report}")]
    Crashed {
        /// Frames since the program started.
        frame: u32,
        /// The end of its text output.
        report: String,
    },
    /// The same, from [`Machine::play`](crate::Machine::play), which counts no frames.
    #[error("the program crashed: {0}")]
    CrashedInWindow(String),
    /// The program printed more text than a session keeps.
    #[error("the program had printed more than {} MiB of text by frame {frame}; print less, or run fewer frames", MOST_TEXT_BYTES >> 20)]
    Flooded {
        /// Frames since the program started.
        frame: u32,
    },
    /// The program did not print what was awaited within the frame limit.
    #[error("the program did not print `{marker}` within {frames} frames, and is at {pc:08x}; its output ends:\n{text}")]
    Hung {
        /// What was awaited.
        marker: String,
        /// The frame limit.
        frames: u32,
        /// The program counter at the end.
        pc: u32,
        /// The end of its text output.
        text: String,
    },
    /// A picture is not the expected one.
    #[error("{0}")]
    Mismatch(String),
}

/// The message as it stands, since this is what `unwrap` and a test's `?` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
