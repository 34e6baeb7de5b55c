//! Scrolling layers of tiles.

use clutch_core::clut::Clut;
use clutch_core::hint::rarely;
use clutch_core::map::{Axis, Block};
use clutch_core::packet::command::PAINT_BITS;
use clutch_core::packet::TexturedSquare;
use clutch_core::point::Point;

use super::encoder::Encoder;
use super::frame::Frame;
use super::grid::Grid;
use super::sprite::Sprite;
use super::viewport::Viewport;
use crate::video::packets::Packets;

/// One cell of a [`TileLayer`]: which tile it shows, and in which of the CLUT's rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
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
///
/// ```no_run
/// use clutch::{Frame, Texture, Tile, TileLayer};
///
/// fn draw_ground(frame: &mut Frame, sheet: &Texture, camera_x: i32) {
///     let cells = [Tile::new(0, 0), Tile::new(1, 0)];
///     let ground = TileLayer::new(sheet, (16, 16), &cells, 2).repeat(true, false);
///     frame.tiles(&ground, (camera_x, -224), sheet.clut());
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TileLayer<'a> {
    grid: Grid,
    cells: &'a [Tile],
    across: Axis,
    /// It has no cells if there is nothing to draw.
    down: Axis,
    shifts: Option<Shifts>,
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
        let mut grid = Grid::new(sheet, width, height);
        if grid.count > Tile::EMPTY.index() as u32 {
            grid.count = Tile::EMPTY.index() as u32;
        }
        let rows = if grid.count == 0 || columns == 0 { 0 } else { cells.len() / columns };
        let across = Axis { cell: width as i32, count: columns, repeats: false };
        let down = Axis { cell: height as i32, count: rows, repeats: false };
        Self { grid, cells, across, down, shifts: Shifts::of(&grid) }
    }

    /// Makes the map repeat for ever across, if `x`, and down, if `y`.
    #[must_use]
    pub const fn repeat(mut self, x: bool, y: bool) -> Self {
        (self.across.repeats, self.down.repeats) = (x, y);
        self
    }

    /// The cell under pixel (`x`, `y`) of the map, as it is drawn. It is [`Tile::EMPTY`] past an
    /// edge where the map does not repeat.
    pub fn tile_at(&self, (x, y): (i32, i32)) -> Tile {
        let cell = || Some(self.down.cell_at(y)? * self.across.count + self.across.cell_at(x)?);
        (self.down.count > 0).then(cell).flatten().map_or(Tile::EMPTY, |cell| self.cells[cell])
    }

    fn draw(&self, encoder: &mut Encoder, scroll: (i32, i32), clut: Clut) {
        if self.down.count == 0 {
            return;
        }
        encoder.set_mode(self.grid.cell.mode);
        let Viewport { min, max, shift, .. } = encoder.viewport;
        let across =
            self.across.runs(scroll.0.saturating_sub(shift.0), min.x().into(), max.x().into());
        let down = self.down.runs(scroll.1.saturating_sub(shift.1), min.y().into(), max.y().into());
        Block::for_each(&across, down, |block| {
            self.draw_block(&mut encoder.packets, block, clut.without_lease())
        });
    }

    #[inline(never)]
    fn draw_block(&self, packets: &mut Packets, block: &Block, clut: Clut) {
        let (grid, cells) = (&self.grid, bytemuck::must_cast_slice(self.cells));
        let Sprite { command, size, texel, .. } = grid.cell;
        let is_drawn = match (self.shifts, TexturedSquare::command(size)) {
            (Some(shifts), Some(square)) => {
                let texel = shifts.finder(texel, grid.count, clut);
                packets.push_tiles::<true>(cells, block, square | command & PAINT_BITS, size, texel)
            }
            _ => grid.is_even() && self.draw_even(packets, block, clut),
        };
        if !is_drawn {
            self.draw_any(packets, block, clut);
        }
    }

    /// Draws tiles whose left texel and width are even, if there is room for all.
    #[inline(never)]
    fn draw_even(&self, packets: &mut Packets, block: &Block, clut: Clut) -> bool {
        let (grid, cells) = (self.grid, bytemuck::must_cast_slice(self.cells));
        let Sprite { command, size, texel, .. } = grid.cell;
        match self.shifts {
            Some(shifts) => packets.push_tiles::<false>(
                cells,
                block,
                command,
                size,
                shifts.finder(texel, grid.count, clut),
            ),
            None => packets.push_tiles::<false>(cells, block, command, size, |bits| {
                let (tile, index) = (Tile(bits as u16), bits & 1023);
                (index < grid.count)
                    .then(|| grid.get(index).texel + clut.row(tile.variant()).packet_bits())
            }),
        }
    }

    #[inline(never)]
    fn draw_any(&self, out: &mut Packets, block: &Block, clut: Clut) {
        let (grid, mut packets, mut start) = (self.grid, out.take(), block.at);
        for row in 0..block.rows {
            let mut at = start;
            for tile in &self.cells[block.first + row * block.stride..][..block.columns] {
                if u32::from(tile.index()) < grid.count {
                    let sprite = grid.get(tile.index().into());
                    sprite.pieces(at, clut.row(tile.variant()), |piece| packets.push(piece));
                }
                at += Point::wrapping(self.across.cell, 0);
            }
            start += Point::wrapping(0, self.down.cell);
        }
        *out = packets;
    }
}

/// Finds tiles with no multiply, in a sheet whose columns and tiles' sides are powers of two.
#[derive(Clone, Copy, Debug)]
struct Shifts {
    /// The bits of an index that are its column, and the shift that makes those its `u`.
    column: u32,
    across: u32,
    /// The shift that makes the rest of an index its `v`, in a texel's second byte.
    down: u32,
}

impl Shifts {
    /// A cell's row, as it adds to a packet's word of texel and CLUT.
    const VARIANT: u32 = 63 << 22;
    /// The bit above that field, and the one between it and the `v` of any index.
    const BORROWS: u32 = 1 << 28 | 1 << 21;

    const fn of(grid: &Grid) -> Option<Self> {
        let Grid { columns, column_step, row_step, .. } = *grid;
        if !(columns.is_power_of_two()
            && column_step.is_power_of_two()
            && row_step.is_power_of_two())
        {
            return None;
        }
        let down = row_step.ilog2() - columns.ilog2();
        match grid.is_even() && down <= 11 {
            true => Some(Self { column: columns - 1, across: column_step.ilog2(), down }),
            false => None,
        }
    }

    /// What gives the texel and CLUT of a cell, for `count` tiles of which the first has `texel`.
    #[inline(always)]
    fn finder(self, texel: u32, count: u32, clut: Clut) -> impl Fn(u32) -> Option<u32> {
        let Self { column, across, down } = self;
        let (first, row) = (texel + clut.packet_bits(), (1023 & !column) << down);
        let last_variant = u32::from(clut.spare_rows().min(63)) << 22;
        let most = last_variant | ((count & !column) - column - 1) << down;
        move |cell| {
            let mut rows = (cell << down & row) + (cell << 12 & Self::VARIANT);
            // One subtraction finds a tile that is past the sheet's end or the CLUT's.
            if most.wrapping_sub(rows) & Self::BORROWS != 0 {
                rarely();
                if cell & 1023 >= count {
                    return None;
                }
                rows = (rows & row) + (rows & Self::VARIANT).min(last_variant);
            }
            Some(first + rows + ((cell & column) << across))
        }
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
