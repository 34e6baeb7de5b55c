//! Saves of a game's own type.

use clutch_core::card::{CardError, Label, Name};
use clutch_core::color::Color;
use clutch_core::palette::{self, Effect};
use clutch_core::time::Time;
use serde::de::DeserializeOwned;
use serde::Serialize;

use super::driver::{self, Outcome};
use super::file::{Migration, OldSave, SaveFile};
use super::{Card, Job};
use crate::system::loan::Loan;

/// A game's save: a file from the manifest, a type that Serde can encode, and that type's version.
///
/// ```no_run
/// use clutch::card::{Card, CardError, Save, SaveFile};
///
/// /// Counts the times that the game has been started.
/// fn count(card: Card, file: SaveFile) -> Result<u32, CardError> {
///     let save = Save::<u32>::new(file, 1);
///     let starts = match card.load(&save).finish() {
///         Err(CardError::NotFound) => 1,
///         loaded => loaded? + 1,
///     };
///     card.store(&save, &starts).finish().map(|()| starts)
/// }
/// ```
pub struct Save<T> {
    file: SaveFile,
    version: u16,
    migration: Migration<T>,
}

impl<T> Clone for Save<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Save<T> {}

impl<T> Save<T> {
    /// Raise `version` whenever `T` changes. A save of any other version is then
    /// [`CardError::UnknownVersion`], unless it is [migrated](Self::migrating).
    pub const fn new(file: SaveFile, version: u16) -> Self {
        Self { file, version, migration: OldSave::refuse }
    }

    /// Has `migration` make a `T` of any save with another version.
    pub const fn migrating(self, migration: fn(OldSave) -> Result<T, CardError>) -> Self {
        Self { migration, ..self }
    }

    /// The same save in a file of its own, for a game with several. The file's name gets `number`
    /// at its end, in two digits.
    ///
    /// # Panics
    ///
    /// If `number` is over 99, or the name has over 18 characters.
    pub fn numbered(mut self, number: u8) -> Self {
        let (name, mut bytes) = (self.file.label.name, [0; Name::MOST_BYTES + 2]);
        let length = name.as_ref().len();
        bytes[..length].copy_from_slice(name.as_ref());
        bytes[length..][..2].copy_from_slice(&[b'0' + number / 10, b'0' + number % 10]);
        let name = Name::new(&bytes[..length + 2]).filter(|_| number < 100);
        self.file.label.name = name.expect("a numbered save has 18 letters and 2 digits at most");
        self
    }

    /// The same save with other colours for its icon, such as those that the player chose.
    pub const fn with_palette(mut self, palette: [Color; 16]) -> Self {
        self.file.label.palette = palette;
        self
    }

    /// The same save with `effects` applied to its icon's colours.
    pub fn with_effects(mut self, effects: &[Effect]) -> Self {
        palette::apply(effects, Time::ZERO, &mut self.file.label.palette);
        self
    }

    /// The name of its file, for [`Card::delete`] and [`Directory::find`](super::Directory::find).
    pub const fn name(&self) -> Name {
        self.file.label.name
    }

    /// The buffer comes back when the last job that used it has ended.
    fn buffer(&self) -> Result<Loan, CardError> {
        driver::make_way()?;
        (self.file.buffer)().ok_or(CardError::Busy)
    }
}

impl Card {
    /// Loads a save, and migrates it if it has another version.
    pub fn load<T: DeserializeOwned>(self, save: &Save<T>) -> Job<T> {
        let started =
            save.buffer().map(|buffer| self.start_load(save.name(), save.version, buffer));
        Job::new(started.map(|()| Outcome::save as _), save.migration)
    }

    /// Stores `value` as it is now. If the power fails or the card is pulled at any moment, the card
    /// holds the old save or the new one. Once the file exists, this works on a full card too.
    pub fn store<T: Serialize>(self, save: &Save<T>, value: &T) -> Job<()> {
        let encoded = save.buffer().and_then(|mut buffer| {
            let length = match postcard::to_slice(value, &mut buffer) {
                Ok(bytes) => bytes.len(),
                Err(postcard::Error::SerializeBufferFull) => return Err(CardError::TooLarge),
                Err(_) => return Err(CardError::WrongType),
            };
            Ok(buffer.truncated(length))
        });
        encoded
            .map_or_else(Job::refused, |data| self.start_store(save.file.label, save.version, data))
    }

    // These two are apart so that each is compiled once, however many types a game saves.

    fn start_load(self, name: Name, own_version: u16, mut buffer: Loan) {
        driver::start(self.0, move |mut session| async move {
            let loaded = session.volume.load(name, &mut buffer).await;
            session.end(loaded.and_then(|stored| {
                let is_own = stored.version == own_version;
                match stored.length <= buffer.len() {
                    true => {
                        Ok(Outcome::Save(buffer.truncated(stored.length), stored.version, is_own))
                    }
                    false if is_own => Err(CardError::TooLarge),
                    false => Err(CardError::UnknownVersion),
                }
            }));
        });
    }

    fn start_store(self, label: Label<'static>, version: u16, data: Loan) -> Job<()> {
        Job::start(self.0, Outcome::nothing, move |mut session| async move {
            let stored = session.volume.store(&label, version, &data).await;
            session.end(stored.map(|()| Outcome::Nothing));
        })
    }
}

impl Outcome {
    fn save<T: DeserializeOwned>(self, migration: Migration<T>) -> Result<T, CardError> {
        let Self::Save(bytes, version, is_own) = self else { unreachable!() };
        let save = OldSave { version, bytes: &bytes };
        if is_own {
            save.read()
        } else {
            migration(save)
        }
    }
}
