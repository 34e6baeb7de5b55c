//! The sectors of a card's first block, which are called frames. Each ends in its checksum.

use super::name::Name;
use super::sectors::{copy, word, xor, Sector, BLOCKS, BLOCK_BYTES, BLOCK_SECTORS, SECTOR_BYTES};

/// Where the entries of the 15 blocks start.
pub const ENTRIES: u16 = 1;
/// Where the list of worn sectors starts, and the spares that stand in for them.
pub const WORN_LIST: u16 = 16;
pub const SPARES: u16 = 36;
pub const SPARE_COUNT: usize = 20;

const NOTE_MARK: &[u8; 8] = b"Clutch\0\x01";

/// What an entry says of its block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Free,
    /// Free, and still the start of a chain that the BIOS can undelete.
    Deleted,
    First,
    /// In the middle or at the end of a file.
    Later,
    Unreadable,
}

/// The directory's entry for one block.
#[derive(Clone, Copy)]
pub struct Entry {
    pub state: State,
    /// The file's size in blocks, in its first entry.
    pub size: u8,
    /// The next block, counted from 0. It may be out of range.
    pub next: Option<u8>,
    pub name: Name,
}

impl Entry {
    pub const FREE: Self = Self { state: State::Free, size: 0, next: None, name: Name::EMPTY };

    pub fn parse(frame: &Sector) -> Self {
        let state = match word(frame, 0) {
            _ if !is_whole(frame) => State::Unreadable,
            0x51 => State::First,
            0x52 | 0x53 => State::Later,
            0xA1 => State::Deleted,
            0xA0 | 0xA2 | 0xA3 => State::Free,
            _ => State::Unreadable,
        };
        let next = u16::from_le_bytes([frame[8], frame[9]]);
        Self {
            state,
            size: word(frame, 4).div_ceil(BLOCK_BYTES as u32).min(255) as u8,
            next: (next != u16::MAX).then_some(next.min(255) as u8),
            name: Name::until_zero(&frame[10..]),
        }
    }

    pub fn to_frame(self) -> Sector {
        let mut frame = [0; SECTOR_BYTES];
        frame[0] = match (self.state, self.next) {
            (State::First, _) => 0x51,
            (State::Later, Some(_)) => 0x52,
            (State::Later, None) => 0x53,
            _ => 0xA0,
        };
        copy(&mut frame[4..], &(u32::from(self.size) * BLOCK_BYTES as u32).to_le_bytes());
        copy(&mut frame[8..], &self.next.map_or(u16::MAX, u16::from).to_le_bytes());
        copy(&mut frame[10..], self.name.as_ref());
        sealed(frame)
    }
}

pub fn is_whole(frame: &Sector) -> bool {
    xor(frame) == 0
}

fn sealed(mut frame: Sector) -> Sector {
    frame[SECTOR_BYTES - 1] = xor(&frame[..SECTOR_BYTES - 1]);
    frame
}

/// The first frame of a formatted card. The scratch sector is usually a copy.
pub fn header() -> Sector {
    let mut frame = [0; SECTOR_BYTES];
    copy(&mut frame, b"MC");
    sealed(frame)
}

/// A frame of the list of worn sectors.
pub fn worn(sector: Option<u16>) -> Sector {
    let mut frame = [0; SECTOR_BYTES];
    copy(&mut frame, &sector.map_or(u32::MAX, u32::from).to_le_bytes());
    copy(&mut frame[8..], &[0xFF; 2]);
    sealed(frame)
}

/// The sector that a frame of that list names. Some tools fill the list with zeros.
pub fn parse_worn(frame: &Sector) -> Option<u16> {
    let sector = word(frame, 0) as usize;
    let is_data = (BLOCK_SECTORS..(1 + BLOCKS) * BLOCK_SECTORS).contains(&sector);
    (is_data && is_whole(frame)).then_some(sector as u16)
}

/// What the scratch sector says while frames are being changed.
#[derive(Clone, Copy)]
pub struct Note {
    /// A bit for each frame that is about to be written.
    pub frames: u64,
    /// For a new file: its name, and the checksum of its first sector.
    pub name: Name,
    pub start: u32,
}

impl Note {
    pub fn of(frames: u64) -> Self {
        Self { frames, name: Name::EMPTY, start: 0 }
    }

    /// A frame that is no note names no frames.
    pub fn parse(frame: &Sector) -> Self {
        let frames = u64::from(word(frame, 24)) | u64::from(word(frame, 28)) << 32;
        let note = Self { frames, start: word(frame, 32), name: Name::until_zero(&frame[36..]) };
        Some(note).filter(|note| note.to_frame() == *frame).unwrap_or(Self::of(0))
    }

    pub fn to_frame(self) -> Sector {
        let mut frame = header();
        copy(&mut frame[16..], NOTE_MARK);
        copy(&mut frame[24..], &self.frames.to_le_bytes());
        copy(&mut frame[32..], &self.start.to_le_bytes());
        copy(&mut frame[36..], self.name.as_ref());
        sealed(frame)
    }
}
