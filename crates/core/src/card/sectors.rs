//! A card as 1,024 sectors.

use crc::{Crc, CRC_32_ISO_HDLC};

use super::error::Result;

/// The bytes that a card reads or writes at once.
pub const SECTOR_BYTES: usize = 128;
/// A file is a whole number of blocks of this size.
pub const BLOCK_BYTES: usize = 8192;
/// The blocks that files can use. One more, before them, holds the directory.
pub const BLOCKS: usize = 15;
/// The size of a whole card.
pub const CARD_BYTES: usize = (1 + BLOCKS) * BLOCK_BYTES;

pub const BLOCK_SECTORS: usize = BLOCK_BYTES / SECTOR_BYTES;
/// The sector that any program may overwrite, since the BIOS tests writing there.
pub const SCRATCH: u16 = 63;

pub static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// The contents of a sector.
pub type Sector = [u8; SECTOR_BYTES];

/// Something that holds a card's sectors.
#[allow(async_fn_in_trait)]
pub trait Sectors {
    /// Starts to use whichever card is there, and reads its sector 63. Says whether the card has
    /// been put in since the last greeting. From then on, a change of card is an error.
    async fn greet(&mut self, scratch: &mut Sector) -> Result<bool>;

    /// Reads the sector with this number, from 0 to 1,023.
    async fn read(&mut self, number: u16, sector: &mut Sector) -> Result<()>;

    /// Writes a sector, and does not read it back.
    async fn write(&mut self, number: u16, sector: &Sector) -> Result<()>;

    /// Lets a frame pass.
    async fn pause(&mut self);
}

/// The checksum of both the protocol and the directory.
pub fn xor(bytes: &[u8]) -> u8 {
    let words = bytes.chunks_exact(4);
    let rest = words.remainder();
    let sum = words.fold(0, |sum, four| sum ^ word(four, 0));
    sum.to_le_bytes().iter().chain(rest).fold(0, |sum, byte| sum ^ byte)
}

/// The same as `==`, which on the console goes a byte at a time.
pub fn is_same(one: &Sector, other: &Sector) -> bool {
    (0..SECTOR_BYTES).step_by(4).all(|at| word(one, at) == word(other, at))
}

/// Copies as much of `from` as fits into the start of `to`, and returns how much.
pub fn copy(to: &mut [u8], from: &[u8]) -> usize {
    let length = to.len().min(from.len());
    to[..length].copy_from_slice(&from[..length]);
    length
}

/// The bytes from `start` on, which are none if `start` is past the end.
pub fn tail(bytes: &[u8], start: usize) -> &[u8] {
    bytes.get(start..).unwrap_or_default()
}

#[inline]
pub fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le(bytemuck::pod_read_unaligned(&bytes[at..at + 4]))
}
