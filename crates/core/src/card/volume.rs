//! Mounting a card, and writing to it so that no failure goes unseen.
//!
//! A power cut can leave junk in the sector that was being written, and the BIOS refuses a whole
//! card for one bad frame of its directory. So before such frames are written, a note in the
//! scratch sector names them. Mounting mends the frames that a note names, and no others, since
//! other damage may be a save that a card editor can still rescue.

use super::directory::{Directory, File};
use super::error::{CardError, Result};
use super::frame::{self, Entry, Note, State, ENTRIES, SPARES, SPARE_COUNT, WORN_LIST};
use super::name::Name;
use super::sectors::{is_same, Sector, Sectors, BLOCKS, CRC, SCRATCH, SECTOR_BYTES};

/// How often a sector is written and read back before it counts as worn out.
const WRITES: usize = 3;

/// What is known of the card in one slot, to be kept from one [`Volume`] to the next.
#[derive(Clone, Copy)]
pub struct Memory {
    /// Whether a card was greeted, and has not been reported gone since.
    is_known: bool,
    /// Whether the rest is as the card has it.
    is_mounted: bool,
    /// Some clones send the last sector again unless they get two frames for each.
    is_slow: bool,
    directory: Directory,
    /// The sector that each spare stands in for.
    worn: [Option<u16>; SPARE_COUNT],
}

impl Memory {
    /// Nothing is known yet.
    pub const NEW: Self = Self {
        is_known: false,
        is_mounted: false,
        is_slow: false,
        directory: Directory::EMPTY,
        worn: [None; SPARE_COUNT],
    };
}

/// The file system of one card.
pub struct Volume<S> {
    pub(super) sectors: S,
    memory: Memory,
}

impl<S: Sectors> Volume<S> {
    /// The card that `sectors` reaches. Nothing is read until it is needed.
    pub fn new(sectors: S, memory: Memory) -> Self {
        Self { sectors, memory }
    }

    /// What it has learnt of the card.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// The directory as it was last read or changed, whether or not it has a flaw.
    pub fn directory(&self) -> &Directory {
        &self.memory.directory
    }

    pub(super) fn slow_down(&mut self) {
        self.memory.is_slow = true;
    }

    /// Each change of card is reported once, and nothing that was read before it is trusted.
    fn noting<T>(&mut self, result: Result<T>) -> Result<T> {
        if let Err(CardError::NoCard | CardError::Swapped) = result {
            self.memory = Memory::NEW;
        }
        result
    }

    pub(super) async fn get(&mut self, number: u16, sector: &mut Sector) -> Result<()> {
        if self.memory.is_slow {
            self.sectors.pause().await;
        }
        let result = self.sectors.read(number, sector).await;
        self.noting(result)
    }

    /// Reads at the pace of the BIOS, for a sector that has no checksum of ours to show it stale.
    pub(super) async fn get_slowly(&mut self, number: u16, sector: &mut Sector) -> Result<()> {
        if !self.memory.is_slow {
            self.sectors.pause().await;
        }
        self.get(number, sector).await
    }

    async fn send(&mut self, number: u16, sector: &Sector) -> Result<()> {
        if self.memory.is_slow {
            self.sectors.pause().await;
        }
        let result = self.sectors.write(number, sector).await;
        self.noting(result)
    }

    async fn holds(&mut self, number: u16, sector: &Sector) -> Result<bool> {
        let mut found = [0; SECTOR_BYTES];
        match self.get(number, &mut found).await {
            Err(CardError::Faulty) => Ok(false),
            result => result.map(|()| is_same(&found, sector)),
        }
    }

    /// Writes a sector, and reads it back.
    pub(super) async fn put(&mut self, number: u16, sector: &Sector) -> Result<()> {
        for _ in 0..WRITES {
            self.send(number, sector).await?;
            if self.holds(number, sector).await? {
                return Ok(());
            }
            self.slow_down();
        }
        Err(CardError::Faulty)
    }

    /// Makes sure that the card is the one that was last used, and forgets its directory.
    pub(super) async fn greet(&mut self, scratch: &mut Sector) -> Result<()> {
        self.memory.is_mounted = false;
        self.sectors.pause().await;
        let result = match self.sectors.greet(scratch).await {
            Ok(true) if self.memory.is_known => Err(CardError::Swapped),
            result => result,
        };
        self.noting(result)?;
        self.memory.is_known = true;
        Ok(())
    }

    /// Reads the directory unless it is known already, in which case the card is not touched.
    pub(super) async fn mount(&mut self) -> Result<()> {
        if self.memory.is_mounted {
            return Ok(());
        }
        let mut sector = [0; SECTOR_BYTES];
        self.greet(&mut sector).await?;
        let note = Note::parse(&sector);
        self.get_slowly(0, &mut sector).await?;
        if !sector.starts_with(b"MC") {
            return Err(CardError::Unformatted);
        }
        self.get(ENTRIES, &mut sector).await?;
        if sector.starts_with(b"MC") {
            self.slow_down();
        }
        for block in 0..BLOCKS {
            self.get_slowly(ENTRIES + block as u16, &mut sector).await?;
            self.memory.directory.entries[block] = Entry::parse(&sector);
        }
        for spare in 0..SPARE_COUNT {
            let number = WORN_LIST + spare as u16;
            self.get(number, &mut sector).await?;
            self.memory.worn[spare] = frame::parse_worn(&sector);
            if note.frames >> number & 1 != 0 && !frame::is_whole(&sector) {
                self.put(number, &frame::worn(None)).await?;
            }
        }
        if note.frames != 0 {
            self.mend(note).await?;
        }
        self.memory.is_mounted = true;
        Ok(())
    }

    /// Frees the blocks that `note` names, unless they are in a whole file.
    async fn mend(&mut self, note: Note) -> Result<()> {
        let noted = (note.frames >> ENTRIES) as u16;
        let mut unfinished = noted & !self.directory().used();
        // An entry that was cut off within its name can have the right checksum by chance.
        let is_suspect =
            |file: &File| noted >> file.chain()[0] & 1 != 0 && file.name() != note.name;
        let suspect = self.directory().files().find(is_suspect);
        if let Some(file) = suspect.filter(|_| note.name != Name::EMPTY) {
            if self.checksum_of_start(&file).await? == note.start {
                unfinished |= noted & file.mask();
            }
        }
        for block in (0..BLOCKS).filter(|block| unfinished >> block & 1 != 0) {
            if self.directory().entries[block].state != State::Free {
                self.set_entry(block, Entry::FREE).await?;
            }
        }
        self.end_change().await
    }

    /// The checksum of a file's first sector.
    pub(super) async fn checksum_of_start(&mut self, file: &File) -> Result<u32> {
        let mut sector = [0; SECTOR_BYTES];
        self.get(self.locate(file, 0), &mut sector).await.map(|()| CRC.checksum(&sector))
    }

    pub(super) async fn begin_change(&mut self, note: Note) -> Result<()> {
        self.memory.is_mounted = false;
        self.put(SCRATCH, &note.to_frame()).await
    }

    pub(super) async fn set_entry(&mut self, block: usize, entry: Entry) -> Result<()> {
        self.put(ENTRIES + block as u16, &entry.to_frame()).await?;
        self.memory.directory.entries[block] = entry;
        Ok(())
    }

    pub(super) async fn end_change(&mut self) -> Result<()> {
        self.put(SCRATCH, &frame::header()).await?;
        self.memory.is_mounted = true;
        Ok(())
    }

    /// Where sector `index` of `file` is kept, which is in a spare if its own place is worn out.
    pub(super) fn locate(&self, file: &File, index: usize) -> u16 {
        let own = file.sector(index);
        let spare = self.memory.worn.iter().position(|&worn| worn == Some(own));
        spare.map_or(own, |spare| SPARES + spare as u16)
    }

    /// Writes some sectors of `file`, whose contents `make` gives by their index, and then reads
    /// them all back. A card that only repeats what it was last sent does not pass that.
    pub(super) async fn put_all(
        &mut self,
        file: &File,
        indices: core::ops::Range<usize>,
        make: &dyn Fn(usize) -> Sector,
    ) -> Result<()> {
        for index in indices.clone() {
            match self.send(self.locate(file, index), &make(index)).await {
                Err(CardError::Faulty) => self.put_or_move(file, index, &make(index)).await?,
                result => result?,
            }
        }
        for index in indices {
            let sector = make(index);
            if !self.holds(self.locate(file, index), &sector).await? {
                self.put_or_move(file, index, &sector).await?;
            }
        }
        Ok(())
    }

    /// Writes a sector of `file`, and moves it to a spare if it is worn out, as the BIOS does.
    pub(super) async fn put_or_move(
        &mut self,
        file: &File,
        index: usize,
        sector: &Sector,
    ) -> Result<()> {
        let number = self.locate(file, index);
        let result = self.put(number, sector).await;
        let spare = self.memory.worn.iter().position(Option::is_none);
        let can_move = result == Err(CardError::Faulty) && number == file.sector(index);
        let Some(spare) = spare.filter(|_| can_move) else { return result };
        self.put(SPARES + spare as u16, sector).await?;
        let listing = WORN_LIST + spare as u16;
        self.begin_change(Note::of(1 << listing)).await?;
        self.put(listing, &frame::worn(Some(number))).await?;
        self.memory.worn[spare] = Some(number);
        self.end_change().await
    }
}
