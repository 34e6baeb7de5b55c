//! Square cells, seen from above, each with a list of the triangles that reach into it.
//!
//! The words are a [`Header`], a [`Cell`] for each cell and one to end the last, the lists' [`Entry`]
//! words, and the triangles. Each list runs from the triangle with the highest top to the lowest.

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
    /// The least y. From there, each of a [`Cell`]'s layers is two to the power of `layer_bits` thick.
    pub top: i32,
    pub layer_bits: u32,
}

/// Where a cell's list starts, and the first and the last layer that its triangles reach.
#[derive(Clone, Copy)]
pub struct Cell(pub u32);

impl Cell {
    pub const LAYERS: i32 = 1 << 7;

    pub fn new(start: u32, (first, last): (i32, i32)) -> Self {
        Self(start << 14 | (first << 7 | last) as u32)
    }

    #[inline(always)]
    pub fn start(self) -> usize {
        self.0 as usize >> 14
    }

    #[inline(always)]
    fn meets(self, (first, last): (i32, i32)) -> bool {
        let layer = |shift: u32| (self.0 >> shift) as i32 & (Self::LAYERS - 1);
        layer(7) <= last && layer(0) >= first
    }
}

/// A box seen from above, in sixteenths of a cell from the origin. Both ends are inside it. As part of
/// one cell, it starts at -1 if it comes in from the cell before.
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

    #[inline(always)]
    pub fn layer(&self, y: i32) -> i32 {
        (y - self.top) >> self.layer_bits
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
            ((low - (cell << PART_BITS)).max(-1), (high - (cell << PART_BITS)).min(LAST_PART))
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
    /// Each axis has a byte, with the first part in its high half and the last in its low half. A first
    /// part of 15 stands for -1, so a box that starts in the last part is taken to start a part sooner.
    pub fn new(triangle: usize, Area { x, z }: Area) -> Self {
        let byte = |(first, last): (i32, i32)| (first.min(LAST_PART - 1) << 4 | last) as u32 & 0xFF;
        Self((triangle as u32) << 16 | byte(x) << 8 | byte(z))
    }

    #[inline(always)]
    pub fn triangle(self) -> usize {
        self.0 as usize >> 16
    }

    /// Whether it meets a part of its cell. If both come in from the cell before, they have met there.
    #[inline(always)]
    fn meets(self, Area { x, z }: Area) -> bool {
        let field = |shift: u32| (self.0 >> shift) as i32 & LAST_PART;
        let along = |first: i32, last: i32, (low, high): (i32, i32)| {
            last >= low && if first == LAST_PART { low >= 0 } else { first <= high }
        };
        along(field(12), field(8), x) && along(field(4), field(0), z)
    }
}

pub struct Grid<'a> {
    pub header: &'a Header,
    cells: &'a [u32],
    entries: &'a [u32],
    triangles: &'a [Triangle],
}

impl<'a> Grid<'a> {
    #[inline(always)]
    pub fn new(words: &'a [u32]) -> Self {
        let (header, rest) = words.split_at(HEADER_WORDS);
        let header: &Header = &bytemuck::cast_slice(header)[0];
        let (cells, rest) = rest.split_at(header.cell_count() + 1);
        let (entries, triangles) = rest.split_at(Cell(cells[header.cell_count()]).start());
        Self { header, cells, entries, triangles: bytemuck::cast_slice(triangles) }
    }

    /// The entries of a cell, unless it holds nothing within `layers`.
    #[inline(always)]
    fn list(&self, cell: usize, layers: (i32, i32)) -> &'a [u32] {
        match Cell(self.cells[cell]) {
            own if own.meets(layers) => {
                &self.entries[own.start()..Cell(self.cells[cell + 1]).start()]
            }
            _ => &[],
        }
    }

    /// Calls `visit` with each triangle that may lie beneath `point`, from the highest down. It
    /// returns the Y past which it wants no more.
    #[inline(always)]
    pub fn each_beneath(&self, point: Vec3, mut visit: impl FnMut(&'a Triangle) -> i32) {
        let (layers, mut limit) = ((self.header.layer(point.y), i32::MAX), i32::MAX);
        self.header.each_cell(
            self.header.area((point.x, point.x), (point.z, point.z)),
            #[inline(always)]
            |cell, part| {
                for &entry in self.list(cell, layers).iter().filter(|&&it| Entry(it).meets(part)) {
                    let triangle = &self.triangles[Entry(entry).triangle()];
                    if triangle.top() > limit {
                        break;
                    } else if triangle.bottom() >= point.y {
                        limit = visit(triangle);
                    }
                }
            },
        );
    }

    /// Calls `visit` once with each triangle that may reach into the box from `low` to `high`.
    #[inline(always)]
    pub fn each_near(&self, low: Vec3, high: Vec3, mut visit: impl FnMut(&'a Triangle)) {
        let header = self.header;
        let area = header.area((low.x, high.x), (low.z, high.z));
        let layers = (header.layer(low.y), header.layer(high.y));
        header.each_cell(
            area,
            #[inline(always)]
            |cell, part| {
                for &entry in self.list(cell, layers) {
                    if Entry(entry).meets(part) {
                        let triangle = &self.triangles[Entry(entry).triangle()];
                        if triangle.top() > high.y {
                            break;
                        } else if triangle.bottom() >= low.y {
                            visit(triangle);
                        }
                    }
                }
            },
        );
    }
}
