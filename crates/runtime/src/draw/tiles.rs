//! Scrolling layers of tiles.

use clutch_core::clut::Clut;
use clutch_core::point::Point;

use super::grid::Grid;
use super::pen::Pen;
use super::{Frame, Sprite};

/// One cell of a [`TileLayer`]: which tile it shows, and in which of the CLUT's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Tile(u16);

impl Tile {
    /// A cell where nothing is drawn.
    pub const EMPTY: Self = Self(u16::MAX);

    /// Tile `index` of the sheet, counted row by row from 0 to 1022, in CLUT row `variant`, 0 to
    /// 63. An index that the sheet lacks draws nothing, and a row past the family's last is that.
    #[inline]
    pub const fn new(index: u16, variant: u16) -> Self {
        let variant = if variant < 63 { variant } else { 63 };
        if index < 1023 {
            Self(variant << 10 | index)
        } else {
            Self::EMPTY
        }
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

    fn draw(&self, pen: &mut Pen, scroll: (i32, i32), clut: Clut) {
        let rows = self.cells.len().checked_div(self.columns).unwrap_or(0);
        if rows == 0 || self.grid.count == 0 {
            return;
        }
        let grid = Grid { count: self.grid.count.min(Tile::EMPTY.index().into()), ..self.grid };
        let (view, cell) = (pen.view, grid.cell);
        let across =
            Axis { tile: cell.width().into(), len: self.columns, repeats: self.repeats[0] };
        let down = Axis { tile: cell.height().into(), len: rows, repeats: self.repeats[1] };
        let columns = across.runs(scroll.0, view.min.x(), view.max.x());
        for (top, rows) in down.runs(scroll.1, view.min.y(), view.max.y()) {
            for (row, y) in rows.zip((top..).step_by(down.tile as usize)) {
                let cells = &self.cells[row * self.columns..];
                for (x, columns) in columns.clone() {
                    draw_run(pen, &grid, &cells[columns], (x, y).into(), clut);
                }
            }
        }
    }
}

#[inline(never)]
fn draw_run(pen: &mut Pen, &grid: &Grid, cells: &[Tile], mut at: Point, clut: Clut) {
    let step = Point::new(grid.cell.width() as i16, 0);
    pen.set_page(grid.cell.page);
    let mut packets = pen.packets.take();
    // Every tile here is near the screen, and is even if the first is.
    let even = grid.cell.is_one_packet(Point::ZERO);
    for &tile in cells {
        if u32::from(tile.index()) < grid.count {
            let (sprite, clut) = (grid.get(tile.index().into()), clut.row(tile.variant()));
            if even {
                packets.push(sprite.packet(at.word(), clut));
            } else {
                sprite.push(&mut packets, at, clut);
            }
        }
        at += step;
    }
    pen.packets = packets;
}

#[derive(Clone, Copy)]
struct Axis {
    tile: i32,
    len: usize,
    repeats: bool,
}

impl Axis {
    /// The runs of cells that cover pixels `min` to `max`, each with the pixel where it starts.
    fn runs(
        self,
        scroll: i32,
        min: i16,
        max: i16,
    ) -> impl Iterator<Item = (i32, core::ops::Range<usize>)> + Clone {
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
        self.pen.detached(|pen| layer.draw(pen, scroll, clut));
    }
}
