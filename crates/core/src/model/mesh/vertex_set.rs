//! The distinct vertices of one cluster.

use super::layout::{pair, triple_words, CLUSTER_VERTICES, TRIPLE_WORDS};
use super::record::same;
use crate::model::Face;

const EMPTY: u8 = u8::MAX;

pub(super) struct VertexSet {
    /// With room for one face too many, so that a face can be tried and taken back.
    positions: [[i16; 3]; CLUSTER_VERTICES + 4],
    count: usize,
    /// An open hash table of indices into `positions`.
    table: [u8; 256],
}

impl VertexSet {
    pub fn new() -> Self {
        Self { positions: [[0; 3]; CLUSTER_VERTICES + 4], count: 0, table: [EMPTY; 256] }
    }

    /// Each corner's index, or `None` if the new ones do not fit. After that, no more may be taken.
    pub fn take(&mut self, face: &Face) -> Option<[u8; 4]> {
        let (before, mut indices) = (self.count, [0; 4]);
        for (index, corner) in indices.iter_mut().zip(face.used_corners()) {
            *index = self.index_of(corner.position);
        }
        if self.count > CLUSTER_VERTICES {
            self.count = before;
            return None;
        }
        Some(indices)
    }

    /// How many more fit.
    pub fn spare(&self) -> usize {
        CLUSTER_VERTICES - self.count
    }

    /// Takes in one vertex, for which there must be room.
    pub fn index_of(&mut self, position: [i16; 3]) -> u8 {
        let [x, y, z] = position;
        let mixed = (pair(x, y) ^ pair(z, z).rotate_left(7)).wrapping_mul(0x9E37_79B9);
        let mut probe = (mixed >> 24) as u8;
        loop {
            let entry = &mut self.table[usize::from(probe)];
            if *entry == EMPTY {
                (*entry, self.positions[self.count]) = (self.count as u8, position);
                self.count += 1;
                return *entry;
            }
            if same(self.positions[usize::from(*entry)], position) {
                return *entry;
            }
            probe = probe.wrapping_add(1);
        }
    }

    pub fn position(&self, index: u8) -> [i16; 3] {
        self.positions[usize::from(index)]
    }

    /// Moves each vertex to the index that `number` gives for its own. No more may be taken after that.
    pub fn reorder(&mut self, mut number: impl FnMut(usize) -> u8) {
        let before = self.positions;
        for (index, position) in before[..self.count].iter().enumerate() {
            self.positions[usize::from(number(index))] = *position;
        }
    }

    pub fn words(&self) -> usize {
        self.count.div_ceil(3) * TRIPLE_WORDS
    }

    pub fn write(&self, words: &mut [u32]) {
        let triples = self.positions[..self.count].chunks(3);
        for (triple, words) in triples.zip(words.chunks_exact_mut(TRIPLE_WORDS)) {
            words.copy_from_slice(&triple_words(triple));
        }
    }

    /// The middle of the box that holds the vertices.
    pub fn centre(&self) -> [i16; 3] {
        [0, 1, 2].map(|axis| {
            let along =
                self.positions[..self.count].iter().map(|position| i32::from(position[axis]));
            let (low, high) =
                along.fold((i32::MAX, i32::MIN), |(low, high), v| (low.min(v), high.max(v)));
            ((low + high) / 2) as i16
        })
    }

    /// The radius of the smallest sphere about `centre` that holds the vertices, rounded up.
    pub fn radius(&self, centre: [i16; 3]) -> u32 {
        let squares =
            self.positions[..self.count].iter().map(|&position| square_distance(position, centre));
        root(squares.max().unwrap_or(0))
    }
}

/// This saturates, but never between a vertex and the origin or its cluster's centre.
pub(super) fn square_distance(a: [i16; 3], b: [i16; 3]) -> u32 {
    let square = |axis: usize| u32::from(a[axis].abs_diff(b[axis])).pow(2);
    square(0).saturating_add(square(1)).saturating_add(square(2))
}

/// A square root that errs upwards, and fits 16 bits.
pub(super) fn root(square: u32) -> u32 {
    (square.isqrt() + u32::from(square != 0)).min(0xFFFF)
}
