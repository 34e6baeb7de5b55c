//! The file of a recording that is played from the disc.
//!
//! Each sector has 64 ADPCM blocks of the left channel, and then 64 of the right. The player sets
//! the flags of the first and last block of each half, so on the disc those four bytes are free to
//! hold a mark. By that, no sector of another disc or another build is ever played.

use super::adpcm::{Block, BLOCK_SAMPLES, FLAGS};
use crate::iso::{Sector, SECTOR_BYTES};

/// The bytes of one channel in a sector.
pub const HALF_BYTES: usize = SECTOR_BYTES / 2;
/// The samples of each channel in a sector.
pub const SECTOR_SAMPLES: usize = HALF_BYTES / size_of::<Block>() * BLOCK_SAMPLES;
/// The sectors that sound RAM holds: 2.6 seconds at 44.1 kHz.
pub const RING_SECTORS: u32 = 64;
/// The sound RAM that they take.
pub const RING_BYTES: usize = RING_SECTORS as usize * SECTOR_BYTES;

/// Where in a half the flags of its first and last blocks are.
pub const EDGE_FLAGS: [usize; 2] = [FLAGS, HALF_BYTES - size_of::<Block>() + FLAGS];

const MARK: [usize; 4] =
    [EDGE_FLAGS[0], EDGE_FLAGS[1], HALF_BYTES + EDGE_FLAGS[0], HALF_BYTES + EDGE_FLAGS[1]];

/// Marks `sector` as sector `number` of the file with `checksum`.
pub fn mark(sector: &mut Sector, checksum: u32, number: u32) {
    for (at, byte) in MARK.into_iter().zip((checksum ^ number).to_le_bytes()) {
        sector[at] = byte;
    }
}

/// Whether [`mark`] has marked it so.
pub fn is_marked(sector: &Sector, checksum: u32, number: u32) -> bool {
    let bytes = [sector[MARK[0]], sector[MARK[1]], sector[MARK[2]], sector[MARK[3]]];
    u32::from_le_bytes(bytes) == checksum ^ number
}
