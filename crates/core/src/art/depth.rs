//! The three sizes of texel.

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
    #[inline]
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
