//! A few palettes for many cells.
//!
//! Each cell takes the palette that suits it best, each palette is fitted to its cells, and so on
//! in turn. Palettes are added where the error is greatest, and then tried in other places.

use clutch_core::math::Rng;

use super::super::clusters::{nearest, share_of, Clusters};
use super::super::shade::Shade;
use super::grid::{CellGrid, ENTRIES};
use super::seams;

/// How many times a palette is tried in another place.
const RELOCATIONS: usize = 80;

#[derive(Clone)]
struct Palette {
    shades: Vec<Shade>,
    /// For each colour of the picture, one more than its error here, or 0 until it is looked up.
    errors: Vec<u32>,
    /// Whether its cells have changed since it was fitted.
    is_stale: bool,
}

impl Palette {
    fn new(grid: &CellGrid, shades: Vec<Shade>) -> Self {
        Self { shades, errors: vec![0; grid.shades.len()], is_stale: false }
    }

    /// The error of `cell` in this palette, or anything from `limit` up if it is that much.
    fn error(&mut self, grid: &CellGrid, cell: usize, limit: u64) -> u64 {
        let (counts, errors) = (&grid.cells[cell][..], &mut self.errors[..]);
        let (mut sum, mut at) = (0, 0);
        while at < counts.len() && sum < limit {
            let (shade, count) = counts[at];
            if errors[shade] == 0 {
                errors[shade] = nearest(&grid.shades[shade], &self.shades).0 + 1;
            }
            sum += (errors[shade] - 1) as u64 * count as u64;
            at += 1;
        }
        sum
    }
}

#[derive(Clone)]
struct Sharing<'g> {
    grid: &'g CellGrid,
    palettes: Vec<Palette>,
    /// Each cell's palette, and its error there.
    choices: Vec<usize>,
    errors: Vec<u64>,
}

/// At most `count` palettes, and the one that each cell takes.
pub fn palettes(grid: &CellGrid, count: usize, rng: &mut Rng) -> (Vec<Vec<Shade>>, Vec<usize>) {
    let cells = grid.cells.len();
    let first = Palette { is_stale: true, ..Palette::new(grid, Vec::new()) };
    let (choices, errors) = (vec![0; cells], vec![0; cells]);
    let mut best = Sharing { grid, palettes: vec![first], choices, errors };
    best.settle(1, 8, rng);
    while best.palettes.len() < count && best.error() > 0 {
        let more = (best.palettes.len() / 3).clamp(1, count - best.palettes.len());
        for _ in 0..more {
            let palette = best.for_a_poor_cell(rng);
            best.palettes.push(palette);
        }
        best.settle(2, 1, rng);
    }
    best.settle(4, 2, rng);
    for _ in 0..if count > 1 && best.error() > 0 { RELOCATIONS } else { 0 } {
        let mut trial = best.clone();
        let least_needed = trial.least_needed(rng);
        trial.palettes[least_needed] = trial.for_a_poor_cell(rng);
        trial.choose();
        trial.settle(4, 1, rng);
        if trial.error() < best.error() {
            best = trial;
        }
    }
    for _ in 0..3 {
        best.palettes.iter_mut().for_each(|palette| palette.is_stale = true);
        best.fit(12, rng);
        best.choose();
        best.hide_seams();
    }
    best.fit(0, rng);
    (best.palettes.into_iter().map(|palette| palette.shades).collect(), best.choices)
}

impl Sharing<'_> {
    fn error(&self) -> u64 {
        self.errors.iter().sum()
    }

    fn settle(&mut self, rounds: usize, tries: usize, rng: &mut Rng) {
        for _ in 0..rounds {
            self.fit(tries, rng);
            self.choose();
        }
    }

    /// Fits each stale palette to its cells.
    fn fit(&mut self, tries: usize, rng: &mut Rng) {
        let mut members = vec![Vec::new(); self.palettes.len()];
        self.choices.iter().zip(0..).for_each(|(&choice, cell)| members[choice].push(cell));
        for (palette, cells) in self.palettes.iter_mut().zip(members) {
            if std::mem::take(&mut palette.is_stale) && !cells.is_empty() {
                let points = self.grid.points(&cells);
                let mut clusters = Clusters::new(&points, &palette.shades, ENTRIES);
                clusters.settle(3);
                clusters.search(tries, rng);
                if clusters.centres != palette.shades {
                    *palette = Palette::new(self.grid, clusters.centres);
                }
            }
        }
    }

    /// Gives each cell the palette in which its error is least.
    fn choose(&mut self) {
        for cell in 0..self.choices.len() {
            let own = self.choices[cell];
            let error = self.palettes[own].error(self.grid, cell, u64::MAX);
            let (least, choice) = self.best_other(cell, error).unwrap_or((error, own));
            self.errors[cell] = least;
            self.assign(cell, choice);
        }
    }

    fn assign(&mut self, cell: usize, choice: usize) {
        let before = std::mem::replace(&mut self.choices[cell], choice);
        if before != choice {
            (self.palettes[before].is_stale, self.palettes[choice].is_stale) = (true, true);
        }
    }

    /// The least error below `limit` that `cell` has in another palette, and which that is.
    fn best_other(&mut self, cell: usize, mut limit: u64) -> Option<(u64, usize)> {
        let mut best = None;
        for number in (0..self.palettes.len()).filter(|&number| number != self.choices[cell]) {
            let error = self.palettes[number].error(self.grid, cell, limit);
            if error < limit {
                (limit, best) = (error, Some((error, number)));
            }
        }
        best
    }

    /// Of a few palettes, the one whose cells would lose least in others.
    fn least_needed(&mut self, rng: &mut Rng) -> usize {
        let numbers = [(); 4].map(|()| rng.below(self.palettes.len() as u32) as usize);
        let loss = |&number: &usize| {
            let cells = 0..self.choices.len();
            let loss = cells.map(|cell| match self.choices[cell] == number {
                true => self.best_other(cell, u64::MAX).map_or(0, |it| it.0 - self.errors[cell]),
                false => 0,
            });
            loss.sum::<u64>()
        };
        numbers.into_iter().min_by_key(loss).unwrap_or(0)
    }

    /// A palette for one cell, whose chance of being picked is in proportion to its error.
    fn for_a_poor_cell(&mut self, rng: &mut Rng) -> Palette {
        let mut left = share_of(self.error(), rng);
        let is_passed = |error: &&u64| left.checked_sub(**error).map(|rest| left = rest).is_some();
        let cell = self.errors.iter().take_while(is_passed).count() % self.errors.len();
        self.errors[cell] = 0;
        let points = self.grid.points(&[cell]);
        let mut clusters = Clusters::new(&points, &[], ENTRIES);
        clusters.settle(4);
        Palette::new(self.grid, clusters.centres)
    }

    /// Lets a cell take a neighbour's palette, where that costs less than the seam between them.
    fn hide_seams(&mut self) {
        for cell in (0..self.choices.len()).chain((0..self.choices.len()).rev()) {
            let borders = seams::borders(self.grid, cell);
            let mut rivals = vec![self.choices[cell]];
            for border in &borders {
                let theirs = self.choices[border.neighbour];
                rivals.extend(Some(theirs).filter(|theirs| !rivals.contains(theirs)));
            }
            if rivals.len() == 1 {
                continue;
            }
            let cost = |&number: &usize| {
                let error = self.palettes[number].error(self.grid, cell, u64::MAX);
                let shades = |palette: usize| &self.palettes[palette].shades[..];
                let seam = |border: &seams::Border| {
                    border.cost(self.grid, shades(number), shades(self.choices[border.neighbour]))
                };
                error + borders.iter().map(seam).sum::<u64>()
            };
            let choice = rivals.into_iter().min_by_key(cost).unwrap_or(0);
            self.assign(cell, choice);
        }
    }
}
