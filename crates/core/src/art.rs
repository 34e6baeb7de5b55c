//! Art as it is stored in an executable.

use crate::color::Color;

/// How many bits a texel takes. The discriminant is the GPU's code for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Depth {
    /// Indices into a 16-entry CLUT.
    Four,
    /// Indices into a 256-entry CLUT.
    Eight,
    /// Colour words, with no CLUT.
    Sixteen,
}

impl Depth {
    /// 4, 8 or 16.
    pub const fn bits(self) -> u16 {
        4 << self as u16
    }

    /// How many texels a 16-bit VRAM cell holds: 4, 2 or 1.
    pub const fn texels_per_cell(self) -> u16 {
        4 >> self as u16
    }

    /// The cells that a row of `width` texels takes.
    pub const fn cells(self, width: u16) -> u16 {
        width.div_ceil(self.texels_per_cell())
    }

    /// The entries in a CLUT: 16, 256 or none.
    pub const fn entries(self) -> u16 {
        match self {
            Self::Four => 16,
            Self::Eight => 256,
            Self::Sixteen => 0,
        }
    }
}

/// An image of at most 256×256 texels, and its palettes, ready for VRAM.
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
}
