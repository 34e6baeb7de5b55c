//! From a level's cells to the GPU's packets. The console sends them, and a preview paints them.

use super::axis::Block;
use super::format::{Cell, Layer, Level, Look};
use super::painter::{Painter, Target, PAINT};
use super::scenery::{Scenery, View};
use crate::hint::rarely;
use crate::packet::{TexturedRectangle, TexturedSquare};
use crate::point::Point;

impl Scenery<'_> {
    /// Draws layer `number` of a level that has `cells`.
    #[inline(never)]
    pub fn draw_layer<T: Target>(&self, out: &mut T, cells: &[Cell], number: usize, view: &View) {
        let layer = &self.layers[number];
        if layer.has(Layer::HIDDEN) {
            return;
        }
        let cells = &cells[layer.first_cell as usize..];
        let x = self.scroll(layer, 0, view.camera.0, view.size.0).saturating_sub(view.corner.0);
        let y = self.scroll(layer, 1, view.camera.1, view.size.1).saturating_sub(view.corner.1);
        if layer.has(Layer::LIST) {
            return self.draw_list(out, cells, layer, (x, y), view);
        }
        let runs = |way: usize, scroll, min: i16, max: i16| {
            let (min, max) = (i32::from(min), i32::from(max));
            layer.axis(way).runs(
                scroll,
                min - layer.reach_after[way],
                max + layer.reach_before[way],
            )
        };
        let (across, down) =
            (runs(0, x, view.min.x(), view.max.x()), runs(1, y, view.min.y(), view.max.y()));
        Block::for_each(&across, down, |block| {
            self.draw_block(out, &Grid { cells, layer, view }, block)
        });
    }

    #[inline(never)]
    fn draw_block<T: Target>(&self, out: &mut T, grid: &Grid, block: &Block) {
        if grid.layer.has(Layer::FAR_REACHING | Layer::REVERSED[0] | Layer::REVERSED[1]) {
            return self.draw_carefully(out, grid, block);
        }
        match TexturedSquare::command(self.tables.tile_size) {
            Some(command) => self.draw_quickly::<T, true>(out, grid, block, command),
            None => self.draw_quickly::<T, false>(out, grid, block, TexturedRectangle::COMMAND),
        }
    }

    /// Draws one cell with its corner `at`, in a packet's coordinates.
    #[inline(never)]
    pub fn draw_cell<T: Target>(&self, out: &mut T, cell: Cell, at: Point, view: &View) {
        let mut painter = Painter::new(self, out, view);
        painter.cell(cell, at);
        *out = painter.out;
    }

    /// The pixel of `layer` that is at the view's corner.
    #[inline(always)]
    fn scroll(&self, layer: &Layer, way: usize, camera: i32, size: i32) -> i32 {
        let mut scroll = camera.saturating_sub(layer.offset[way]);
        if layer.drift[way] != 0 {
            let past_origin = match self.level.parallax_origin {
                Level::NO_ORIGIN => camera,
                origin => camera.saturating_add(size / 2 - origin[way]),
            };
            let drift = (i64::from(past_origin) * i64::from(layer.drift[way]) + 0x8000) >> 16;
            scroll = scroll.wrapping_sub(drift as i32);
        }
        scroll
    }

    /// The usual case, in which a tile of the usual size needs no check of its place.
    #[inline(never)]
    fn draw_quickly<T: Target, const SQUARE: bool>(
        &self,
        out: &mut T,
        grid: &Grid,
        block: &Block,
        command: u32,
    ) {
        let (looks, size, command) = (self.tables.looks, self.tables.tile_size, command | PAINT);
        let [right, down] = grid.layer.cell_size.map(|length| length as u32);
        let mut painter = Painter::new(self, out, grid.view);
        for row in 0..block.rows {
            let mut next = block.at.word().wrapping_add((row as u32 * down) << 16);
            for &cell in &grid.cells[block.first + row * block.stride..][..block.columns] {
                let position = next;
                next = next.wrapping_add(right);
                if cell == Cell::EMPTY {
                    continue;
                }
                let mut look = looks[usize::from(cell.0)];
                if look.kind != painter.sheet {
                    rarely();
                    look = self.current(look);
                    if look.kind & Look::STAMPS != 0 {
                        painter.stamps(look, Point::from_word(position));
                        continue;
                    }
                    painter.select(look.kind);
                }
                let texel = look.value + painter.first_texel;
                match SQUARE {
                    true => painter.out.square(TexturedSquare { command, position, texel }),
                    false => {
                        painter.out.rectangle(TexturedRectangle { command, position, texel, size })
                    }
                }
            }
        }
        *out = painter.out;
    }

    #[inline(never)]
    fn draw_carefully<T: Target>(
        &self,
        out: &mut T,
        &Grid { cells, layer, view }: &Grid,
        block: &Block,
    ) {
        let in_order = |way: usize, count: usize| {
            (0..count).map(
                move |step| if layer.has(Layer::REVERSED[way]) { count - 1 - step } else { step },
            )
        };
        for row in in_order(1, block.rows) {
            for column in in_order(0, block.columns) {
                let cell = cells[block.first + row * block.stride + column];
                if cell != Cell::EMPTY {
                    let [width, height] = layer.cell_size;
                    let step = Point::wrapping(column as i32 * width, row as i32 * height);
                    self.draw_cell(out, cell, block.at + step, view);
                }
            }
        }
    }

    #[inline(never)]
    fn draw_list<T: Target>(
        &self,
        out: &mut T,
        cells: &[Cell],
        layer: &Layer,
        scroll: (i32, i32),
        view: &View,
    ) {
        let [count, first] = layer.counts.map(|count| count as usize);
        let (x, y) = (scroll.0.clamp(-1 << 20, 1 << 20), scroll.1.clamp(-1 << 20, 1 << 20));
        let (left, right) = (x + i32::from(view.min.x()), x + i32::from(view.max.x()));
        let (top, bottom) = (y + i32::from(view.min.y()), y + i32::from(view.max.y()));
        let meets =
            |span: &[i16; 2], min, max| i32::from(span[0]) <= max && i32::from(span[1]) >= min;
        let mut painter = Painter::new(self, out, view);
        for (place, cell) in self.tables.places[first..][..count].iter().zip(cells) {
            if meets(&place.across, left, right) && meets(&place.down, top, bottom) {
                let at = Point::wrapping(i32::from(place.at[0]) - x, i32::from(place.at[1]) - y);
                painter.cell(*cell, at);
            }
        }
        *out = painter.out;
    }
}

/// A layer that is a grid, as it is being drawn.
struct Grid<'a> {
    cells: &'a [Cell],
    layer: &'a Layer,
    view: &'a View,
}
