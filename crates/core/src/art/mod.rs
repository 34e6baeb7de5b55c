//! Art as it is stored in an executable.

mod blob;
mod cells;
mod clip;
mod depth;
mod sets;

pub use blob::Blob;
pub use cells::CellMap;
pub use clip::{Clip, Step};
pub use depth::Depth;
pub use sets::{CellPicture, Picture, Sheet, Varied};

use crate::clut::PERMUTED_ROWS;
use crate::color::Color;
use crate::rect::VRAM_WIDTH;
use crate::vram::ClutGrid;

/// The most texels that a texture has each way.
pub const PAGE_TEXELS: u16 = 256;

/// An image of at most 256×256 texels, and its palettes, ready for VRAM.
///
/// ```
/// # use clutch_core::{art::Art, color::Color};
/// /// The colours that an image starts with, such as those of a manifest's `assets::HERO`.
/// fn own_colors<'a>(art: &Art<'a>) -> &'a [Color] {
///     art.palette(0)
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Art<'a> {
    /// The width in texels, 1 to 256.
    pub width: u16,
    /// The height in texels, 1 to 256.
    pub height: u16,
    /// The bits in a texel.
    pub depth: Depth,
    /// VRAM cells, top row first; each row is padded to a whole cell.
    pub cells: &'a [u16],
    /// One or more palettes end to end, each of [`Depth::entries`] colours.
    pub palettes: &'a [Color],
    /// How many rows to reserve beneath each palette. The six orders need five.
    pub spare_rows: u16,
    /// Where the packer put the cells, or [`Home::ANYWHERE`].
    pub home: Home,
    /// Where the packer put the first palette, or [`Home::ANYWHERE`].
    pub clut_home: Home,
}

impl<'a> Art<'a> {
    /// Art with no place of its own, and five spare rows beneath each palette.
    pub const fn new(
        size: (u16, u16),
        depth: Depth,
        cells: &'a [u16],
        palettes: &'a [Color],
    ) -> Self {
        PaletteSet::new(depth, palettes).on(size, cells, Home::ANYWHERE)
    }

    /// Its palettes, without the texels.
    #[inline]
    pub const fn colors(&self) -> PaletteSet<'a> {
        let Self { depth, palettes: colors, spare_rows, clut_home: home, .. } = *self;
        PaletteSet { depth, colors, spare_rows, home }
    }
}

/// Palettes with no texels. In VRAM each lies beneath the spare rows of the one before.
#[derive(Clone, Copy, Debug)]
pub struct PaletteSet<'a> {
    /// The depth of the art that they colour.
    pub depth: Depth,
    /// One or more palettes end to end, each of [`Depth::entries`] colours.
    pub colors: &'a [Color],
    /// How many rows to reserve beneath each palette.
    pub spare_rows: u16,
    /// Where the packer put the first palette, or [`Home::ANYWHERE`].
    pub home: Home,
}

impl<'a> PaletteSet<'a> {
    /// Palettes with no place of their own, and five spare rows beneath each.
    pub const fn new(depth: Depth, colors: &'a [Color]) -> Self {
        Self { depth, colors, spare_rows: PERMUTED_ROWS, home: Home::ANYWHERE }
    }

    /// Art of this size in texels, with these palettes.
    pub const fn on(self, (width, height): (u16, u16), cells: &'a [u16], home: Home) -> Art<'a> {
        let Self { depth, colors: palettes, spare_rows, home: clut_home } = self;
        Art { width, height, depth, cells, palettes, spare_rows, home, clut_home }
    }

    /// The colours that a palette engine must have room for, to hold them all with their spare rows.
    pub const fn palette_room(&self) -> usize {
        match self.colors.len().checked_div(self.depth.entries() as usize) {
            Some(count) => ClutGrid::new(self.depth, count, self.spare_rows).colors(),
            None => 0,
        }
    }

    /// Palette `number`, counted from 0. Panics if there is none.
    pub const fn row(&self, number: usize) -> &'a [Color] {
        let entries = self.depth.entries() as usize;
        self.colors.split_at(number * entries).1.split_at(entries).0
    }
}

/// The top left cell that the packer chose. Loading takes it if it is free, so that a set which
/// fitted at build time loads in any order; otherwise it takes any free place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Home {
    /// The column, 0 to 1023.
    pub x: u16,
    /// The row, 0 to 511.
    pub y: u16,
}

impl Home {
    /// No place: it lies outside VRAM, so it is never free.
    pub const ANYWHERE: Self = Self { x: VRAM_WIDTH, y: 0 };
}
