//! Which cells of a grid show, along one of its two directions.

use core::ops::Range;

use crate::point::Point;

/// No grid reaches this many pixels from its corner, and sums of such distances do not overflow.
const FAR: i32 = 1 << 29;

/// The columns or the rows of a grid. There is at least one, of at least one pixel.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// The pixels in a cell.
    pub cell: i32,
    /// How many cells there are.
    pub count: usize,
    /// Whether they go on for ever in both directions.
    pub repeats: bool,
}

impl Axis {
    /// The cell that holds `pixel`.
    #[inline]
    pub fn cell_at(self, pixel: i32) -> Option<usize> {
        let cell = pixel.div_euclid(self.cell);
        let cell = if self.repeats { cell.rem_euclid(self.count as i32) } else { cell } as usize;
        (cell < self.count).then_some(cell)
    }

    /// The runs of cells that cover the screen's pixels `min` to `max`, when the grid's pixel
    /// `scroll` is at 0. Each comes with the pixel of the screen where it starts.
    #[inline(never)]
    pub fn runs(&self, scroll: i32, min: i32, max: i32) -> Runs {
        let (size, count) = (self.cell as u32, self.count as u32);
        // How far into the grid the first pixel that shows is, and where on the screen that is.
        let (into, pixel) = if self.repeats {
            let period = (size * count) as i32;
            let into = scroll.rem_euclid(period) + min;
            (if (0..period).contains(&into) { into } else { into.rem_euclid(period) }, min)
        } else {
            let into = scroll.clamp(-FAR, FAR) + min;
            (into.max(0), min - into.min(0))
        };
        let (cell, pixel) = (into as u32 / size, pixel - (into as u32 % size) as i32);
        let wanted = (max - pixel + size as i32).max(0) as u32 / size;
        Runs { axis: *self, cell, pixel, wanted }
    }
}

/// See [`Axis::runs`].
#[derive(Clone)]
pub struct Runs {
    axis: Axis,
    cell: u32,
    pixel: i32,
    wanted: u32,
}

impl Iterator for Runs {
    type Item = (i32, Range<usize>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let count = self.wanted.min((self.axis.count as u32).saturating_sub(self.cell));
        if count == 0 {
            return None;
        }
        let run = (self.pixel, self.cell as usize..(self.cell + count) as usize);
        self.wanted = if self.axis.repeats { self.wanted - count } else { 0 };
        (self.pixel, self.cell) = (self.pixel + count as i32 * self.axis.cell, 0);
        Some(run)
    }
}

/// A rectangle of a grid's cells, all of which show.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Block {
    /// The index of its first cell, and the cells from one row to the next.
    pub first: usize,
    pub stride: usize,
    pub columns: usize,
    pub rows: usize,
    /// Where its corner is on the screen.
    pub at: Point,
}

impl Block {
    /// Calls `draw` for the block of each pair of runs.
    #[inline(always)]
    pub fn for_each(across: &Runs, down: Runs, mut draw: impl FnMut(&Self)) {
        let stride = across.axis.count;
        for (top, rows) in down {
            for (left, columns) in across.clone() {
                let (first, at) = (rows.start * stride + columns.start, Point::wrapping(left, top));
                draw(&Self {
                    first,
                    stride,
                    columns: columns.end - columns.start,
                    rows: rows.end - rows.start,
                    at,
                });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_hold_the_cell_of_every_pixel_that_shows_and_no_other() {
        for (cell, count, repeats) in [(1, 3, true), (7, 5, true), (7, 5, false), (64, 1, true)] {
            let axis = Axis { cell, count, repeats };
            for scroll in (-80..80).chain([i32::MIN + 99, i32::MAX - 99]) {
                let placed = axis.runs(scroll, -9, 40).flat_map(|(start, cells)| {
                    cells.zip(0..).map(move |(index, step)| (start + step * cell, index))
                });
                let corner = |pixel: i32| pixel - (pixel + scroll).rem_euclid(cell);
                let mut expected: Vec<_> = (-9..=40)
                    .filter_map(|pixel| Some((corner(pixel), axis.cell_at(pixel + scroll)?)))
                    .collect();
                expected.dedup();
                assert_eq!(Vec::from_iter(placed), expected, "{cell} {repeats} at {scroll}");
            }
        }
    }
}
