//! The file that holds a manifest's data on the disc, and the plan by which it is read.
//!
//! The data is in 16-bit cells: what stays in RAM, what goes to sound RAM, and then each [`Block`]
//! of VRAM, padded to a word. Every sector starts with a [`Header`] and unpacks by itself, so that
//! no more than one is ever held. No sector has data for two of those memories.

pub mod lz;

use bytemuck::{Pod, Zeroable};

use crate::art::{Depth, Home};
use crate::iso::SECTOR_BYTES;
use crate::rect::Rect;
use crate::vram::ClutGrid;

/// The folder of the disc that levels are in.
pub const FOLDER: &str = "CLUTCH";
/// A build script tells Clutch of a level's file by a variable whose name starts with this.
pub const VARIABLE_PREFIX: &str = "CLUTCH_LEVEL_";
/// The cells of a sector that follow its header.
pub const PAYLOAD_CELLS: usize = (SECTOR_BYTES - size_of::<Header>()) / 2;
/// The most that a sector unpacks to. With more, the CPU could not both keep up with the drive and
/// draw.
pub const MOST_UNPACKED_CELLS: usize = 4096;

/// The start of every sector.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// The [`Plan::checksum`] of the build that wrote it.
    pub checksum: u32,
    /// The cells of payload that are in use.
    pub stored: u16,
    /// The cells that they stand for, an even number. If that is more, they are in the form of [`lz`].
    pub unpacked: u16,
}

/// What the executable knows of a level.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The file on the disc.
    pub path: &'static str,
    /// Of the data, and of where each part of it goes.
    pub checksum: u32,
    /// The length of the file.
    pub sectors: usize,
    /// How much of the data stays in RAM.
    pub ram_words: usize,
    /// How much goes to sound RAM.
    pub sound_bytes: usize,
    /// What goes in VRAM, in the order of the file.
    pub blocks: &'static [Block],
}

/// One rectangle of VRAM.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The number by which generated code asks for it.
    pub number: u16,
    /// What it holds.
    pub contents: Contents,
    /// The depth of its art.
    pub depth: Depth,
    /// Where the packer put it.
    pub home: Home,
}

/// What a [`Block`] holds.
#[derive(Clone, Copy, Debug)]
pub enum Contents {
    /// A texture of this width and height in texels.
    Texels(u16, u16),
    /// So many palettes, and so many rows beneath each.
    Palettes(u16, u16),
}

impl Block {
    /// Its cells at its home.
    pub const fn rect(&self) -> Rect {
        let (width, height) = match self.contents {
            Contents::Texels(width, height) => (self.depth.cells(width), height),
            Contents::Palettes(count, beneath) => {
                ClutGrid::new(self.depth, count as usize, beneath).size()
            }
        };
        Rect::new(self.home.x, self.home.y, width, height)
    }
}

/// The largest rectangle of `block` that starts after its first `done` cells, in reading order, and
/// has at most `available`. Neither that nor what is left of the block may be 0.
pub fn next_part(block: Rect, done: usize, available: usize) -> Rect {
    let width = usize::from(block.width);
    let (x, y) = (done % width, done / width);
    let (columns, rows) = match x == 0 && available >= width {
        true => (width, (available / width).min(usize::from(block.height) - y)),
        false => (available.min(width - x), 1),
    };
    Rect::new(block.x + x as u16, block.y + y as u16, columns as u16, rows as u16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_cover_a_block_in_reading_order_however_it_arrives() {
        let block = Rect::new(100, 20, 7, 5);
        let cells = |rect: Rect| {
            let row = move |y| (rect.x..rect.x + rect.width).map(move |x| (x, y));
            (rect.y..rect.y + rect.height).flat_map(row)
        };
        for available in 1..40 {
            let mut written = Vec::new();
            while written.len() < block.area() {
                let part = next_part(block, written.len(), available);
                assert!((1..=available).contains(&part.area()));
                written.extend(cells(part));
            }
            assert_eq!(written, Vec::from_iter(cells(block)));
        }
        assert_eq!(next_part(block, 7, 100), Rect::new(100, 21, 7, 4));
    }
}
