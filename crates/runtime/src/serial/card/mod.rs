//! Memory cards: saves, and the files beneath them.
//!
//! Everything is done in the background, a sector a frame, while the game draws and reads its pads.
//! Each method of a [`Card`] starts a [`Job`]. Saves need this crate's `save` feature.
//!
//! ```no_run
//! use clutch::{Console, Error, Port, Rgb};
//!
//! fn free_blocks(console: &mut Console) -> Result<usize, Error> {
//!     let listing = console.card(Port::One).list();
//!     while !listing.is_done() {
//!         console.frame().text((20, 20), Rgb::WHITE, "Checking the memory card");
//!     }
//!     Ok(listing.finish()?.free_blocks())
//! }
//! ```

mod driver;
mod file;
mod job;
#[cfg(feature = "save")]
mod save;

pub use clutch_core::card::{capacity, CardError, Directory, File, Label, Name, BLOCK_BYTES};
use clutch_core::socket::Socket;
use driver::Outcome;
pub use driver::Progress;
pub use file::{OldSave, SaveFile};
pub use job::Job;
#[cfg(feature = "save")]
pub use save::Save;

pub use crate::system::loan::{Buffer, Loan};

/// The memory card in one socket, whichever that is at the time.
/// [`Console::card`](crate::Console::card) gives one, and copies are free.
///
/// ```no_run
/// use clutch::card::CardError;
/// use clutch::{Console, Port};
///
/// fn free_blocks(console: &Console) -> Result<usize, CardError> {
///     Ok(console.card(Port::One).list().finish()?.free_blocks())
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Card(pub(crate) Socket);

impl Card {
    /// Lists its files and its free blocks.
    pub fn list(self) -> Job<Directory> {
        Job::start(self.0, Outcome::directory, |mut session| async move {
            let listed = session.volume.list().await;
            session.end(listed.map(Outcome::Directory));
        })
    }

    /// Reads a whole file, and gives the part of `buffer` that it fills.
    ///
    /// ```no_run
    /// use clutch::card::{Buffer, BLOCK_BYTES};
    /// # let card = clutch::Console::take().card(clutch::Port::One);
    ///
    /// static BUFFER: Buffer<BLOCK_BYTES> = Buffer::new();
    /// let bytes = card.read("BASLUS-00000REPLAY", BUFFER.lend().unwrap()).finish()?;
    /// # Ok::<(), clutch::Error>(())
    /// ```
    pub fn read(self, name: impl AsRef<[u8]>, buffer: Loan) -> Job<Loan> {
        self.read_part(Name::new(name.as_ref()), None, buffer)
    }

    /// Reads from byte `offset` of a file until `buffer` is full or the file ends.
    pub fn read_at(self, name: impl AsRef<[u8]>, offset: usize, buffer: Loan) -> Job<Loan> {
        self.read_part(Name::new(name.as_ref()), Some(offset), buffer)
    }

    /// Makes a file of `bytes`, padded with zeros to whole blocks. The BIOS shows it only if it
    /// starts with a title and an icon.
    ///
    /// An earlier file of that name is deleted once this one is whole, so there must be room for both.
    pub fn write(self, name: impl AsRef<[u8]>, bytes: Loan) -> Job<()> {
        self.write_named(Name::new(name.as_ref()).filter(Name::is_plain), bytes)
    }

    /// Deletes a file.
    pub fn delete(self, name: impl AsRef<[u8]>) -> Job<()> {
        self.delete_named(Name::new(name.as_ref()))
    }

    /// Erases every file, and makes an unformatted or damaged card usable. Ask the player first.
    pub fn format(self) -> Job<()> {
        Job::start(self.0, Outcome::nothing, |mut session| async move {
            let formatted = session.volume.format().await;
            session.end(formatted.map(|()| Outcome::Nothing));
        })
    }

    // These three are apart so that each is compiled once, whatever the type of the name.

    fn read_part(self, name: Option<Name>, offset: Option<usize>, mut buffer: Loan) -> Job<Loan> {
        let Some(name) = name else { return Job::refused(CardError::BadName) };
        Job::start(self.0, Outcome::bytes, move |mut session| async move {
            let read = match offset {
                None => session.volume.read(name, &mut buffer).await,
                Some(offset) => session.volume.read_at(name, offset, &mut buffer).await,
            };
            session.end(read.map(|length| Outcome::Bytes(buffer.truncated(length))));
        })
    }

    fn write_named(self, name: Option<Name>, bytes: Loan) -> Job<()> {
        let Some(name) = name else { return Job::refused(CardError::BadName) };
        Job::start(self.0, Outcome::nothing, move |mut session| async move {
            let written = session.volume.write(name, &bytes).await;
            session.end(written.map(|()| Outcome::Nothing));
        })
    }

    fn delete_named(self, name: Option<Name>) -> Job<()> {
        let Some(name) = name else { return Job::refused(CardError::BadName) };
        Job::start(self.0, Outcome::nothing, move |mut session| async move {
            let deleted = session.volume.delete(name).await;
            session.end(deleted.map(|()| Outcome::Nothing));
        })
    }
}
