//! Where a palette lies in VRAM.

use crate::art::Depth;
use crate::order::Order;
use crate::rect::{Rect, VRAM_HEIGHT, VRAM_WIDTH};
use crate::vram::VramError;

/// How many rows the five other channel orders take beneath a CLUT.
pub const PERMUTED_ROWS: u16 = 5;

/// A CLUT that the GPU can address, and the rows beneath it that are its to write.
///
/// This is a position, and owns nothing: drop it when its VRAM is freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Clut(u32);

// The GPU's id is in the high half, where a packet wants it. The low half holds these two.
const WIDE: u32 = 0x8000;
const SPARE_ROWS: u32 = 0x01FF;
const ONE_ROW: u32 = 64 << 16;

impl Clut {
    /// What art without a palette is drawn with. The GPU ignores it, and it has no spare rows.
    pub const NONE: Self = Self(0);

    /// The CLUT at cell (`x`, `y`), for a game that lays out VRAM itself and vouches that the
    /// `spare_rows` beneath it hold nothing else. [`Vram::adopt_clut`] checks that instead.
    ///
    /// [`Vram::adopt_clut`]: crate::vram::Vram::adopt_clut
    pub const fn new(x: u16, y: u16, depth: Depth, spare_rows: u16) -> Result<Self, VramError> {
        let entries = depth.entries();
        if entries == 0 {
            Err(VramError::NoClut)
        } else if x % 16 != 0 || x > VRAM_WIDTH - entries || y >= VRAM_HEIGHT {
            Err(VramError::MisplacedClut)
        } else if spare_rows >= VRAM_HEIGHT - y {
            Err(VramError::NoRoomBeneath)
        } else {
            let id = (y as u32) << 6 | (x as u32) >> 4;
            let wide = if entries == 256 { WIDE } else { 0 };
            Ok(Self(id << 16 | wide | spare_rows as u32))
        }
    }

    /// As [`Self::new`], from the id that packets and TMD files hold.
    pub const fn from_id(id: u16, depth: Depth, spare_rows: u16) -> Result<Self, VramError> {
        Self::new((id & 63) << 4, id >> 6, depth, spare_rows)
    }

    /// The id that the GPU takes: `y << 6 | x >> 4`.
    #[inline]
    pub const fn id(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// The id in the high half of a word, where packets hold it.
    #[inline]
    pub const fn packet_bits(self) -> u32 {
        self.0 & 0xFFFF_0000
    }

    /// The column of entry 0, a multiple of 16.
    #[inline]
    pub const fn x(self) -> u16 {
        (self.id() & 63) << 4
    }

    /// The row, `cy`.
    #[inline]
    pub const fn y(self) -> u16 {
        self.id() >> 6
    }

    /// The depth of the art that it colours.
    #[inline]
    pub const fn depth(self) -> Depth {
        if self.0 & WIDE == 0 {
            Depth::Four
        } else {
            Depth::Eight
        }
    }

    /// 16 or 256.
    #[inline]
    pub const fn entries(self) -> u16 {
        self.depth().entries()
    }

    /// How many rows beneath it are reserved for its variants.
    #[inline]
    pub const fn spare_rows(self) -> u16 {
        (self.0 & SPARE_ROWS) as u16
    }

    /// The variant `row` rows down, where 0 is the original. Past the last, it is the last.
    #[inline]
    pub const fn row(self, row: u16) -> Self {
        let row = if row < self.spare_rows() { row } else { self.spare_rows() };
        Self((self.0 & !SPARE_ROWS) + row as u32 * ONE_ROW)
    }

    /// The CLUT of the same shape `rows` lower, for a caller that holds those rows too. It stops
    /// at the bottom of VRAM.
    #[inline]
    pub const fn moved_down(self, rows: u16) -> Self {
        let room = VRAM_HEIGHT - 1 - self.y() - self.spare_rows();
        Self(self.0 + (if rows < room { rows } else { room }) as u32 * ONE_ROW)
    }

    /// The cells of its own row.
    #[inline]
    pub const fn rect(self) -> Rect {
        Rect::new(self.x(), self.y(), self.entries(), 1)
    }

    /// The cells of its own row and of the spare rows.
    #[inline]
    pub const fn family_rect(self) -> Rect {
        Rect::new(self.x(), self.y(), self.entries(), 1 + self.spare_rows())
    }

    /// The six rows that hold its channel orders once it is permuted.
    #[inline]
    pub fn looks(self) -> Looks {
        Looks([0, 1, 2, 3, 4, 5].map(|row| self.row(row)))
    }
}

/// A CLUT in its six channel orders. Index it by [`Order`], or by row from 0 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Looks(pub [Clut; 6]);

impl core::ops::Index<Order> for Looks {
    type Output = Clut;

    #[inline]
    fn index(&self, order: Order) -> &Clut {
        &self.0[order as usize]
    }
}

impl core::ops::Index<usize> for Looks {
    type Output = Clut;

    #[inline]
    fn index(&self, row: usize) -> &Clut {
        &self.0[row]
    }
}

impl IntoIterator for Looks {
    type Item = Clut;
    type IntoIter = core::array::IntoIter<Clut, 6>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
