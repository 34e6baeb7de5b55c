//! A save's file, as the manifest declares it and as it is found on a card.

use clutch_core::card::{CardError, Label};

use crate::system::loan::Loan;

/// Makes today's type of a save with another version.
pub type Migration<T> = fn(OldSave) -> Result<T, CardError>;

/// What the manifest makes of a `[[save]]`. `Save::new` gives it a type.
#[derive(Clone, Copy, Debug)]
pub struct SaveFile {
    /// Its name, size, title and icon.
    pub label: Label<'static>,
    /// Lends a static buffer that holds as much data as the file does.
    #[doc(hidden)]
    pub buffer: fn() -> Option<Loan>,
}

/// A whole save whose version is not the game's own.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OldSave<'a> {
    /// The version that it was stored with.
    pub version: u16,
    /// Its data, as Postcard encodes it.
    pub bytes: &'a [u8],
}

impl OldSave<'_> {
    pub(super) fn refuse<T>(_: OldSave) -> Result<T, CardError> {
        Err(CardError::UnknownVersion)
    }

    /// Decodes it as the type that the game had at that version.
    #[cfg(feature = "save")]
    pub fn read<T: serde::de::DeserializeOwned>(self) -> Result<T, CardError> {
        match postcard::take_from_bytes(self.bytes) {
            Ok((value, [])) => Ok(value),
            _ => Err(CardError::WrongType),
        }
    }
}

/// The code of a `[[save]]` calls this, so that a game without the feature is told how to get it.
#[cfg(feature = "save")]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_saves {
    () => {};
}

/// `clutch build` knows the command in this message, and runs it for the user.
#[cfg(not(feature = "save"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __require_saves {
    () => {
        compile_error!("saves are not turned on; run `cargo add psx-clutch --features save`")
    };
}
