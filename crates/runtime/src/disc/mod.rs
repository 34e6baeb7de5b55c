//! Reading files from the disc, without the BIOS.
//!
//! ```no_run
//! use clutch::disc::{Disc, DiscError};
//!
//! let mut disc = Disc::new();
//! let mut buffer = [0; 64 * 1024];
//! match disc.read("levels/forest.tim", &mut buffer) {
//!     Ok(bytes) => clutch::println!("{} bytes", bytes.len()),
//!     Err(DiscError::NoDisc) => clutch::println!("insert the disc"),
//!     Err(error) => clutch::println!("{error}"),
//! }
//! ```

mod drive;
mod error;

use clutch_core::iso::{self, Extent, Sector, Sectors, SECTOR_BYTES};
use drive::Drive;
pub use error::DiscError;

use crate::hw::cdrom::Controller;

/// Enough for a path through three folders, so that a level's files cost one seek each.
const REMEMBERED: usize = 4;

/// The files on the disc. It remembers the last few directories, and takes 8 KiB.
///
/// Calls block: the picture stays as it is while the drive seeks and reads 300 KiB a second.
/// Each sector is checked against its address and checksum, and tried up to four times.
pub struct Disc {
    root: Option<Extent>,
    numbers: [Option<u32>; REMEMBERED],
    directories: [Sector; REMEMBERED],
    oldest: usize,
}

/// A file that was found. It is valid for as long as the same disc is in the drive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct File(Extent);

impl File {
    /// Its length in bytes.
    pub const fn size(self) -> usize {
        self.0.bytes as usize
    }
}

impl Disc {
    /// A reader. It does not touch the drive until it is used.
    pub const fn new() -> Self {
        let directories = [[0; SECTOR_BYTES]; REMEMBERED];
        Self { root: None, numbers: [None; REMEMBERED], directories, oldest: 0 }
    }

    /// Reads the whole file at `path` into the start of `buffer`, and returns that part.
    ///
    /// Case is ignored, and `/` or `\` separates folders.
    pub fn read<'a>(&mut self, path: &str, buffer: &'a mut [u8]) -> Result<&'a [u8], DiscError> {
        let mut session = self.session();
        let file = session.find(path)?;
        let bytes = buffer.get_mut(..file.size()).ok_or(DiscError::BufferTooSmall)?;
        session.fill(file, 0, bytes)
    }

    /// Finds the file at `path`, to learn its size or to read parts of it.
    pub fn find(&mut self, path: &str) -> Result<File, DiscError> {
        self.session().find(path)
    }

    /// Reads from byte `offset` of `file` until `buffer` is full or the file ends, and returns
    /// the part of `buffer` that was filled.
    pub fn read_at<'a>(
        &mut self,
        file: File,
        offset: usize,
        buffer: &'a mut [u8],
    ) -> Result<&'a [u8], DiscError> {
        let length = buffer.len().min(file.size().saturating_sub(offset));
        self.session().fill(file, offset, &mut buffer[..length])
    }

    fn session(&mut self) -> Session<'_> {
        let mut drive = Drive::new(Controller::borrow());
        if drive.disc_may_have_changed() {
            self.forget();
        }
        Session { disc: self, drive }
    }

    fn forget(&mut self) {
        (self.root, self.numbers) = (None, [None; REMEMBERED]);
    }
}

impl Default for Disc {
    fn default() -> Self {
        Self::new()
    }
}

/// One call's use of the drive, which keeps reading from the directories on into the file.
struct Session<'a> {
    disc: &'a mut Disc,
    drive: Drive<Controller>,
}

impl Session<'_> {
    fn find(&mut self, path: &str) -> Result<File, DiscError> {
        let root = self.disc.root.map_or_else(|| iso::root(self), Ok)?;
        self.disc.root = Some(root);
        iso::find(self, root, path)?.map(File).ok_or(DiscError::NotFound)
    }

    fn fill<'a>(
        &mut self,
        file: File,
        offset: usize,
        bytes: &'a mut [u8],
    ) -> Result<&'a [u8], DiscError> {
        let mut sector = [0; SECTOR_BYTES];
        let mut done = 0;
        while done < bytes.len() {
            let at = offset + done;
            self.drive.read(file.0.sector + (at / SECTOR_BYTES) as u32, &mut sector)?;
            let data = &sector[at % SECTOR_BYTES..];
            let length = data.len().min(bytes.len() - done);
            bytes[done..][..length].copy_from_slice(&data[..length]);
            done += length;
        }
        Ok(bytes)
    }
}

impl Sectors for Session<'_> {
    type Error = DiscError;

    fn sector(&mut self, number: u32) -> Result<&Sector, DiscError> {
        let disc = &mut *self.disc;
        if let Some(slot) = disc.numbers.iter().position(|&held| held == Some(number)) {
            return Ok(&disc.directories[slot]);
        }
        let slot = disc.oldest % REMEMBERED;
        disc.numbers[slot] = None;
        self.drive.read(number, &mut disc.directories[slot])?;
        (disc.numbers[slot], disc.oldest) = (Some(number), slot + 1);
        Ok(&disc.directories[slot])
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        // The drive tells of an opened lid only once, and this call may have been the one told.
        if self.drive.lid_was_opened() {
            self.disc.forget();
        }
    }
}
