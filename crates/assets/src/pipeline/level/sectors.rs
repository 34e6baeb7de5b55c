//! Cuts a level's data into sectors, each compressed by itself.

use clutch_core::iso::SECTOR_BYTES;
use clutch_core::level::{Header, MOST_UNPACKED_CELLS, PAYLOAD_CELLS};

use super::compress::compress;
use super::layout::Layout;

/// Each block is a transfer of its own, so this bounds the time that a sector takes the console.
const MOST_BLOCKS_IN_A_SECTOR: usize = 16;
/// A sector holds whole words, which DMA needs.
const WORD: usize = 2;
/// DMA writes sound RAM in granules.
const SOUND_STEP: usize = clutch_core::sound::GRANULE_BYTES / 2;

/// The whole file. It has at least one sector, so that even an empty level tells its build.
pub fn write(layout: &Layout, checksum: u32) -> Vec<u8> {
    let (mut vram, mut block_ends) = (Vec::new(), Vec::new());
    for (_, own) in &layout.blocks {
        vram.extend_from_slice(own);
        vram.resize(vram.len().next_multiple_of(WORD), 0);
        block_ends.push(vram.len());
    }
    let mut file = Vec::new();
    let memories = [
        (&layout.ram.0, WORD, &[][..]),
        (&layout.sound.0, SOUND_STEP, &[]),
        (&vram, WORD, &block_ends),
    ];
    for (cells, step, block_ends) in memories {
        let mut done = 0;
        while done < cells.len() {
            let last_block =
                block_ends.partition_point(|&end| end <= done) + MOST_BLOCKS_IN_A_SECTOR - 1;
            let end = block_ends.get(last_block).map_or(cells.len(), |&end| end);
            let next = &cells[done..end.min(done + MOST_UNPACKED_CELLS)];
            done += add_sector(&mut file, checksum, next, step);
        }
    }
    if file.is_empty() {
        add_sector(&mut file, checksum, &[], WORD);
    }
    file
}

/// Adds a sector with as much of the start of `cells` as fits, and returns how much that is: all
/// of them, or a multiple of `step`.
fn add_sector(file: &mut Vec<u8>, checksum: u32, cells: &[u16], step: usize) -> usize {
    let whole_steps = |length| if length == cells.len() { length } else { length / step * step };
    let plain = whole_steps(cells.len().min(PAYLOAD_CELLS));
    let (packed, length) = compress(cells, PAYLOAD_CELLS);
    let (payload, unpacked) = match whole_steps(length) {
        length if length > plain => (&packed[..], length),
        _ => (&cells[..plain], plain),
    };
    let header = Header { checksum, stored: payload.len() as u16, unpacked: unpacked as u16 };
    file.extend_from_slice(bytemuck::bytes_of(&header));
    file.extend_from_slice(bytemuck::cast_slice(payload));
    file.resize(file.len().next_multiple_of(SECTOR_BYTES), 0);
    unpacked
}
