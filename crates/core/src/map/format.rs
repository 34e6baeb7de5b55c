//! The words of a converted map: a header, and then each of the [`Tables`] in turn.
//!
//! A layer is a grid or a list of [`Cell`]s. A cell is the index of a [`Look`], which is one tile of
//! the usual size, some [`Stamp`]s, or an animation of other looks. Texels and CLUTs are counted
//! from the first of their sheet and of the map, since those find their places only as they load.

use bytemuck::{Pod, Zeroable};

use super::axis::Axis;
use crate::packet::command::BLENDED;

/// The most textures that a map has. VRAM has room for 22 whole ones beside the frame buffers.
pub const MAX_SHEETS: usize = 24;
/// The most sequences of durations among a map's animations.
pub const MAX_CLOCKS: usize = 128;

/// What is in one cell of a map: a tile in one of its flips, a stack of tiles, or nothing. It means
/// something only in the map that it came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Cell(#[doc(hidden)] pub u16);

impl Cell {
    /// Nothing.
    pub const EMPTY: Self = Self(0);
}

/// The size of the usual tile, and the length of each table.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Header {
    tile_size: u32,
    lengths: [u32; 9],
}

/// One level.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Level {
    /// In pixels.
    pub size: [i32; 2],
    /// Where the middle of the view is when all layers line up, or [`Self::NO_ORIGIN`].
    pub parallax_origin: [i32; 2],
    /// The first and one past the last of its layers.
    pub layers: [u32; 2],
    /// The same of its cells.
    pub cells: [u32; 2],
    /// The same of its objects, which are in generated code.
    pub objects: [u32; 2],
}

impl Level {
    /// The layers line up when the camera is at the level's corner.
    pub const NO_ORIGIN: [i32; 2] = [i32::MIN; 2];
}

/// One layer, with its group's settings in it.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Layer {
    /// The constants of this type.
    pub flags: u32,
    /// Where its corner is in the level.
    pub offset: [i32; 2],
    /// How far it moves with the camera for each pixel, in 65,536ths: 1 less its parallax factor.
    pub drift: [i32; 2],
    /// Its first cell, among its level's.
    pub first_cell: u32,
    /// A grid's columns and rows, or a list's length and its first [`Place`].
    pub counts: [u32; 2],
    /// The size of a grid's cell.
    pub cell_size: [i32; 2],
    /// How far a tile may stick out of its cell to the left and upward.
    pub reach_before: [i32; 2],
    /// And to the right and downward.
    pub reach_after: [i32; 2],
}

impl Layer {
    /// It repeats across, and down.
    pub const REPEATS: [u32; 2] = [1, 2];
    /// Its cells are drawn from right to left, and from the bottom up.
    pub const REVERSED: [u32; 2] = [4, 8];
    /// Each cell has a [`Place`] of its own.
    pub const LIST: u32 = 16;
    /// It has nothing to draw.
    pub const HIDDEN: u32 = 32;
    /// Every cell that is not empty is solid.
    pub const ALL_SOLID: u32 = 64;
    /// A cell in view may start further off the screen than a packet can say.
    pub const FAR_REACHING: u32 = 128;

    /// Whether it has any of `flags`.
    #[inline(always)]
    pub fn has(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// A grid's columns for 0, and its rows for 1.
    #[inline(always)]
    pub fn axis(&self, way: usize) -> Axis {
        let (cell, count) = (self.cell_size[way], self.counts[way] as usize);
        Axis { cell, count, repeats: self.has(Self::REPEATS[way]) }
    }
}

/// Where a cell of a list is drawn, and the first and last pixel that it covers each way.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(4))]
#[allow(missing_docs)]
pub struct Place {
    pub across: [i16; 2],
    pub down: [i16; 2],
    pub at: [i16; 2],
}

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Look {
    /// The sheet of one tile of the usual size, or a constant of this type plus 256 times a number.
    pub kind: u32,
    /// That tile's texel and CLUT as a packet has them, or the first stamp or the first frame's look.
    pub value: u32,
}

impl Look {
    /// The number counts its stamps.
    pub const STAMPS: u32 = 0x40;
    /// The number is its clock.
    pub const ANIMATED: u32 = 0x80;
}

/// A rectangle of a sheet.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Stamp {
    /// Its step from the cell's corner, as [`Point::raw`](crate::point::Point::raw) gives it.
    pub offset: u32,
    /// Its size as a packet has it, with [`BLENDED`] and its sheet in the top bits.
    pub shape: u32,
    /// Its texel and CLUT, as a packet has them.
    pub texel: u32,
}

impl Stamp {
    /// Where the sheet starts in `shape`.
    pub const SHEET_SHIFT: u32 = 26;
    /// The bits of `shape` that hold the size.
    pub const SIZE: u32 = BLENDED - 1;
}

/// All the parts of a map.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct Tables<'a> {
    /// `height << 16 | width` of the usual tile.
    pub tile_size: u32,
    pub levels: &'a [Level],
    pub layers: &'a [Layer],
    pub places: &'a [Place],
    /// One for each value of a cell, and then the frames of animations.
    pub looks: &'a [Look],
    pub stamps: &'a [Stamp],
    /// A bit for each value of a cell, set if its tile is marked as solid.
    pub solid: &'a [u32],
    /// The first and one past the last of each clock's `ends`.
    pub clocks: &'a [[u32; 2]],
    /// The tick at which each frame ends.
    pub ends: &'a [u32],
    pub cells: &'a [Cell],
}

impl<'a> Tables<'a> {
    /// Finds the tables in what [`Self::write`] gave. Panics if the words are too few.
    pub fn new(mut words: &'a [u32]) -> Self {
        let rest = &mut words;
        let Header { tile_size, lengths } = take(rest, 1)[0];
        Self {
            tile_size,
            levels: take(rest, lengths[0]),
            layers: take(rest, lengths[1]),
            places: take(rest, lengths[2]),
            looks: take(rest, lengths[3]),
            stamps: take(rest, lengths[4]),
            solid: take(rest, lengths[5]),
            clocks: take(rest, lengths[6]),
            ends: take(rest, lengths[7]),
            cells: &bytemuck::cast_slice(rest)[..lengths[8] as usize],
        }
    }

    /// Calls `write` with each part of the map's bytes in turn. The caller pads them to a word.
    pub fn write(&self, write: impl FnMut(&[u8])) {
        fn part<T: Pod>(table: &[T]) -> (u32, &[u8]) {
            (table.len() as u32, bytemuck::cast_slice(table))
        }
        let parts = [
            part(self.levels),
            part(self.layers),
            part(self.places),
            part(self.looks),
            part(self.stamps),
            part(self.solid),
            part(self.clocks),
            part(self.ends),
            part(self.cells),
        ];
        let header = Header { tile_size: self.tile_size, lengths: parts.map(|part| part.0) };
        [bytemuck::bytes_of(&header)].into_iter().chain(parts.map(|part| part.1)).for_each(write);
    }
}

/// The part of `table` from the first of `bounds` up to the second.
#[inline(always)]
pub(super) fn within<T>(table: &[T], bounds: [u32; 2]) -> &[T] {
    &table[bounds[0] as usize..bounds[1] as usize]
}

#[inline(always)]
fn take<'a, T: Pod>(words: &mut &'a [u32], count: u32) -> &'a [T] {
    let (table, rest) = words.split_at(count as usize * (size_of::<T>() / 4));
    *words = rest;
    bytemuck::cast_slice(table)
}
