//! The runtime's error.

use core::fmt;

use clutch_core::card::CardError;
use clutch_core::model::ModelError;
use clutch_core::tim::TimError;
use clutch_core::vram::VramError;

use crate::disc::DiscError;
use crate::system::crash;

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
    /// Bytes that should be a TIM are not.
    Tim(Cause<TimError>),
    /// A model or an animation was refused.
    Model(Cause<ModelError>),
    /// A memory card could not be used.
    Card(Cause<CardError>),
    /// Anything else: the cause, in words.
    Other(&'static str),
}

/// An error of one kind of asset, with its message.
///
/// It carries the words with it so that a game which never uses that kind does not link them.
///
/// ```
/// use clutch::{model::ModelError, Cause, Error};
///
/// let error = Error::from(ModelError::StorageFull);
/// assert!(matches!(error, Error::Model(Cause { error: ModelError::StorageFull, .. })));
/// assert_eq!(error.message(), "the storage is too small for the meshes");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause<E> {
    message: &'static str,
    /// What went wrong, and where.
    pub error: E,
}

impl Error {
    /// The cause, in words.
    pub const fn message(self) -> &'static str {
        match self {
            Self::Disc(error) => error.message(),
            _ => self.brief_message(),
        }
    }

    /// Shows this on the crash screen. Nearly every game links this, so it needs no formatting, and
    /// none of the disc's words.
    pub(crate) fn crash(&self) -> ! {
        if let Self::Disc(error) = self {
            error.crash_if_linked();
        }
        crash::stop(self.brief_message())
    }

    #[inline(always)]
    const fn brief_message(self) -> &'static str {
        match self {
            Self::Vram(error) => error.message(),
            Self::WrongLength => "the buffer is not the size of its rectangle",
            Self::Disc(_) => "the disc cannot be read",
            Self::Tim(Cause { message, .. }) | Self::Model(Cause { message, .. }) => message,
            Self::Card(Cause { message, .. }) => message,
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

impl From<TimError> for Error {
    #[inline]
    fn from(error: TimError) -> Self {
        Self::Tim(Cause { message: error.message(), error })
    }
}

impl From<ModelError> for Error {
    #[inline]
    fn from(error: ModelError) -> Self {
        Self::Model(Cause { message: error.message(), error })
    }
}

impl From<CardError> for Error {
    #[inline]
    fn from(error: CardError) -> Self {
        Self::Card(Cause { message: error.message(), error })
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
