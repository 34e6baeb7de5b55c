//! Moving a box against solid cells.

use super::format::{Cell, Layer};
use super::level::MapLevel;
use crate::math::{Fixed, Vec2};

const BITS: u32 = Fixed::FRACTION_BITS;

/// Where a box ended up, and what stopped it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// Its top left corner.
    pub at: Vec2,
    /// Whether it ran into a cell on its left or its right.
    pub hit_wall: bool,
    /// Whether it ran into a cell above.
    pub hit_ceiling: bool,
    /// Whether it ran into a cell beneath.
    pub hit_floor: bool,
}

impl<C: AsRef<[Cell]>> MapLevel<'_, C> {
    /// Moves a box of `size` pixels, whose top left corner is `at`, by `step`: first across, then
    /// down. Each way it stops against the first solid cell of `layer`, however long the step.
    ///
    /// Solid cells are an IntGrid's values, and tiles with a collision shape or a true `solid` or
    /// `collides` property. In a layer with none of those, every tile is solid. A cell that the box
    /// is in already does not hold it, and nothing is solid past the edges.
    ///
    /// # Panics
    ///
    /// If `layer` is a layer of objects, which has no grid.
    #[track_caller]
    pub fn slide(&self, layer: usize, at: Vec2, size: (i32, i32), step: Vec2) -> Slide {
        let record = self.layer(layer);
        self.slide_by(layer, at, size, step, |cell| self.blocks(record, cell))
    }

    /// As [`Self::slide`], where `is_solid` says which cells stop the box. It is asked only about
    /// cells that are not empty.
    #[track_caller]
    pub fn slide_by(
        &self,
        layer: usize,
        at: Vec2,
        size: (i32, i32),
        step: Vec2,
        mut is_solid: impl FnMut(Cell) -> bool,
    ) -> Slide {
        let layer = self.layer(layer);
        assert!(!layer.has(Layer::LIST), "a box slides against a layer of tiles, not of objects");
        let cells = &self.parts().1[layer.first_cell as usize..];
        let mut blocks = |column: i32, row: i32| {
            let cell = cells[(row * layer.counts[0] as i32 + column) as usize];
            cell != Cell::EMPTY && is_solid(cell)
        };
        let mut across = Span::new(layer, 0, at.x, size.0);
        let mut down = Span::new(layer, 1, at.y, size.1);
        let rows = down.cells();
        let hit_wall = across.advance(step.x, |column| rows.clone().any(|row| blocks(column, row)));
        let columns = across.cells();
        let hit = down.advance(step.y, |row| columns.clone().any(|column| blocks(column, row)));
        let (hit_ceiling, hit_floor) = (hit && step.y < Fixed::ZERO, hit && step.y > Fixed::ZERO);
        Slide { at: Vec2::new(across.start, down.start), hit_wall, hit_ceiling, hit_floor }
    }
}

/// The box and the grid, along one direction.
struct Span {
    start: Fixed,
    length: i32,
    offset: i32,
    cell: i32,
    count: i32,
}

impl Span {
    #[inline(always)]
    fn new(layer: &Layer, way: usize, start: Fixed, length: i32) -> Self {
        let (offset, cell, count) = (layer.offset[way], layer.cell_size[way], layer.counts[way]);
        Self { start, length: length.clamp(1, 1 << 16), offset, cell, count: count as i32 }
    }

    /// The first and last cell that the box touches when it is at `start`, in the grid or not.
    #[inline(always)]
    fn touched(&self, start: Fixed) -> (i32, i32) {
        let last = (start.raw().saturating_sub(1) >> BITS) + self.length;
        let cell_of = |pixel: i32| (pixel - self.offset).div_euclid(self.cell);
        (cell_of(start.floor()), cell_of(last))
    }

    #[inline(always)]
    fn cells(&self) -> core::ops::Range<i32> {
        let (first, last) = self.touched(self.start);
        first.max(0)..(last + 1).min(self.count)
    }

    /// Moves by `step`, or up to the first cell that `blocks`. Returns whether there was one.
    #[inline(always)]
    #[track_caller]
    fn advance(&mut self, step: Fixed, mut blocks: impl FnMut(i32) -> bool) -> bool {
        let end = self.start + step;
        let (from, to) = (self.touched(self.start), self.touched(end));
        let stop = if step > Fixed::ZERO {
            let mut ahead = (from.1 + 1).max(0)..(to.1 + 1).min(self.count);
            ahead.find(|&cell| blocks(cell)).map(|cell| cell * self.cell - self.length)
        } else {
            let mut ahead = to.0.max(0)..from.0.min(self.count);
            ahead.rfind(|&cell| blocks(cell)).map(|cell| (cell + 1) * self.cell)
        };
        self.start = stop.map_or(end, |pixel| Fixed::int(pixel + self.offset));
        stop.is_some()
    }
}
