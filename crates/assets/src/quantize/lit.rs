//! Choosing entries that each stand for a colour and a direction.

use std::collections::{BTreeMap, BTreeSet};

use clutch_core::math::Rng;

use super::clusters::{nearest, Clusters, Position};
use super::shade::{color_of, rank, shade, Shade};
use crate::color::Rgba;

/// A shade with four times the steps, and then a direction.
type Facet = Position<7>;

/// The steps of a channel in a facet, for each of the console's.
const FINE: i32 = 4;
/// The length of a facet's direction. At this length, a wrong direction counts about as much as the
/// wrong colour that a light would make of it.
const LENGTH: f32 = 72.0;
/// Art keeps its exact colours if that leaves this many directions for each.
const DIRECTIONS: usize = 8;
/// The palette is fitted to a sample of at most this many pixels.
const SAMPLE: usize = 1 << 15;
const TRIES: usize = 200;

/// A picture as indices into a palette whose entries each face one way.
pub struct Quantised {
    pub palette: Vec<Rgba>,
    /// At a length of 127.
    pub directions: Vec<[i8; 3]>,
    pub indices: Vec<u8>,
    /// Whether every pixel kept its colour.
    pub is_exact: bool,
}

/// `normals` has a direction of length 1 for each of `pixels`.
pub fn quantise(pixels: &[Rgba], normals: &[[f32; 3]], entries: usize) -> Quantised {
    let shades: Vec<_> = pixels.iter().map(|&pixel| shade(pixel)).collect();
    let mut kinds = BTreeMap::from_iter(shades.iter().map(|&shade| (shade, shade[0])));
    if kinds.len() * DIRECTIONS <= entries {
        kinds.values_mut().zip(0..).for_each(|(kind, number)| *kind = number);
    }
    let facet = |(&shade, normal): (&Shade, &[f32; 3])| {
        let length = if shade == [0; 4] { 0.0 } else { LENGTH };
        let [x, y, z] = normal.map(|part| (part * length).round() as i32);
        [kinds[&shade], shade[1] * FINE, shade[2] * FINE, shade[3] * FINE, x, y, z]
    };
    let facets: Vec<Facet> = shades.iter().zip(normals).map(facet).collect();
    let mut centres = fit(&facets, entries);

    let kind_of: BTreeMap<_, _> = kinds.iter().map(|(shade, &kind)| (kind, shade[0])).collect();
    let shade_of = |facet: &Facet| {
        let channel = |at: usize| (facet[at] + FINE / 2) / FINE;
        [kind_of[&facet[0]], channel(1), channel(2), channel(3)]
    };
    centres.sort_by_key(|centre| rank(&shade_of(centre)));
    let mut known = BTreeMap::new();
    let index = |facet| *known.entry(facet).or_insert_with(|| nearest(facet, &centres).1 as u8);
    let indices: Vec<_> = facets.iter().map(index).collect();
    let palette: Vec<_> = centres.iter().map(shade_of).collect();
    Quantised {
        is_exact: indices
            .iter()
            .zip(&shades)
            .all(|(&index, shade)| palette[usize::from(index)] == *shade),
        palette: palette.iter().map(color_of).collect(),
        directions: centres.iter().map(direction).collect(),
        indices,
    }
}

fn fit(facets: &[Facet], entries: usize) -> Vec<Facet> {
    let (rng, mut counts, mut kinds) = (&mut Rng::new(1), BTreeMap::new(), [false; 256]);
    let chance = facets.len().div_ceil(SAMPLE) as u32;
    for facet in facets {
        // However rare a kind is, it needs an entry.
        if !std::mem::replace(&mut kinds[facet[0] as usize], true) || rng.one_in(chance) {
            *counts.entry(*facet).or_insert(0) += 1;
        }
    }
    let points = Vec::from_iter(counts);
    // Half the entries start at random pixels, so that large smooth surfaces get their share.
    let seeds = BTreeSet::from_iter((0..entries / 2).map(|_| *rng.pick(facets)));
    let mut clusters = Clusters::new(&points, &Vec::from_iter(seeds), entries);
    clusters.settle(8);
    clusters.search(TRIES, rng);
    clusters.centres
}

fn direction(&[.., x, y, z]: &Facet) -> [i8; 3] {
    match ((x * x + y * y + z * z) as f32).sqrt() {
        0.0 => [0, 0, 127],
        length => [x, y, z].map(|part| (part as f32 * 127.0 / length).round() as i8),
    }
}
