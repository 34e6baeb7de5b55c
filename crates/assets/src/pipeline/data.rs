//! The bytes of a unit.

use serde::{Deserialize, Serialize};

/// A unit's data as the console holds it, in 16-bit cells.
#[derive(Clone, Debug, Default)]
pub struct Data(pub Vec<u16>);

/// A run of cells in a unit's data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub count: usize,
}

impl Data {
    /// Appends `cells`, on a word so that DMA can read them.
    pub fn store(&mut self, cells: &[u16]) -> Span {
        let span = Span { start: self.0.len(), count: cells.len() };
        self.0.extend(cells);
        self.0.resize(self.0.len().next_multiple_of(2), 0);
        span
    }

    /// Appends `bytes`, padded to a whole cell.
    pub fn store_bytes(&mut self, bytes: &[u8]) -> Span {
        self.store(&bytemuck::pod_collect_to_vec(bytes))
    }

    pub fn cells(&self, span: Span) -> &[u16] {
        &self.0[span.start..][..span.count]
    }

    pub fn words(&self, span: Span) -> Vec<u32> {
        bytemuck::pod_collect_to_vec(self.cells(span))
    }

    pub fn bytes(&self, span: Span) -> &[u8] {
        bytemuck::cast_slice(self.cells(span))
    }
}
