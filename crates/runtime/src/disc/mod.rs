//! Reading files from the disc, without the BIOS.
//!
//! ```no_run
//! use clutch::disc::{Disc, DiscError};
//!
//! let mut disc = Disc::new();
//! let mut buffer = [0; 16 * 1024];
//! match disc.read("levels/forest.tim", &mut buffer) {
//!     Ok(bytes) => clutch::println!("{} bytes", bytes.len()),
//!     Err(DiscError::NoDisc) => clutch::println!("insert the disc"),
//!     Err(error) => clutch::println!("{error}"),
//! }
//! ```
//!
//! [`Disc::start_read`] and [`Disc::stream`] read while the game goes on.

mod cache;
mod deck;
mod drive;
mod driver;
mod error;
mod path;
mod protocol;
mod queue;
mod reads;
mod request;
mod sector;
mod sharing;
#[cfg(test)]
mod tests;

use clutch_core::iso::Extent;
pub use error::DiscError;
use path::Path;
use reads::Ticket;
pub use reads::{Read, Stream};
pub use request::Progress;
use request::{Request, Span};

/// What music needs of the drive.
pub(crate) mod music {
    pub use super::deck::Deck;
    pub use super::drive::Drive;
    pub use super::driver::{add_tenant, Tenant, Turn};
    pub use super::queue::Queue;
    pub use super::sector::RawSector;
    pub use super::sharing::{share, Feed};
}

/// The files on the disc. All handles share one queue of reads, and one memory of directories.
///
/// In a path, case is ignored, and `/` or `\` separates folders. Each sector is checked against
/// its address and checksum, and tried up to four times.
///
/// ```no_run
/// use clutch::disc::{Disc, DiscError};
///
/// fn read_header(header: &mut [u8; 64]) -> Result<(), DiscError> {
///     let mut disc = Disc::new();
///     let file = disc.find("levels/forest.bin")?;
///     disc.read_at(file, 0, header)?;
///     Ok(())
/// }
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Disc(());

/// A file that was found. It is valid for as long as the same disc is in the drive.
#[derive(Clone, Copy, Debug, Eq)]
pub struct File {
    extent: Extent,
    /// The end of its path, for errors.
    name: Path<40>,
}

impl File {
    /// Its length in bytes.
    pub const fn size(self) -> usize {
        self.extent.bytes as usize
    }

    pub(crate) const fn extent(self) -> Extent {
        self.extent
    }
}

impl PartialEq for File {
    fn eq(&self, other: &Self) -> bool {
        self.extent == other.extent
    }
}

impl Disc {
    /// A handle. It does not touch the drive until it is used.
    pub const fn new() -> Self {
        Self(())
    }

    /// Reads the whole file at `path` into the start of `buffer`, and returns that part.
    pub fn read<'a>(&mut self, path: &str, buffer: &'a mut [u8]) -> Result<&'a [u8], DiscError> {
        read_now(path.as_bytes(), None, Span::Whole { capacity: buffer.len() }, buffer)
    }

    /// Finds the file at `path`, to learn its size or to read parts of it.
    pub fn find(&mut self, path: &str) -> Result<File, DiscError> {
        let ticket = Ticket::blocking(path.as_bytes(), None, Span::Part { offset: 0, length: 0 });
        ticket.wait()?;
        let extent = ticket.ask(Request::file)?.ok_or(DiscError::NotFound)?;
        let mut name = Path::EMPTY;
        name.set(path.as_bytes());
        Ok(File { extent, name })
    }

    /// Reads from byte `offset` of `file` until `buffer` is full or the file ends, and returns
    /// the part of `buffer` that was filled. The drive reads ahead, for a call that goes on from there.
    pub fn read_at<'a>(
        &mut self,
        file: File,
        offset: usize,
        buffer: &'a mut [u8],
    ) -> Result<&'a [u8], DiscError> {
        let span = Span::Part { offset, length: buffer.len() };
        read_now(file.name.as_bytes(), Some(file.extent), span, buffer)
    }

    /// As [`Self::read`], but returns at once. Reads are done in the order that they were started.
    ///
    /// ```no_run
    /// use clutch::{disc::Disc, Console, Error, Rgb, Static};
    ///
    /// fn load(console: &mut Console) -> Result<usize, Error> {
    ///     static BUFFER: Static<[u8; 200_000]> = Static::new([0; 200_000]);
    ///     let mut read = Disc::new().start_read("level2.bin", BUFFER.take().unwrap());
    ///     while !read.is_done() {
    ///         let width = read.progress().percent() as i32 * 3;
    ///         console.frame().rect((10, 200), (width, 8), Rgb::WHITE);
    ///     }
    ///     Ok(read.finish()?.len())
    /// }
    /// ```
    pub fn start_read(&mut self, path: &str, buffer: &'static mut [u8]) -> Read {
        Read::start(path.as_bytes(), None, Span::Whole { capacity: buffer.len() }, buffer)
    }

    /// As [`Self::read_at`], but returns at once.
    pub fn start_read_at(&mut self, file: File, offset: usize, buffer: &'static mut [u8]) -> Read {
        let span = Span::Part { offset, length: buffer.len() };
        Read::start(file.name.as_bytes(), Some(file.extent), span, buffer)
    }

    /// Starts to read the file at `path`, to be taken piece by piece, and returns at once.
    pub fn stream(&mut self, path: &str) -> Stream {
        Stream::start(path.as_bytes())
    }
}

fn read_now<'a>(
    path: &[u8],
    file: Option<Extent>,
    span: Span,
    buffer: &'a mut [u8],
) -> Result<&'a [u8], DiscError> {
    let ticket = Ticket::blocking(path, file, span);
    let length = ticket.fill(buffer)?;
    // An empty buffer is full before the file is even found.
    ticket.wait()?;
    Ok(&buffer[..length])
}
