//! Which files a card holds, and in which blocks.

use core::fmt;

use super::frame::{Entry, State};
use super::name::Name;
use super::sectors::{BLOCKS, BLOCK_BYTES, BLOCK_SECTORS};

/// The files on a card, as they were when it was read.
#[derive(Clone, Copy)]
pub struct Directory {
    pub(super) entries: [Entry; BLOCKS],
}

/// A file on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct File {
    name: Name,
    /// Its blocks in order, counted from 0.
    chain: [u8; BLOCKS],
    count: u8,
}

/// What is wrong with a directory. Blocks count from 1, as card managers show them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// This block's entry has a wrong checksum, or an unknown state.
    Entry(u8),
    /// This file's chain of blocks runs in a circle.
    Cycle(Name),
    /// This file's chain ends early, or leads to a block that is not part of a file.
    Broken(Name),
    /// This file has a block in common with another.
    Shared(Name),
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Entry(block) => {
                write!(f, "the entry of block {block} has a wrong checksum or an unknown state")
            }
            Self::Cycle(name) => write!(f, "the chain of blocks of {name} is cyclic"),
            Self::Broken(name) => write!(f, "the chain of blocks of {name} is broken"),
            Self::Shared(name) => write!(f, "{name} shares a block with another file"),
        }
    }
}

impl File {
    /// Its name.
    pub fn name(&self) -> Name {
        self.name
    }

    /// How many blocks it takes.
    pub fn blocks(&self) -> usize {
        self.count.into()
    }

    /// Its length in bytes, which is always a whole number of blocks.
    pub fn size(&self) -> usize {
        self.blocks() * BLOCK_BYTES
    }

    /// Its blocks in order, counted from 1.
    pub fn places(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self.chain().iter().map(|&block| usize::from(block) + 1)
    }

    pub(super) fn chain(&self) -> &[u8] {
        &self.chain[..self.blocks()]
    }

    /// A bit for each of its blocks.
    pub(super) fn mask(&self) -> u16 {
        self.chain().iter().fold(0, |mask, block| mask | 1 << block)
    }

    /// Where on the card its sector `index` is.
    pub(super) fn sector(&self, index: usize) -> u16 {
        let block = usize::from(self.chain[index / BLOCK_SECTORS]) + 1;
        (block * BLOCK_SECTORS + index % BLOCK_SECTORS) as u16
    }

    /// The entry of its block `index`.
    pub(super) fn entry(&self, index: usize) -> Entry {
        let next = self.chain().get(index + 1).copied();
        match index {
            0 => Entry { state: State::First, size: self.count, next, name: self.name },
            _ => Entry { state: State::Later, next, ..Entry::FREE },
        }
    }

    fn push(&mut self, block: usize) {
        self.chain[self.blocks()] = block as u8;
        self.count += 1;
    }
}

impl Directory {
    pub(super) const EMPTY: Self = Self { entries: [Entry::FREE; BLOCKS] };

    /// Its files, in the order of their first blocks.
    pub fn files(&self) -> impl Iterator<Item = File> + '_ {
        self.starts(State::First).filter_map(|first| self.file(first).ok())
    }

    /// The file with this name.
    pub fn find(&self, name: impl AsRef<[u8]>) -> Option<File> {
        self.named(Name::new(name.as_ref())?).next()
    }

    /// How many of the 15 blocks new files can use.
    pub fn free_blocks(&self) -> usize {
        BLOCKS - self.used().count_ones() as usize
    }

    /// The first thing that is wrong with it.
    pub fn flaw(&self) -> Option<Flaw> {
        let entry = self.starts(State::Unreadable).next().map(|at| Flaw::Entry(at as u8 + 1));
        entry.or_else(|| self.starts(State::First).find_map(|first| self.file(first).err()))
    }

    /// The files with this name. A power cut while one replaced another leaves two.
    pub(super) fn named(&self, name: Name) -> impl Iterator<Item = File> + '_ {
        let firsts = self.starts(State::First).filter(move |&at| self.entries[at].name == name);
        firsts.filter_map(|first| self.file(first).ok())
    }

    /// A bit for each block of a whole file. As in the BIOS, a block that no file leads to is free.
    pub(super) fn used(&self) -> u16 {
        self.files().fold(0, |mask, file| mask | file.mask())
    }

    /// A file in the first `blocks` free blocks, if there are so many.
    pub(super) fn allocate(&self, name: Name, blocks: usize) -> Option<File> {
        let (mut file, used) = (File { name, chain: [0; BLOCKS], count: 0 }, self.used());
        (0..BLOCKS).filter(|at| used >> at & 1 == 0).take(blocks).for_each(|at| file.push(at));
        (file.blocks() == blocks).then_some(file)
    }

    /// A bit for the start of each deleted file that leads into `blocks`.
    pub(super) fn deleted_into(&self, blocks: u16) -> u16 {
        let firsts = self.starts(State::Deleted).filter(|&first| self.reach(first) & blocks != 0);
        firsts.fold(0, |mask, first| mask | 1 << first)
    }

    fn starts(&self, state: State) -> impl Iterator<Item = usize> + '_ {
        (0..BLOCKS).filter(move |&at| self.entries[at].state == state)
    }

    /// A bit for each block that `first` leads to, however wrongly.
    fn reach(&self, first: usize) -> u16 {
        let (mut mask, mut at) = (0, first);
        while at < BLOCKS && mask >> at & 1 == 0 {
            mask |= 1 << at;
            at = self.entries[at].next.map_or(BLOCKS, usize::from);
        }
        mask
    }

    fn file(&self, first: usize) -> Result<File, Flaw> {
        let Entry { name, size, mut next, .. } = self.entries[first];
        let mut file = File { name, chain: [0; BLOCKS], count: 0 };
        file.push(first);
        while let Some(at) = next.map(usize::from) {
            match self.entries.get(at) {
                Some(_) if file.mask() >> at & 1 != 0 => return Err(Flaw::Cycle(name)),
                Some(entry) if entry.state == State::Later => next = entry.next,
                _ => return Err(Flaw::Broken(name)),
            }
            file.push(at);
        }
        if file.count < size {
            return Err(Flaw::Broken(name));
        }
        // A chain that runs into this one's first block is broken itself, and takes nothing from it.
        let later = file.mask() & !(1 << first);
        let mut others = self.starts(State::First).filter(|&other| other != first);
        match later != 0 && others.any(|other| self.reach(other) & later != 0) {
            true => Err(Flaw::Shared(name)),
            false => Ok(file),
        }
    }
}

impl fmt::Debug for Directory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.files()).finish()
    }
}
