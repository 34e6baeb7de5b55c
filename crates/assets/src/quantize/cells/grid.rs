//! A picture cut into square cells, and the colours of each.

use std::collections::HashMap;
use std::ops::Range;

use super::super::clusters::Point;
use super::super::shade::Shade;

/// The entries of a 4-bit palette.
pub const ENTRIES: usize = 16;

pub struct CellGrid {
    pub width: usize,
    pub height: usize,
    /// The pixels along a cell's side.
    pub side: usize,
    /// Each different colour of the picture.
    pub shades: Vec<Shade>,
    /// For each pixel, the number of its colour.
    pub pixels: Vec<usize>,
    /// For each cell in reading order, the number and count of each of its colours, most first.
    pub cells: Vec<Vec<(usize, u32)>>,
}

impl CellGrid {
    pub fn new(shades: impl Iterator<Item = Shade>, width: usize, side: usize) -> Self {
        let (mut numbers, mut different) = (HashMap::new(), Vec::new());
        let number = |shade: Shade| {
            *numbers.entry(shade).or_insert_with(|| {
                different.push(shade);
                different.len() - 1
            })
        };
        let pixels: Vec<_> = shades.map(number).collect();
        let height = pixels.len() / width;
        let mut grid = Self { width, height, side, shades: different, pixels, cells: Vec::new() };
        grid.weigh(|_, _, _| 1);
        grid
    }

    /// Counts each cell's colours, with each pixel as many times as `weight` says for its x and y.
    pub fn weigh(&mut self, weight: impl Fn(&Self, usize, usize) -> u32) {
        let count = self.columns() * self.height.div_ceil(self.side);
        self.cells = (0..count).map(|cell| self.histogram(cell, &weight)).collect();
    }

    pub fn columns(&self) -> usize {
        self.width.div_ceil(self.side)
    }

    /// The cell of the pixel at (`x`, `y`).
    pub fn cell_at(&self, x: usize, y: usize) -> usize {
        y / self.side * self.columns() + x / self.side
    }

    /// The columns and rows of a cell's pixels.
    pub fn extent(&self, cell: usize) -> (Range<usize>, Range<usize>) {
        let (x, y) = (cell % self.columns() * self.side, cell / self.columns() * self.side);
        (x..self.width.min(x + self.side), y..self.height.min(y + self.side))
    }

    /// The colours of some cells together.
    pub fn points(&self, cells: &[usize]) -> Vec<Point<4>> {
        if let [only] = *cells {
            return self.cells[only].iter().map(|&(it, count)| (self.shades[it], count)).collect();
        }
        let (mut places, mut points) = (vec![0_u32; self.shades.len()], Vec::new());
        for &(shade, count) in cells.iter().flat_map(|&cell| &self.cells[cell]) {
            if places[shade] == 0 {
                points.push((self.shades[shade], 0));
                places[shade] = points.len() as u32;
            }
            points[places[shade] as usize - 1].1 += count;
        }
        points
    }

    fn histogram(
        &self,
        cell: usize,
        weight: impl Fn(&Self, usize, usize) -> u32,
    ) -> Vec<(usize, u32)> {
        let ((columns, rows), mut pixels) = (self.extent(cell), Vec::new());
        for y in rows {
            pixels.extend(
                columns.clone().map(|x| (self.pixels[y * self.width + x], weight(self, x, y))),
            );
        }
        pixels.sort_unstable();
        let total = |run: &[(usize, u32)]| (run[0].0, run.iter().map(|pixel| pixel.1).sum());
        let mut counts: Vec<(usize, u32)> = pixels.chunk_by(|a, b| a.0 == b.0).map(total).collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts
    }
}
