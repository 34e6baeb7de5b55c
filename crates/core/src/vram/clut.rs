//! Where a palette lies in VRAM.

use crate::art::Depth;
use crate::order::Order;
use crate::rect::{Rect, VRAM_HEIGHT, VRAM_WIDTH};
use crate::vram::VramError;

/// How many rows the five other channel orders take beneath a CLUT.
pub const PERMUTED_ROWS: u16 = 5;

/// A CLUT that the GPU can address, and the rows beneath it that are its to write.
///
/// It owns nothing, and is copied freely. One that an allocator made knows when its VRAM is freed:
/// from then on, a call that would write through it fails with [`VramError::Freed`]. Two are equal
/// if they name the same rows.
///
/// ```
/// # use clutch_core::{art::Depth, clut::Clut};
/// // A game usually gets one from `texture.clut()`. This one has five spare rows.
/// let clut = Clut::new(320, 480, Depth::Four, 5).unwrap();
/// assert_eq!(clut.row(2).y(), 482);
/// assert_eq!(clut.row(9), clut.row(5));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Clut(u32, Lease);

/// Which allocation a [`Clut`] belongs to: see [`Leases`](crate::vram::Leases).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lease(pub u32);

impl Lease {
    /// The game vouches for the place itself.
    pub const NONE: Self = Self(0);
}

impl PartialEq for Clut {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Clut {}

impl core::hash::Hash for Clut {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

// The GPU's id is in the high half, where a packet wants it. The low half holds these three.
const WIDE: u32 = 0x8000;
/// The base-two logarithm of a block's columns starts at this bit. It is 0 in any that a game sees.
const COLUMNS_BIT: u32 = 9;
const SPARE_ROWS: u32 = 0x01FF;
const ONE_ROW: u32 = 64 << 16;

impl Clut {
    /// What art without a palette is drawn with. The GPU ignores it, and it has no spare rows.
    pub const NONE: Self = Self::at(0);

    /// The CLUT at cell (`x`, `y`), for a game that lays out VRAM itself and vouches that the
    /// `spare_rows` beneath it hold nothing else. [`adopt_clut`] checks that instead.
    ///
    /// [`adopt_clut`]: crate::vram::Allocator::adopt_clut
    pub const fn new(x: u16, y: u16, depth: Depth, spare_rows: u16) -> Result<Self, VramError> {
        let entries = depth.entries();
        if entries == 0 {
            Err(VramError::NoClut)
        } else if x % 16 != 0 || x > VRAM_WIDTH - entries || y >= VRAM_HEIGHT {
            Err(VramError::MisplacedClut)
        } else if spare_rows >= VRAM_HEIGHT - y {
            Err(VramError::NoRoomBeneath)
        } else {
            Ok(Self::filling(Rect::new(x, y, entries, spare_rows + 1), depth))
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

    /// Its place alone, with no tie to an allocation. Passing this to a call that only draws saves
    /// loading the other word.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn without_lease(self) -> Self {
        Self::at(self.0)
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
        Self((self.0 & !SPARE_ROWS) + row as u32 * ONE_ROW, self.1)
    }

    /// The CLUT of the same shape `rows` lower, for a caller that holds those rows too. It stops
    /// at the bottom of VRAM.
    #[inline]
    pub const fn moved_down(self, rows: u16) -> Self {
        let room = VRAM_HEIGHT - 1 - self.y() - self.spare_rows();
        Self(self.0 + (if rows < room { rows } else { room }) as u32 * ONE_ROW, self.1)
    }

    /// Whether it is one row of 16 colours, and not [`Self::NONE`].
    #[doc(hidden)]
    #[inline(always)]
    pub const fn is_narrow_row(self) -> bool {
        self.0 as u16 == 0 && self.0 != 0
    }

    /// The CLUT of the same shape whose id is `offset` more.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn moved_by(self, offset: u16) -> Self {
        Self(self.0.wrapping_add((offset as u32) << 16), self.1)
    }

    /// A block of `1 << shift` such columns side by side.
    #[inline(always)]
    pub(crate) const fn widened(self, shift: u8) -> Self {
        Self(self.0 | (shift as u32) << COLUMNS_BIT, self.1)
    }

    /// As [`Self::family_rect`], for one that may stand for all the CLUTs of an asset.
    #[doc(hidden)]
    #[inline]
    pub const fn block_rect(self) -> Rect {
        Rect { width: self.entries() << (self.0 >> COLUMNS_BIT & 7), ..self.family_rect() }
    }

    /// The CLUT at this position with another shape, for a caller that holds those cells too.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn reshaped(self, depth: Depth, spare_rows: u16) -> Self {
        let wide = if depth.entries() == 256 { WIDE } else { 0 };
        Self(self.packet_bits() | wide | spare_rows as u32 & SPARE_ROWS, self.1)
    }

    /// This CLUT, and then each place for one of its shape from there to the right edge of VRAM.
    #[inline(always)]
    pub fn side_by_side(self) -> impl ExactSizeIterator<Item = Self> {
        let shift = if self.0 & WIDE == 0 { 4 } else { 8 };
        let count = u32::from(VRAM_WIDTH - self.x()) >> shift;
        (0..count).map(move |place| Self::at(self.0 + place * (1 << 12 << shift)))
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

    /// Its position and shape, in one word.
    #[inline(always)]
    pub(crate) const fn place(self) -> u32 {
        self.0
    }

    /// The CLUT whose rows are `rect`, which must suit `depth`.
    #[inline(always)]
    pub(crate) const fn filling(rect: Rect, depth: Depth) -> Self {
        let id = (rect.y as u32) << 6 | (rect.x as u32) >> 4;
        Self::at(id << 16).reshaped(depth, rect.height - 1)
    }

    /// Undoes [`Self::place`].
    #[inline(always)]
    pub(crate) const fn at(place: u32) -> Self {
        Self(place, Lease::NONE)
    }

    #[inline(always)]
    pub(crate) const fn lease(self) -> Lease {
        self.1
    }

    #[inline(always)]
    pub(crate) const fn with_lease(self, lease: Lease) -> Self {
        Self(self.0, lease)
    }
}

/// A CLUT in its six channel orders. Index it by [`Order`], or by row from 0 to 5.
///
/// ```
/// # use clutch_core::{clut::{Clut, Looks}, order::Order};
/// /// The CLUT to draw an enemy with, from the result of `console.permute`.
/// fn colors_of(looks: Looks, is_frozen: bool) -> Clut {
///     looks[if is_frozen { Order::Bgr } else { Order::Rgb }]
/// }
/// ```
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
