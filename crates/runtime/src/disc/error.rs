//! Why a file could not be read.

use core::fmt;

use clutch_core::iso::Malformed;

use super::path::Path;
use crate::system::crash;
use crate::system::shared::{Shared, Signal};

/// The last error that a game was given, and the end of its path.
static LAST: Shared<(Option<DiscError>, Path<80>)> = Shared::new((None, Path::EMPTY));

/// Shows an error on the crash screen, once the game can have one. A game with no disc so links none
/// of the words.
static CRASH: Signal<fn(&DiscError)> = Signal::new(|_| {});

/// Why a file could not be read. After any of these the game may try again.
///
/// When the latest error is displayed, it names its path too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiscError {
    /// The drive is empty, or its lid is open.
    NoDisc,
    /// The disc has no file at that path.
    NotFound,
    /// The file is larger than the buffer.
    BufferTooSmall,
    /// The drive will not read this disc: it is an audio CD, or failed the console's own check.
    Refused,
    /// A sector stayed damaged or out of reach however often it was tried.
    Unreadable,
    /// The drive stopped answering.
    Timeout,
    /// The disc has no valid ISO 9660 file system.
    Malformed,
    /// Eight reads are in the background already.
    TooManyReads,
    /// The file of a level or a stream was made by another build than the program was.
    OtherBuild,
}

impl DiscError {
    /// The cause, in words.
    pub const fn message(self) -> &'static str {
        match self {
            Self::NoDisc => "there is no disc in the drive, or its lid is open",
            Self::NotFound => "the disc has no file of that name",
            Self::BufferTooSmall => "the file is larger than the buffer",
            Self::Refused => "the drive refuses to read this disc",
            Self::Unreadable => "the disc is dirty or damaged",
            Self::Timeout => "the CD drive does not answer",
            Self::Malformed => "the disc has no valid ISO 9660 file system",
            Self::TooManyReads => "eight reads of the disc are in the background already",
            Self::OtherBuild => "the file on the disc is from another build of the game",
        }
    }

    /// Has [`Self::crash_if_linked`] work from now on.
    #[inline(always)]
    pub(super) fn link_crash() {
        if cfg!(target_os = "psx") {
            CRASH.set(|error| crash::error(error));
        }
    }

    #[inline(always)]
    pub(crate) fn crash_if_linked(&self) {
        CRASH.get()(self);
    }

    /// Notes that this is about to be reported for `path`.
    pub(crate) fn at(self, path: &[u8]) -> Self {
        LAST.with(|(error, kept)| {
            *error = Some(self);
            kept.set(path);
        });
        self
    }
}

impl From<Malformed> for DiscError {
    fn from(_: Malformed) -> Self {
        Self::Malformed
    }
}

impl From<DiscError> for crate::Error {
    #[inline]
    fn from(error: DiscError) -> Self {
        DiscError::link_crash();
        Self::Disc(error)
    }
}

impl fmt::Display for DiscError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message())?;
        // The enum has no room for a path, since games match on its bare names.
        match cfg!(target_os = "psx").then(|| LAST.with(|last| *last)) {
            Some((Some(error), path)) if error == *self => write!(f, " (last failed: {path:?})"),
            _ => Ok(()),
        }
    }
}

impl core::error::Error for DiscError {}
