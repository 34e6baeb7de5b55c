//! Gives every piece a CLUT, and shares those as far as it can.
//!
//! The pieces of one pattern have the same texels, so each needs its colours in the same entries.
//! The first may take any entries of the CLUT that suits it best, and the others follow.

use std::cmp::Reverse;
use std::collections::HashMap;

use clutch_core::art::Depth;
use clutch_core::color::Color;
use clutch_core::vram::ClutGrid;

use super::pieces::Pieces;

/// Only so many of the CLUTs that have a colour are tried for it, which keeps the time linear.
const TRIED: usize = 12;

pub struct Palettes {
    /// The 4-bit ones, and the 8-bit ones.
    banks: [Bank; 2],
    /// For each pattern, the entry of each of its colours.
    pub entries: Vec<Vec<u8>>,
    /// For each piece, its depth and which CLUT of that depth it has.
    cluts: Vec<(Depth, usize)>,
}

impl Palettes {
    pub fn new(pieces: &Pieces) -> Self {
        let mut families = vec![Vec::new(); pieces.patterns.len()];
        pieces.iter().enumerate().for_each(|(number, piece)| families[piece.pattern].push(number));
        // Pieces of few colours fit the gaps that the others leave.
        families.sort_by_key(|family| Reverse(pieces.get(family[0]).colors.len()));
        let mut all = Self {
            banks: [Bank::new(16), Bank::new(256)],
            entries: vec![Vec::new(); families.len()],
            cluts: vec![(Depth::Four, 0); pieces.iter().count()],
        };
        for number in families.concat() {
            let piece = pieces.get(number);
            let (bank, entries) =
                (&mut all.banks[piece.depth() as usize], &mut all.entries[piece.pattern]);
            all.cluts[number] = (piece.depth(), bank.add(&piece.colors, entries));
        }
        all
    }

    pub fn count(&self) -> usize {
        self.banks[0].cluts.len() + self.wide_count()
    }

    pub fn wide_count(&self) -> usize {
        self.banks[1].cluts.len()
    }

    /// The palettes. Those of one map must be of one depth, so if any is 8-bit, the 4-bit ones
    /// follow those, sixteen to a row.
    pub fn rows(&self) -> Vec<Vec<Color>> {
        let [narrow, wide] = self.banks.each_ref().map(|bank| bank.cluts.concat());
        let entries = if wide.is_empty() { 16 } else { 256 };
        let row = |colors: &[Option<Color>]| {
            Vec::from_iter(
                (0..entries).map(|at| colors.get(at).copied().flatten().unwrap_or_default()),
            )
        };
        [wide, narrow].concat().chunks(entries).map(row).collect()
    }

    /// For each piece, what its CLUT adds to the id of the first.
    pub fn ids(&self, grid: ClutGrid) -> Vec<u16> {
        let id = |&(depth, number): &(Depth, usize)| match depth == grid.depth() {
            true => grid.id_offset(number as u16),
            false => grid.id_offset((self.wide_count() + number / 16) as u16) + number as u16 % 16,
        };
        self.cluts.iter().map(id).collect()
    }
}

/// CLUTs of one depth.
struct Bank {
    entries: usize,
    cluts: Vec<Vec<Option<Color>>>,
    /// How many entries of each are free.
    room: Vec<usize>,
    /// The CLUT and the entry of every place that each colour is in.
    places: HashMap<Color, Vec<(usize, u8)>>,
}

impl Bank {
    fn new(entries: usize) -> Self {
        Self { entries, cluts: Vec::new(), room: Vec::new(), places: HashMap::new() }
    }

    /// Finds or makes a CLUT that has `colors` in `entries`. If those are none yet, it chooses them.
    fn add(&mut self, colors: &[Color], entries: &mut Vec<u8>) -> usize {
        let fits = |&(clut, has): &(usize, usize)| match entries.is_empty() {
            true => colors.len() - has <= self.room[clut],
            false => entries.iter().zip(colors).all(|(&entry, color)| {
                self.cluts[clut][usize::from(entry)].is_none_or(|there| there == *color)
            }),
        };
        let clut = self.candidates(colors, entries).into_iter().find(fits).map(|(clut, _)| clut);
        let clut = clut.unwrap_or_else(|| {
            self.cluts.push(vec![None; self.entries]);
            self.room.push(self.entries);
            self.cluts.len() - 1
        });
        let row = &mut self.cluts[clut];
        for (number, &color) in colors.iter().enumerate() {
            if number == entries.len() {
                let find = |wanted| row.iter().position(|&there| there == wanted);
                entries.extend(find(Some(color)).or_else(|| find(None)).map(|entry| entry as u8));
            }
            if row[usize::from(entries[number])].replace(color).is_none() {
                self.room[clut] -= 1;
                self.places.entry(color).or_default().push((clut, entries[number]));
            }
        }
        clut
    }

    /// The CLUTs to try, best first, and how many of `colors` each has in a place that will do.
    fn candidates(&self, colors: &[Color], entries: &[u8]) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        for (number, color) in colors.iter().enumerate() {
            let places =
                self.places.get(color).map_or(&[][..], Vec::as_slice).iter().rev().take(TRIED);
            let will_do =
                |&&(_, entry): &&(usize, u8)| entries.get(number).is_none_or(|&it| it == entry);
            found.extend(places.filter(will_do).map(|&(clut, _)| (clut, number)));
        }
        found.sort_unstable();
        found.dedup();
        let mut counted =
            Vec::from_iter(found.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.len())));
        counted.sort_by_key(|&(_, has)| Reverse(has));
        counted.extend(
            (self.cluts.len().saturating_sub(TRIED)..self.cluts.len()).map(|clut| (clut, 0)),
        );
        counted
    }
}
