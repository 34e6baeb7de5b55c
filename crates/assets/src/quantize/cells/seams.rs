//! How much the border between two cells shows.
//!
//! The eye forgives error that is spread about, but not a straight edge where the picture is smooth.

use super::super::clusters::{distance, nearest};
use super::super::shade::Shade;
use super::grid::CellGrid;

/// How many times a false step across a border counts, beside the same error within a cell.
const WEIGHT: u64 = 16;
/// Past this squared distance, two pixels make an edge of their own, which hides a seam.
const SMOOTH: u32 = 6;

/// How much the error of the pixel at (`x`, `y`) matters: more where it is smooth, and more again
/// where that is at a cell's border.
pub fn weight(grid: &CellGrid, x: usize, y: usize) -> u32 {
    let shade = |x: usize, y: usize| &grid.shades[grid.pixels[y * grid.width + x]];
    let across = distance(shade(x.saturating_sub(2), y), shade((x + 2).min(grid.width - 1), y));
    let down = distance(shade(x, y.saturating_sub(2)), shade(x, (y + 2).min(grid.height - 1)));
    let is_border = |at: usize| (at + 1) % grid.side < 2;
    match across.max(down) <= SMOOTH {
        false => 1,
        true if is_border(x) || is_border(y) => 8,
        true => 3,
    }
}

/// One side of a cell.
pub struct Border {
    pub neighbour: usize,
    /// Where the picture is smooth, the colours of a pixel on this side and of the one beyond.
    pairs: Vec<(usize, usize)>,
}

/// The sides of `cell` that another cell lies beyond.
pub fn borders(grid: &CellGrid, cell: usize) -> Vec<Border> {
    let (columns, rows) = grid.extent(cell);
    let (left, right, top, bottom) = (columns.start, columns.end - 1, rows.start, rows.end - 1);
    let sides = [
        (left..left + 1, rows.clone(), (-1, 0)),
        (right..right + 1, rows, (1, 0)),
        (columns.clone(), top..top + 1, (0, -1)),
        (columns, bottom..bottom + 1, (0, 1)),
    ];
    let shade = |(x, y): (usize, usize)| grid.pixels[y * grid.width + x];
    let is_smooth =
        |&(near, far): &(usize, usize)| distance(&grid.shades[near], &grid.shades[far]) <= SMOOTH;
    let mut borders = Vec::new();
    for (columns, rows, (across, down)) in sides {
        let beyond =
            |(x, y): (usize, usize)| (x.wrapping_add_signed(across), y.wrapping_add_signed(down));
        let (x, y) = beyond((columns.start, rows.start));
        if x < grid.width && y < grid.height {
            let places = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
            let pairs = places.map(|at| (shade(at), shade(beyond(at)))).filter(is_smooth).collect();
            borders.push(Border { neighbour: grid.cell_at(x, y), pairs });
        }
    }
    borders
}

impl Border {
    /// What the seam costs when this side has the palette `own`, and the neighbour has `theirs`.
    pub fn cost(&self, grid: &CellGrid, own: &[Shade], theirs: &[Shade]) -> u64 {
        let error = |shade: usize, palette: &[Shade]| {
            let wanted = &grid.shades[shade];
            let shown = &palette[nearest(wanted, palette).1];
            [0, shown[1] - wanted[1], shown[2] - wanted[2], shown[3] - wanted[3]]
        };
        let step = |&(near, far): &(usize, usize)| distance(&error(near, own), &error(far, theirs));
        WEIGHT * self.pairs.iter().map(step).map(u64::from).sum::<u64>()
    }
}
