//! A memory card's contents.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use clutch_core::card::{block_on, unpack, CardError, Container, Directory, Image, Name, Volume};
use clutch_core::card::{BLOCKS, BLOCK_BYTES, CARD_BYTES};
use clutch_files::at;

use crate::Error;

/// A memory card, for a [`Machine`](crate::Machine) or from a [`Session`](crate::Session). Its files
/// are read and written by the code that the console uses.
///
/// ```
/// let mut card = clutch_emulator::Card::blank();
/// card.write("BASLUS-00000OTHER", &[7; 14 * 8192])?;
/// assert_eq!(card.list()?.free_blocks(), 1);
/// # Ok::<(), clutch_emulator::CardError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Card(Box<[u8; CARD_BYTES]>);

impl Card {
    /// A formatted card with no files.
    pub fn blank() -> Self {
        let mut card = Self::unformatted();
        block_on(card.volume().format()).expect("memory does not fail");
        card
    }

    /// A card of zeros.
    pub fn unformatted() -> Self {
        Self(Box::new([0; CARD_BYTES]))
    }

    /// The card in a `.mcr`, `.mcd`, `.gme` or `.vmp` file, or a card with only the save of a `.mcs` file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self::with_container(path.as_ref())?.0)
    }

    /// The card that a run is to use and then update in `path`, which is blank if there is no such file.
    pub fn kept_in(path: &Path) -> Result<Self, Error> {
        if !path.try_exists().map_err(at(path))? {
            return Ok(Self::blank());
        }
        match Self::with_container(path)? {
            (card, Container::Raw) => Ok(card),
            (_, other) => Err(Error::Invalid(format!(
                "{}: a game cannot save to a {}; make a raw card of it with `clutch convert FILE -o FILE.mcr`",
                path.display(),
                other.name()
            ))),
        }
    }

    #[allow(clippy::disallowed_methods, reason = "a card is read in order to be updated")]
    fn with_container(path: &Path) -> Result<(Self, Container), Error> {
        let mut bytes = Vec::new();
        let read = |file: File| file.take(2 * CARD_BYTES as u64).read_to_end(&mut bytes);
        File::open(path).and_then(read).map_err(at(path))?;
        let mut card = Self::unformatted();
        match unpack(&bytes, &mut card.0) {
            Ok(container) => Ok((card, container)),
            Err(cause) => Err(Error::Invalid(format!("{}: {cause}", path.display()))),
        }
    }

    /// Writes it as a raw `.mcr` file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(clutch_files::write(path, self.bytes())?)
    }

    /// All 128 KiB.
    pub fn bytes(&self) -> &[u8] {
        &self.0[..]
    }

    /// The same, for a test to damage.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0[..]
    }

    /// Its files and free blocks.
    pub fn list(&self) -> Result<Directory, CardError> {
        // Mounting may mend the directory, which looking must not.
        block_on(self.clone().volume().list())
    }

    /// The whole of a file.
    pub fn read(&self, name: impl AsRef<[u8]>) -> Result<Vec<u8>, CardError> {
        let mut bytes = vec![0; BLOCKS * BLOCK_BYTES];
        let length = block_on(self.clone().volume().read(checked(name)?, &mut bytes))?;
        bytes.truncate(length);
        Ok(bytes)
    }

    /// The version and the data of a save. Postcard decodes the data as the game's type.
    pub fn load(&self, name: impl AsRef<[u8]>) -> Result<(u16, Vec<u8>), CardError> {
        let mut bytes = vec![0; BLOCKS * BLOCK_BYTES];
        let stored = block_on(self.clone().volume().load(checked(name)?, &mut bytes))?;
        bytes.truncate(stored.length);
        Ok((stored.version, bytes))
    }

    /// Adds or replaces a file.
    pub fn write(&mut self, name: impl AsRef<[u8]>, bytes: &[u8]) -> Result<(), CardError> {
        block_on(self.volume().write(checked(name)?, bytes))
    }

    /// Deletes a file.
    pub fn delete(&mut self, name: impl AsRef<[u8]>) -> Result<(), CardError> {
        block_on(self.volume().delete(checked(name)?))
    }

    fn volume(&mut self) -> Volume<Image<'_>> {
        Volume::of_image(&mut self.0)
    }
}

fn checked(name: impl AsRef<[u8]>) -> Result<Name, CardError> {
    Name::new(name.as_ref()).ok_or(CardError::BadName)
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Card").field(&self.list()).finish()
    }
}
