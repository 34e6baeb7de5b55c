//! Rectangles of VRAM.

use core::fmt;

/// The width of VRAM in 16-bit cells.
pub const VRAM_WIDTH: u16 = 1024;
/// The height of VRAM in rows.
pub const VRAM_HEIGHT: u16 = 512;

/// A rectangle of 16-bit VRAM cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(4))]
pub struct Rect {
    /// The left edge, 0 to 1023.
    pub x: u16,
    /// The top edge, 0 to 511.
    pub y: u16,
    /// The width in cells.
    pub width: u16,
    /// The height in rows.
    pub height: u16,
}

impl Rect {
    /// All of VRAM.
    pub const VRAM: Self = Self::new(0, 0, VRAM_WIDTH, VRAM_HEIGHT);

    /// A rectangle, unchecked: whatever takes it checks it.
    pub const fn new(x: u16, y: u16, width: u16, height: u16) -> Self {
        Self { x, y, width, height }
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The first column past the right edge.
    #[inline]
    pub const fn right(self) -> u32 {
        self.x as u32 + self.width as u32
    }

    /// The first row past the bottom edge.
    #[inline]
    pub const fn bottom(self) -> u32 {
        self.y as u32 + self.height as u32
    }

    /// Whether it holds at least one cell and lies wholly inside VRAM.
    #[inline]
    pub const fn is_valid(self) -> bool {
        self.width != 0
            && self.height != 0
            && self.right() <= VRAM_WIDTH as u32
            && self.bottom() <= VRAM_HEIGHT as u32
    }

    /// Whether the two share a cell.
    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        (self.x as u32) < other.right()
            && (other.x as u32) < self.right()
            && (self.y as u32) < other.bottom()
            && (other.y as u32) < self.bottom()
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}
