//! Choosing a palette of 16 colours for each cell of a picture.

mod grid;
mod seams;
mod shared;

use clutch_core::math::Rng;

use super::clusters::{distance, Clusters};
use super::dither::dither;
use super::shade::{color_of, shade, sort_dark_to_light, Shade};
use crate::color::Rgba;
use grid::{CellGrid, ENTRIES};

/// The moves that are tried for a cell's own palette. Three times as many gain under 1%.
const TRIES: usize = 200;
/// A cell's palette may hold quite unlike colours, which more error than this would scatter about.
const MOST_DITHER: i32 = 12;

/// A picture as indices into the palette of each cell.
pub struct Quantised {
    /// All different, and each in use.
    pub palettes: Vec<Vec<Rgba>>,
    /// The number of each cell's palette, in reading order.
    pub choices: Vec<u16>,
    pub indices: Vec<u8>,
    /// Whether no colour was lost.
    pub is_exact: bool,
}

/// Gives each square of `side` pixels a palette: its own, or one of at most `count`.
pub fn quantise(
    pixels: &[Rgba],
    width: usize,
    side: usize,
    count: usize,
    dithers: bool,
) -> Quantised {
    let mut grid = CellGrid::new(pixels.iter().map(|&pixel| shade(pixel)), width, side);
    let rng = &mut Rng::new(1);
    let (mut palettes, mut choices) =
        distinct(own_palettes(&grid, count, rng), 0..grid.cells.len());
    if palettes.len() > count {
        grid.weigh(seams::weight);
        let (shared, taken) = shared::palettes(&grid, count, rng);
        (palettes, choices) = distinct(shared, taken.into_iter());
    }
    let colors: Vec<Vec<_>> = palettes.iter().map(|it| it.iter().map(color_of).collect()).collect();
    let palette_at = |at: usize| usize::from(choices[grid.cell_at(at % width, at / width)]);
    let entry =
        |at: usize, pixel| nearest_entry(pixel, &palettes[palette_at(at)], &colors[palette_at(at)]);
    let mut indices: Vec<_> = pixels.iter().zip(0..).map(|(&pixel, at)| entry(at, pixel)).collect();
    let is_kept =
        |at: usize| palettes[palette_at(at)][usize::from(indices[at])] == shade(pixels[at]);
    let is_exact = (0..pixels.len()).all(is_kept);
    if dithers && !is_exact {
        // Error is carried over the borders of cells, which hides them further.
        dither(&mut pixels.to_vec(), width, MOST_DITHER, |at, pixel| {
            indices[at] = entry(at, pixel);
            colors[palette_at(at)][usize::from(indices[at])]
        });
    }
    Quantised { palettes: colors, choices, indices, is_exact }
}

/// The best palette for each cell. With more cells than `count` they serve only if enough are
/// equal, as in pixel art, so then little time goes on them.
fn own_palettes(grid: &CellGrid, count: usize, rng: &mut Rng) -> Vec<Vec<Shade>> {
    let tries = if grid.cells.len() <= count { TRIES } else { 0 };
    let fit = |cell: usize| {
        let points = grid.points(&[cell]);
        let mut clusters = Clusters::new(&points, &[], ENTRIES);
        clusters.settle(8);
        clusters.search(tries, rng);
        clusters.centres
    };
    (0..grid.cells.len()).map(fit).collect()
}

/// Keeps one of each palette that is chosen, sorted, and numbers the choices anew.
fn distinct(
    mut palettes: Vec<Vec<Shade>>,
    choices: impl Iterator<Item = usize>,
) -> (Vec<Vec<Shade>>, Vec<u16>) {
    palettes.iter_mut().for_each(sort_dark_to_light);
    let (mut numbers, mut kept) = (std::collections::HashMap::new(), Vec::new());
    let renumber = |choice: usize| {
        *numbers.entry(&palettes[choice]).or_insert_with(|| {
            kept.push(palettes[choice].clone());
            (kept.len() - 1) as u16
        })
    };
    let choices = choices.map(renumber).collect();
    (kept, choices)
}

/// The nearest entry at 15 bits. Where several are as near, all eight bits of each channel decide.
fn nearest_entry(pixel: Rgba, shades: &[Shade], colors: &[Rgba]) -> u8 {
    let fine = |[red, green, blue, _]: Rgba| [0, red as i32, green as i32, blue as i32];
    let (wanted, mut best) = (shade(pixel), (u32::MAX, u32::MAX, 0));
    for (entry, shade) in shades.iter().enumerate() {
        let apart = distance(&wanted, shade);
        if apart <= best.0 {
            best = best.min((apart, distance(&fine(pixel), &fine(colors[entry])), entry));
        }
    }
    best.2 as u8
}
