//! The map of a picture that has a palette for each cell.

/// Which palette each square cell of a picture takes.
#[derive(Clone, Copy, Debug)]
pub struct CellMap {
    /// The texels along a cell's side, 1 to 256.
    pub side: u16,
    /// The number of each cell's palette, in reading order. Cells past the last take palette 0.
    pub palettes: &'static [u16],
}

impl CellMap {
    /// All of a picture takes its first palette.
    pub const PLAIN: Self = Self { side: super::PAGE_TEXELS, palettes: &[] };
}
