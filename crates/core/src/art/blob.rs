//! Included bytes as aligned cells and colours.

use crate::color::Color;

/// The contents of a file as `CELLS` little-endian cells, aligned for DMA at compile time.
#[derive(Debug)]
#[repr(C, align(4))]
pub struct Blob<const CELLS: usize>([u16; CELLS]);

impl<const CELLS: usize> Blob<CELLS> {
    /// Takes what `include_bytes!` gives. It does not compile unless `BYTES` is twice `CELLS`.
    pub const fn new<const BYTES: usize>(bytes: &[u8; BYTES]) -> Self {
        Self(bytemuck::must_cast(*bytes))
    }

    /// `count` cells from cell `start`. Panics if they pass the end.
    pub const fn cells(&self, start: usize, count: usize) -> &[u16] {
        self.0.split_at(start).1.split_at(count).0
    }

    /// `count` colours from cell `start`. Panics if they pass the end.
    pub const fn colors(&self, start: usize, count: usize) -> &[Color] {
        bytemuck::must_cast_slice(self.cells(start, count))
    }

    /// The first `count` bytes, which start on a word. Panics if they pass the end.
    pub const fn bytes(&self, count: usize) -> &[u8] {
        bytemuck::must_cast_slice::<u16, u8>(&self.0).split_at(count).0
    }
}
