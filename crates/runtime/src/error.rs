//! The runtime's error.

use core::fmt;

use clutch_core::vram::VramError;

use crate::disc::DiscError;

/// Why a call failed. Returning it from `main` shows it on the crash screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// VRAM could not be had, or a place in it is wrong.
    Vram(VramError),
    /// A buffer is not the size of its rectangle.
    WrongLength,
    /// A file could not be read from the disc.
    Disc(DiscError),
    /// Anything else, such as a damaged file: the cause, in words.
    Other(&'static str),
}

impl Error {
    /// The cause, in words.
    pub const fn message(self) -> &'static str {
        match self {
            Self::Vram(error) => error.message(),
            Self::WrongLength => "the buffer is not the size of its rectangle",
            Self::Disc(error) => error.message(),
            Self::Other(cause) => cause,
        }
    }
}

impl From<VramError> for Error {
    #[inline]
    fn from(error: VramError) -> Self {
        Self::Vram(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Disc(error) => error.fmt(f),
            _ => f.write_str(self.message()),
        }
    }
}

impl core::error::Error for Error {}
