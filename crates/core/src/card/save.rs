//! A save's file: its label, and two copies of its data. The manual describes the layout.
//!
//! An update overwrites the copy that is not the newest whole one, and leaves the directory alone.

use super::directory::File;
use super::error::{CardError, Result};
use super::label::Label;
use super::name::Name;
use super::sectors::{copy, tail, word, Sector, Sectors, BLOCK_SECTORS, CRC, SECTOR_BYTES};
use super::volume::Volume;

const MARK: u32 = u32::from_le_bytes(*b"CLSV");
/// The version of this layout. A later one must keep the first header's mark, number and checksum.
const LAYOUT: u16 = 1;
const HEADER_BYTES: usize = 24;
/// How much is summed in one frame, so that a large save makes none late.
const BYTES_A_FRAME: usize = 1024;

/// The most data that a save of `blocks` holds: 3,816 bytes, and 4,096 for each further block.
pub const fn capacity(blocks: usize) -> usize {
    copy_sectors(blocks) * SECTOR_BYTES - HEADER_BYTES
}

const fn copy_sectors(blocks: usize) -> usize {
    (blocks * BLOCK_SECTORS - Label::SECTORS) / 2
}

/// The sector of `file` at which copy 0 or 1 starts.
fn start_of(file: &File, copy: usize) -> usize {
    Label::SECTORS + copy * copy_sectors(file.blocks())
}

/// What a save that has been loaded says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stored {
    /// The version that the game gave it.
    pub version: u16,
    /// The length of its data. If that is more than the buffer, only the start was read.
    pub length: usize,
}

/// The start of a copy.
#[derive(Clone, Copy)]
struct Header {
    stored: Stored,
    /// One more with each update.
    counter: u32,
    checksum: u32,
}

impl Header {
    fn parse(sector: &Sector, file: &File) -> Result<Option<Self>> {
        if word(sector, 0) != MARK || word(sector, 20) != CRC.checksum(&sector[..20]) {
            return Ok(None);
        }
        let versions = word(sector, 4);
        if versions as u16 != LAYOUT {
            return Err(CardError::UnknownVersion);
        }
        let stored = Stored { version: (versions >> 16) as u16, length: word(sector, 12) as usize };
        let header = Self { stored, counter: word(sector, 8), checksum: word(sector, 16) };
        Ok((stored.length <= capacity(file.blocks())).then_some(header))
    }

    fn sectors(&self) -> usize {
        (HEADER_BYTES + self.stored.length).div_ceil(SECTOR_BYTES)
    }

    /// Sector `index` of the copy that this header starts.
    fn sector(&self, data: &[u8], index: usize) -> Sector {
        let mut sector = [0; SECTOR_BYTES];
        if index > 0 {
            copy(&mut sector, tail(data, index * SECTOR_BYTES - HEADER_BYTES));
            return sector;
        }
        let versions = u32::from(self.stored.version) << 16 | u32::from(LAYOUT);
        let words = [MARK, versions, self.counter, self.stored.length as u32, self.checksum];
        for (place, word) in sector.chunks_exact_mut(4).zip(words) {
            copy(place, &word.to_le_bytes());
        }
        let checksum = CRC.checksum(&sector[..20]);
        copy(&mut sector[20..], &checksum.to_le_bytes());
        copy(&mut sector[HEADER_BYTES..], data);
        sector
    }
}

impl<S: Sectors> Volume<S> {
    /// Reads the newest whole copy of a save into the start of `buffer`.
    pub async fn load(&mut self, name: Name, buffer: &mut [u8]) -> Result<Stored> {
        let file = self.open(name).await?;
        let newest = self.newest(&file, buffer).await?;
        newest.map(|(_, header)| header.stored).ok_or(CardError::DamagedSave)
    }

    /// Stores `data` as a save. If this stops at any point, the old save or the new one is whole.
    pub async fn store(&mut self, label: &Label<'_>, version: u16, data: &[u8]) -> Result<()> {
        let blocks = usize::from(label.blocks).max(1);
        if data.len() > capacity(blocks) {
            return Err(CardError::TooLarge);
        }
        let mut digest = CRC.digest();
        for (index, part) in data.chunks(BYTES_A_FRAME).enumerate() {
            if index > 0 {
                self.sectors.pause().await;
            }
            digest.update(part);
        }
        let stored = Stored { version, length: data.len() };
        let mut header = Header { stored, counter: 1, checksum: digest.finalize() };

        self.mount().await?;
        let earlier = self.directory().named(label.name).next();
        if let Some(file) = earlier {
            let newest = self.newest(&file, &mut []).await?;
            if data.len() <= capacity(file.blocks()) {
                header.counter = newest.map_or(1, |(_, newest)| newest.counter.wrapping_add(1));
                self.put_copy(&file, newest.map_or(0, |(copy, _)| 1 - copy), header, data).await?;
                return self.tidy(&file, label).await;
            }
        }

        // This is the first save, or a later release of the game has outgrown the file.
        let file = self.allocate(label.name, blocks).await?;
        self.put_all(&file, 0..Label::SECTORS, &|index| label.sector(index, blocks)).await?;
        self.put_copy(&file, 0, header, data).await?;
        // These blocks may have held a save before, whose second copy must not pass for this one's.
        self.put_or_move(&file, start_of(&file, 1), &[0; SECTOR_BYTES]).await?;
        self.link(&file).await
    }

    async fn put_copy(&mut self, file: &File, copy: usize, of: Header, data: &[u8]) -> Result<()> {
        let start = start_of(file, copy);
        self.put_all(file, start..start + of.sectors(), &|at| of.sector(data, at - start)).await
    }

    /// Brings the title and the icon up to date, and deletes any twin that a power cut has left.
    async fn tidy(&mut self, file: &File, label: &Label<'_>) -> Result<()> {
        let mut found = [0; SECTOR_BYTES];
        for index in (0..Label::SECTORS).rev() {
            self.get(self.locate(file, index), &mut found).await?;
            let wanted = label.sector(index, file.blocks());
            if found != wanted {
                self.put_or_move(file, index, &wanted).await?;
            }
        }
        match self.directory().flaw() {
            None => self.unlink_twins(file).await,
            Some(_) => Ok(()),
        }
    }

    /// The number and header of the newest whole copy, whose data is left in `buffer`.
    async fn newest(&mut self, file: &File, buffer: &mut [u8]) -> Result<Option<(usize, Header)>> {
        let (mut headers, mut sector) = ([None; 2], [0; SECTOR_BYTES]);
        for (copy, header) in headers.iter_mut().enumerate() {
            self.get_slowly(self.locate(file, start_of(file, copy)), &mut sector).await?;
            *header = Header::parse(&sector, file)?;
        }
        let newer = match headers {
            [Some(one), Some(two)] => usize::from(two.counter.wrapping_sub(one.counter) as i32 > 0),
            _ => 0,
        };
        for copy in [newer, 1 - newer] {
            let Some(header) = headers[copy] else { continue };
            // Passing over a good copy would lose progress, so a bad one is read again with care.
            for is_careful in [false, true] {
                if self.is_whole(file, copy, header, is_careful, buffer).await? {
                    return Ok(Some((copy, header)));
                }
            }
        }
        Ok(None)
    }

    async fn is_whole(
        &mut self,
        file: &File,
        which: usize,
        header: Header,
        is_careful: bool,
        buffer: &mut [u8],
    ) -> Result<bool> {
        let (mut digest, mut sector, mut done) = (CRC.digest(), [0; SECTOR_BYTES], 0);
        for index in 0..header.sectors() {
            if is_careful {
                self.sectors.pause().await;
            }
            self.get(self.locate(file, start_of(file, which) + index), &mut sector).await?;
            let data = &sector[if index == 0 { HEADER_BYTES } else { 0 }..];
            let data = &data[..data.len().min(header.stored.length - done)];
            digest.update(data);
            copy(buffer.get_mut(done..).unwrap_or_default(), data);
            done += data.len();
        }
        Ok(digest.finalize() == header.checksum)
    }
}
