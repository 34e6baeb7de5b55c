//! What the allocator can refuse.

use core::fmt;

/// Why VRAM could not be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VramError {
    /// No free space is large enough.
    Full,
    /// Part of the rectangle is in use.
    Occupied,
    /// The rectangle is empty, or passes an edge of VRAM.
    BadRect,
    /// A texture is empty, or larger than a texture page.
    BadTextureSize,
    /// The rows beneath a CLUT are in use, not reserved, or past the bottom of VRAM.
    NoRoomBeneath,
    /// The GPU cannot address a CLUT there.
    MisplacedClut,
    /// 16-bit art has no CLUT.
    NoClut,
    /// The CLUT's VRAM was freed, and may be another's by now.
    Freed,
    /// [`MAX_LEASES`](super::MAX_LEASES) assets and palettes have CLUTs in VRAM already.
    TooManyCluts,
}

impl VramError {
    /// The cause, in words.
    pub const fn message(self) -> &'static str {
        match self {
            Self::Full => "VRAM is full",
            Self::Occupied => "that VRAM is in use",
            Self::BadRect => "the rectangle is empty or outside VRAM",
            Self::BadTextureSize => "a texture must be 1 to 256 texels each way",
            Self::NoRoomBeneath => "no room beneath the CLUT",
            Self::MisplacedClut => "a CLUT must be 16-aligned and inside VRAM",
            Self::NoClut => "16-bit art has no CLUT",
            Self::Freed => "that CLUT was freed",
            Self::TooManyCluts => "too many CLUTs are loaded",
        }
    }
}

impl fmt::Display for VramError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for VramError {}
