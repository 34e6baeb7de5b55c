//! The bytes of a subject, and expressions for their parts.

use std::collections::HashMap;
use std::path::Path;

use clutch_assets::Result;
use clutch_core::art::Depth;
use clutch_core::color::Color;

/// Each method stores something, and returns a constant expression for it.
#[derive(Clone, Debug, Default)]
pub struct Data {
    cells: Vec<u16>,
    /// Where each run of cells starts, so that equal ones are stored once.
    starts: HashMap<Vec<u16>, usize>,
    /// The bytes that are written out in expressions instead.
    inline_bytes: usize,
}

impl Data {
    pub fn bytes(&self) -> usize {
        2 * self.cells.len() + self.inline_bytes
    }

    /// An `Art`.
    pub fn art(
        &mut self,
        size: (u16, u16),
        depth: Depth,
        cells: &[u16],
        colors: &[Color],
    ) -> String {
        let (cells, colors) = (self.store(cells), self.store(bytemuck::cast_slice(colors)));
        let depth = format!("clutch::Depth::{depth:?}");
        format!("clutch::Art::new({size:?}, {depth}, DATA.cells{cells:?}, DATA.colors{colors:?})")
    }

    /// A `&[u32]`.
    pub fn words(&mut self, words: &[u32]) -> String {
        self.inline_bytes += size_of_val(words);
        format!("&{words:?}")
    }

    /// Art with no spare rows.
    pub fn bare_art(
        &mut self,
        size: (u16, u16),
        depth: Depth,
        cells: &[u16],
        colors: &[Color],
    ) -> String {
        format!("clutch::Art {{ spare_rows: 0, ..{} }}", self.art(size, depth, cells, colors))
    }

    /// A `&[u8]`.
    pub fn file(&mut self, bytes: &[u8]) -> String {
        self.inline_bytes += bytes.len();
        format!("b\"{}\"", bytes.escape_ascii())
    }

    /// Writes `file` in `folder`, and returns the source of the `DATA` that includes it.
    pub fn save(&self, folder: &Path, file: &str) -> Result<String> {
        clutch_files::write(folder.join(file), bytemuck::cast_slice(&self.cells))?;
        let blob = format!("clutch::art::Blob::<{}>", self.cells.len());
        Ok(format!(
            "#[allow(dead_code)]\nstatic DATA: {blob} = {blob}::new(include_bytes!({file:?}));"
        ))
    }

    /// The start and the count. It starts on a word, so that DMA can read it.
    pub fn store(&mut self, cells: &[u16]) -> (usize, usize) {
        let start = *self.starts.entry(cells.into()).or_insert_with(|| {
            let start = self.cells.len();
            self.cells.extend(cells);
            self.cells.resize(self.cells.len().next_multiple_of(2), 0);
            start
        });
        (start, cells.len())
    }
}
