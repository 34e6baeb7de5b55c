//! A level's data, sorted by the memory that it goes to.

use std::cmp::Reverse;
use std::ops::Range;

use clutch_core::art::{Depth, Home};
use clutch_core::level::{Block, Contents};

use crate::pipeline::data::Data;

#[derive(Default)]
pub struct Layout {
    /// What stays in RAM.
    pub ram: Data,
    /// What goes to sound RAM, as one run.
    pub sound: Data,
    /// What goes in VRAM, with its cells.
    pub blocks: Vec<(Block, Vec<u16>)>,
}

impl Layout {
    /// Has `cells` stay in RAM, and returns the words that hold them.
    pub fn keep(&mut self, cells: &[u16]) -> Range<usize> {
        let start = self.ram.store(cells).start;
        start / 2..self.ram.0.len() / 2
    }

    /// Has `cells` go in VRAM, and returns the number of their block.
    pub fn add_block(
        &mut self,
        contents: Contents,
        depth: Depth,
        home: Option<Home>,
        cells: Vec<u16>,
    ) -> usize {
        let (number, home) = (self.blocks.len(), home.unwrap_or(Home::ANYWHERE));
        self.blocks.push((Block { number: number as u16, contents, depth, home }, cells));
        number
    }

    /// Blocks that find their homes taken are placed in the file's order, and this one leaves the
    /// fewest gaps.
    pub fn sort(&mut self) {
        self.blocks.sort_by_key(|(block, _)| {
            let is_texture = matches!(block.contents, Contents::Texels(..));
            Reverse((is_texture, block.rect().height, block.rect().width))
        });
    }

    /// Tells this build's data from another's.
    pub fn checksum(&self) -> u32 {
        let mut crc = flate2::Crc::new();
        let mut add = |label: String, cells: &[u16]| {
            crc.update(format!("{label} {}", cells.len()).as_bytes());
            crc.update(bytemuck::cast_slice(cells));
        };
        add("RAM".into(), &self.ram.0);
        add("sound".into(), &self.sound.0);
        for (Block { number, contents, depth, .. }, cells) in &self.blocks {
            add(format!("{number} {contents:?} {depth:?}"), cells);
        }
        crc.sum()
    }
}
