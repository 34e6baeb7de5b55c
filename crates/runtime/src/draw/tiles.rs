//! Scrolling layers of tiles.

use clutch_core::clut::Clut;
use clutch_core::point::Point;

use super::encoder::Encoder;
use super::frame::Frame;
use super::grid::Grid;
use super::sprite::Sprite;
use crate::video::packets::Packets;

/// One cell of a [`TileLayer`]: which tile it shows, and in which of the CLUT's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Tile(u16);

impl Tile {
    /// A cell where nothing is drawn.
    pub const EMPTY: Self = Self(u16::MAX);

    /// Tile `index` of the sheet, counted row by row from 0 to 1022, in CLUT row `variant`, 0 to
    /// 63. It panics beyond those. An index that the sheet lacks draws nothing.
    #[inline]
    #[track_caller]
    pub const fn new(index: u16, variant: u16) -> Self {
        assert!(index < 1023 && variant < 64, "a tile's index is 0 to 1022, and its row 0 to 63");
        Self(variant << 10 | index)
    }

    /// Which tile it shows.
    #[inline]
    pub const fn index(self) -> u16 {
        self.0 & 1023
    }

    /// Which CLUT row it uses.
    #[inline]
    pub const fn variant(self) -> u16 {
        self.0 >> 10
    }
}

/// A map of tiles from one sheet. Only the cells that show cost anything.
#[derive(Clone, Copy, Debug)]
pub struct TileLayer<'a> {
    grid: Grid,
    cells: &'a [Tile],
    columns: usize,
    repeats: [bool; 2],
}

impl<'a> TileLayer<'a> {
    /// A map of `cells`, row by row and `columns` wide, whose tiles are `width` by `height` texels
    /// of `sheet`. The sheet's tint and blend mode apply to all.
    pub const fn new(
        sheet: &Sprite,
        (width, height): (u16, u16),
        cells: &'a [Tile],
        columns: usize,
    ) -> Self {
        Self { grid: Grid::new(sheet, width, height), cells, columns, repeats: [false; 2] }
    }

    /// Makes the map repeat for ever across, if `x`, and down, if `y`.
    #[must_use]
    pub const fn repeat(self, x: bool, y: bool) -> Self {
        Self { repeats: [x, y], ..self }
    }

    /// The cell under pixel (`x`, `y`) of the map, as it is drawn. It is [`Tile::EMPTY`] past an
    /// edge where the map does not repeat.
    pub fn tile_at(&self, (x, y): (i32, i32)) -> Tile {
        let cell =
            |[across, down]: [MapAxis; 2]| Some(down.cell(y)? * self.columns + across.cell(x)?);
        self.axes().and_then(cell).map_or(Tile::EMPTY, |cell| self.cells[cell])
    }

    /// Across and down, unless there is nothing to draw.
    #[inline]
    fn axes(&self) -> Option<[MapAxis; 2]> {
        let (rows, cell) = (self.cells.len().checked_div(self.columns)?, self.grid.cell);
        (rows > 0 && self.grid.count > 0).then_some([
            MapAxis { tile: cell.width().into(), len: self.columns, repeats: self.repeats[0] },
            MapAxis { tile: cell.height().into(), len: rows, repeats: self.repeats[1] },
        ])
    }

    fn draw(&self, encoder: &mut Encoder, scroll: (i32, i32), clut: Clut) {
        let Some([across, down]) = self.axes() else { return };
        let grid = Grid { count: self.grid.count.min(Tile::EMPTY.index().into()), ..self.grid };
        let (view, cell) = (encoder.viewport, grid.cell);
        let scroll = (scroll.0.saturating_sub(view.shift.0), scroll.1.saturating_sub(view.shift.1));
        encoder.set_mode(cell.mode);
        let shifts = grid.shifts().filter(|_| grid.is_even());
        for (left, columns) in across.runs(scroll.0, view.min.x(), view.max.x()) {
            for (top, rows) in down.runs(scroll.1, view.min.y(), view.max.y()) {
                let cells = &self.cells[rows.start * self.columns + columns.start..];
                let block =
                    Block { cells, stride: self.columns, columns: columns.len(), rows: rows.len() };
                let at = Point::wrapping(left, top);
                let packets = &mut encoder.packets;
                match shifts {
                    Some(offset) => block.draw_quickly(packets, &grid, at, clut, offset),
                    None if grid.is_even() => block.draw::<true>(packets, &grid, at, clut),
                    None => block.draw::<false>(packets, &grid, at, clut),
                }
            }
        }
    }
}

/// A rectangle of a map's cells, all of which show.
struct Block<'a> {
    cells: &'a [Tile],
    stride: usize,
    columns: usize,
    rows: usize,
}

impl Block<'_> {
    /// Draws even tiles. `offset` gives what a tile's index adds to the first tile's texel.
    #[inline(never)]
    fn draw_quickly(
        &self,
        out: &mut Packets,
        &grid: &Grid,
        start: Point,
        clut: Clut,
        offset: impl Fn(u32) -> u32,
    ) {
        let (width, height) = (u32::from(grid.cell.width()), u32::from(grid.cell.height()));
        let (mut packets, mut left) = (out.take(), start.word());
        for row in 0..self.rows {
            let mut next = left;
            packets.extend(&self.cells[row * self.stride..][..self.columns], |tile| {
                let (index, at) = (u32::from(tile.index()), next);
                next = at.wrapping_add(width);
                (index < grid.count).then(|| {
                    let sprite = Sprite { texel: grid.cell.texel + offset(index), ..grid.cell };
                    sprite.packet(at, clut.row(tile.variant()))
                })
            });
            left = left.wrapping_add(height << 16);
        }
        *out = packets;
    }

    #[inline(never)]
    fn draw<const EVEN: bool>(
        &self,
        out: &mut Packets,
        &grid: &Grid,
        mut start: Point,
        clut: Clut,
    ) {
        let (width, height) = (grid.cell.width() as i16, grid.cell.height() as i16);
        let mut packets = out.take();
        for row in 0..self.rows {
            let mut at = start;
            for &tile in &self.cells[row * self.stride..][..self.columns] {
                if u32::from(tile.index()) < grid.count {
                    let sprite = grid.get(tile.index().into());
                    sprite.push_near::<EVEN>(&mut packets, at, clut.row(tile.variant()));
                }
                at += Point::new(width, 0);
            }
            start += Point::new(0, height);
        }
        *out = packets;
    }
}

#[derive(Clone, Copy)]
struct MapAxis {
    tile: i32,
    len: usize,
    repeats: bool,
}

impl MapAxis {
    #[inline]
    fn cell(self, pixel: i32) -> Option<usize> {
        let cell = pixel.div_euclid(self.tile);
        let cell = if self.repeats { cell.rem_euclid(self.len as i32) } else { cell } as usize;
        (cell < self.len).then_some(cell)
    }

    /// The runs of cells that cover pixels `min` to `max`, each with the pixel where it starts.
    fn runs(
        self,
        scroll: i32,
        min: i16,
        max: i16,
    ) -> impl Iterator<Item = (i32, core::ops::Range<usize>)> {
        let (tile, len, min, max) = (self.tile, self.len as i32, i32::from(min), i32::from(max));
        // Splitting the scroll first keeps any value of it from overflowing.
        let into = scroll.rem_euclid(tile) + min;
        let whole = scroll.div_euclid(tile);
        let whole = if self.repeats { whole.rem_euclid(len) } else { whole.clamp(-2048, len) };
        let first = whole + into / tile;
        let mut pixel = min - into % tile + (-first).max(0) * tile;
        let mut cell = if self.repeats { first % len } else { first.max(0) };
        let mut wanted = (max - pixel + tile).max(0) / tile;
        core::iter::from_fn(move || {
            let count = wanted.min(len - cell);
            let run = (count > 0).then(|| (pixel, cell as usize..(cell + count) as usize))?;
            wanted = if self.repeats { wanted - count } else { 0 };
            (pixel, cell) = (pixel + count * tile, 0);
            Some(run)
        })
    }
}

impl Frame<'_> {
    /// Draws a tile layer so that its pixel `scroll` is at the top left of the screen or viewport.
    /// Each cell takes its own row of `clut`, so pass the texture's CLUT, not one of its rows.
    #[inline]
    pub fn tiles(&mut self, layer: &TileLayer, scroll: (i32, i32), clut: Clut) {
        self.encoder.with_copy(|encoder| layer.draw(encoder, scroll, clut));
    }
}
