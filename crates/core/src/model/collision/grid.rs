//! Square cells, seen from above, each with a list of the triangles that reach into it.
//!
//! The words are a [`Header`], the start of each cell's list and the end of the last, the lists'
//! [`Entry`] words, and the triangles.

use bytemuck::{Pod, Zeroable};

use super::triangle::Triangle;
use crate::model::Vec3;

/// An entry knows which sixteenths of its cell the triangle reaches, each way.
pub const PART_BITS: u32 = 4;
const LAST_PART: i32 = (1 << PART_BITS) - 1;

pub const HEADER_WORDS: usize = size_of::<Header>() / 4;
pub const TRIANGLE_WORDS: usize = size_of::<Triangle>() / 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// The least x and z.
    pub origin: [i32; 2],
    /// How many cells there are along x and z.
    pub cells: [i32; 2],
    /// A cell's side is two to this power.
    pub cell_bits: u32,
}

/// A box seen from above, in sixteenths of a cell from the origin. Both ends are inside it.
#[derive(Clone, Copy)]
pub struct Area {
    x: (i32, i32),
    z: (i32, i32),
}

/// A triangle's number, and the part of one cell that its box covers. Most triangles are ruled
/// out by this one word, which matters where a load takes seven cycles.
#[derive(Clone, Copy)]
pub struct Entry(pub u32);

impl Header {
    pub fn cell_count(&self) -> usize {
        (self.cells[0] * self.cells[1]) as usize
    }

    #[inline(always)]
    pub fn area(&self, x: (i32, i32), z: (i32, i32)) -> Area {
        let parts = |(low, high): (i32, i32), origin: i32| {
            let shift = self.cell_bits - PART_BITS;
            ((low - origin) >> shift, (high - origin) >> shift)
        };
        Area { x: parts(x, self.origin[0]), z: parts(z, self.origin[1]) }
    }

    /// The first and last column, and row, that `area` covers. They cross if it is off the grid.
    #[inline(always)]
    fn cells_of(&self, area: Area) -> [(i32, i32); 2] {
        let cells = |(low, high): (i32, i32), count: i32| {
            ((low >> PART_BITS).max(0), (high >> PART_BITS).min(count - 1))
        };
        [cells(area.x, self.cells[0]), cells(area.z, self.cells[1])]
    }

    /// How many cells `area` covers, which must lie on the grid.
    pub fn count_cells(&self, area: Area) -> usize {
        self.cells_of(area).iter().map(|(first, last)| (last - first + 1) as usize).product()
    }

    /// Calls `visit` with the number of each cell that `area` covers, and the part that it covers.
    #[inline(always)]
    pub fn each_cell(&self, area: Area, mut visit: impl FnMut(usize, Area)) {
        let [columns, rows] = self.cells_of(area);
        let within = |(low, high): (i32, i32), cell: i32| {
            ((low - (cell << PART_BITS)).max(0), (high - (cell << PART_BITS)).min(LAST_PART))
        };
        for row in rows.0..rows.1 + 1 {
            for column in columns.0..columns.1 + 1 {
                let part = Area { x: within(area.x, column), z: within(area.z, row) };
                visit((row * self.cells[0] + column) as usize, part);
            }
        }
    }
}

impl Entry {
    pub fn new(triangle: usize, Area { x, z }: Area) -> Self {
        Self((triangle as u32) << 16 | (x.0 << 12 | x.1 << 8 | z.0 << 4 | z.1) as u32)
    }

    #[inline(always)]
    fn meets(self, Area { x, z }: Area) -> bool {
        let field = |shift: u32| (self.0 >> shift) as i32 & LAST_PART;
        field(12) <= x.1 && field(8) >= x.0 && field(4) <= z.1 && field(0) >= z.0
    }
}

pub struct Grid<'a> {
    pub header: Header,
    starts: &'a [u32],
    entries: &'a [u32],
    triangles: &'a [u32],
}

impl<'a> Grid<'a> {
    #[inline(always)]
    pub fn new(words: &'a [u32]) -> Self {
        let (header, rest) = words.split_at(HEADER_WORDS);
        let header: Header = bytemuck::cast_slice(header)[0];
        let (starts, rest) = rest.split_at(header.cell_count() + 1);
        let (entries, triangles) = rest.split_at(starts[header.cell_count()] as usize);
        Self { header, starts, entries, triangles }
    }

    /// Calls `visit` with each triangle that may reach into the box from `low` to `high`. One that
    /// lies in several cells may come several times.
    #[inline(always)]
    pub fn each_near(&self, low: Vec3, high: Vec3, mut visit: impl FnMut(&'a Triangle)) {
        let triangles: &[Triangle] = bytemuck::cast_slice(self.triangles);
        self.header.each_cell(
            self.header.area((low.x, high.x), (low.z, high.z)),
            #[inline(always)]
            |cell, part| {
                let list = self.starts[cell] as usize..self.starts[cell + 1] as usize;
                for &entry in &self.entries[list] {
                    if Entry(entry).meets(part) {
                        let triangle = &triangles[entry as usize >> 16];
                        let (top, bottom) = triangle.span(1);
                        if top <= high.y && bottom >= low.y {
                            visit(triangle);
                        }
                    }
                }
            },
        );
    }
}
