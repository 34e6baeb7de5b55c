//! Listing, reading, writing and deleting files.

use super::directory::{Directory, File};
use super::error::{CardError, Result};
use super::frame::{self, Entry, Note, ENTRIES, SPARES, WORN_LIST};
use super::name::Name;
use super::sectors::{copy, tail, Sectors, BLOCKS, BLOCK_BYTES, BLOCK_SECTORS, SECTOR_BYTES};
use super::volume::Volume;

impl<S: Sectors> Volume<S> {
    /// The card's files.
    pub async fn list(&mut self) -> Result<Directory> {
        self.mount().await?;
        self.confirm().await?;
        match self.directory().flaw() {
            Some(_) => Err(CardError::DamagedCard),
            None => Ok(*self.directory()),
        }
    }

    /// Reads a whole file into the start of `buffer`, and returns its length.
    pub async fn read(&mut self, name: Name, buffer: &mut [u8]) -> Result<usize> {
        if self.open(name).await?.size() > buffer.len() {
            return self.refuse(CardError::TooLarge).await;
        }
        self.read_at(name, 0, buffer).await
    }

    /// Reads from byte `offset` until `buffer` is full or the file ends, and returns how many bytes.
    pub async fn read_at(&mut self, name: Name, offset: usize, buffer: &mut [u8]) -> Result<usize> {
        let file = self.open(name).await?;
        let length = buffer.len().min(file.size().saturating_sub(offset));
        let (mut sector, mut done) = ([0; SECTOR_BYTES], 0);
        while done < length {
            let at = offset + done;
            self.get(self.locate(&file, at / SECTOR_BYTES), &mut sector).await?;
            done += copy(&mut buffer[done..], &sector[at % SECTOR_BYTES..]);
        }
        Ok(length)
    }

    /// Makes a file of `bytes`, padded with zeros to whole blocks. An earlier file of that name is
    /// deleted only once this one is whole, so there must be room for both.
    pub async fn write(&mut self, name: Name, bytes: &[u8]) -> Result<()> {
        let file = self.allocate(name, bytes.len().div_ceil(BLOCK_BYTES).max(1)).await?;
        let make = |index| {
            let mut sector = [0; SECTOR_BYTES];
            copy(&mut sector, tail(bytes, index * SECTOR_BYTES));
            sector
        };
        self.put_all(&file, 0..file.blocks() * BLOCK_SECTORS, &make).await?;
        self.link(&file).await
    }

    /// Deletes a file.
    pub async fn delete(&mut self, name: Name) -> Result<()> {
        let file = self.open(name).await?;
        if self.directory().flaw().is_some() {
            return self.refuse(CardError::DamagedCard).await;
        }
        self.unlink_twins(&file).await?;
        self.unlink(&file).await
    }

    /// Gives the card an empty directory. Every file on it is lost.
    pub async fn format(&mut self) -> Result<()> {
        self.greet(&mut [0; SECTOR_BYTES]).await?;
        // The header goes first and comes back last, so that a card that is left half done is unformatted.
        self.put(0, &[0; SECTOR_BYTES]).await?;
        for number in (0..SPARES).rev() {
            let sector = match number {
                0 => frame::header(),
                ENTRIES..WORN_LIST => Entry::FREE.to_frame(),
                _ => frame::worn(None),
            };
            self.put(number, &sector).await?;
        }
        Ok(())
    }

    /// Touches the card, to learn whether the directory in memory is still its own.
    async fn confirm(&mut self) -> Result<()> {
        self.get(0, &mut [0; SECTOR_BYTES]).await
    }

    async fn refuse<T>(&mut self, error: CardError) -> Result<T> {
        self.confirm().await.and(Err(error))
    }

    pub(super) async fn open(&mut self, name: Name) -> Result<File> {
        self.mount().await?;
        let found = self.directory().named(name).next();
        match found {
            Some(file) => Ok(file),
            None if self.directory().flaw().is_some() => self.refuse(CardError::DamagedCard).await,
            None => self.refuse(CardError::NotFound).await,
        }
    }

    /// Chooses free blocks for a file, which [`Self::link`] makes its own once they are written.
    pub(super) async fn allocate(&mut self, name: Name, blocks: usize) -> Result<File> {
        if blocks > BLOCKS {
            return Err(CardError::TooLarge);
        }
        self.mount().await?;
        if self.directory().flaw().is_some() {
            return self.refuse(CardError::DamagedCard).await;
        }
        let earlier = self.directory().named(name).next();
        if let Some(earlier) = earlier {
            self.unlink_twins(&earlier).await?;
        }
        let Some(file) = self.directory().allocate(name, blocks) else {
            let free = self.directory().free_blocks() as u8;
            return self.refuse(CardError::Full { needed: blocks as u8, free }).await;
        };
        Ok(file)
    }

    /// Enters `file` in the directory, and then deletes any file that it replaces.
    pub(super) async fn link(&mut self, file: &File) -> Result<()> {
        // The BIOS would free the blocks that a deleted file leads to, though they are in use again.
        let stale = self.directory().deleted_into(file.mask()) & !file.mask();
        let (frames, start) =
            (u64::from(file.mask() | stale) << ENTRIES, self.checksum_of_start(file).await?);
        self.begin_change(Note { frames, name: file.name(), start }).await?;
        for block in (0..BLOCKS).filter(|block| stale >> block & 1 != 0) {
            self.set_entry(block, Entry::FREE).await?;
        }
        // The file exists from the moment that its first entry is written, so that comes last.
        for (index, &block) in file.chain().iter().enumerate().rev() {
            self.set_entry(block.into(), file.entry(index)).await?;
        }
        self.end_change().await?;
        self.unlink_twins(file).await
    }

    /// Deletes the other files that have this one's name.
    pub(super) async fn unlink_twins(&mut self, file: &File) -> Result<()> {
        loop {
            let twin = self.directory().named(file.name()).find(|other| other != file);
            let Some(twin) = twin else { return Ok(()) };
            self.unlink(&twin).await?;
        }
    }

    async fn unlink(&mut self, file: &File) -> Result<()> {
        self.begin_change(Note::of(u64::from(file.mask()) << ENTRIES)).await?;
        for &block in file.chain() {
            self.set_entry(block.into(), Entry::FREE).await?;
        }
        self.end_change().await
    }
}
