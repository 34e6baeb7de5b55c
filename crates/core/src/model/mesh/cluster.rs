//! Gathers faces into one cluster.

use super::layout::{Extent, Kind, CLUSTER_HEADER_WORDS};
use super::opposites::pair_up;
use super::record::{self, pair, RunKey};
use super::vertex_set::{root, square_distance, VertexSet};
use crate::model::{Face, Shape};

const MAX_RUNS: usize = 48;
/// This keeps the size of a cluster's runs within 16 bits.
const MAX_FACES: usize = 1024;

/// A cluster in the making. Each face is given twice: to [`Self::measure`] and, once the place of
/// every run is known, to [`Self::write_face`].
pub(super) struct ClusterPlan {
    vertices: VertexSet,
    /// Each run's key, and its size or, once it is laid out, where its next record goes.
    runs: [(RunKey, usize); MAX_RUNS],
    run_count: usize,
    square_span: u32,
    pub faces: usize,
}

impl ClusterPlan {
    pub fn new() -> Self {
        let runs = [(RunKey::BLANK, 0); MAX_RUNS];
        Self { vertices: VertexSet::new(), runs, run_count: 0, square_span: 0, faces: 0 }
    }

    fn run_of(&self, key: RunKey) -> Option<usize> {
        self.runs[..self.run_count].iter().rposition(|run| run.0 == key)
    }

    /// Makes room for `face`, or returns false if the cluster is full.
    pub fn measure(&mut self, face: &Face) -> bool {
        let key = RunKey::of(face);
        let run = self.run_of(key).unwrap_or(self.run_count);
        if self.faces == MAX_FACES || run == MAX_RUNS || self.vertices.take(face).is_none() {
            return false;
        }
        if run == self.run_count {
            self.runs[run] = (key, key.header_words());
            self.run_count += 1;
        }
        self.runs[run].1 += key.kind.record_words() * (1 + usize::from(has_back(face)));
        if key.kind.has(Kind::TEXTURED) {
            let corners = face.used_corners();
            for (index, from) in corners.iter().enumerate() {
                for to in &corners[..index] {
                    self.square_span =
                        self.square_span.max(square_distance(from.position, to.position));
                }
            }
        }
        self.faces += 1;
        true
    }

    fn run_words(&self) -> usize {
        self.runs[..self.run_count].iter().map(|run| run.1).sum()
    }

    pub fn words(&self) -> usize {
        CLUSTER_HEADER_WORDS + self.vertices.words() + self.run_words()
    }

    pub fn radius_from_origin(&self) -> u32 {
        self.vertices.radius([0; 3])
    }

    pub fn textured_span(&self) -> u32 {
        root(self.square_span)
    }

    pub fn is_plain(&self) -> bool {
        let is_rare = |kind: Kind| {
            kind.has(Kind::LINE | Kind::GRADATION)
                || (kind.has(Kind::BLENDED) && !kind.has(Kind::TEXTURED))
        };
        !self.runs[..self.run_count].iter().any(|run| is_rare(run.0.kind))
    }

    /// One more than the highest texture index.
    pub fn texture_count(&self) -> u32 {
        let keys = self.runs[..self.run_count].iter().map(|run| run.0);
        let textured = keys.filter(|key| key.kind.has(Kind::TEXTURED));
        textured
            .map(|key| u32::from(key.texture.texture.max(key.texture.clut)) + 1)
            .max()
            .unwrap_or(0)
    }

    /// Writes everything but the records. `words` is as long as [`Self::words`] said.
    pub fn lay_out(&mut self, words: &mut [u32]) {
        let centre = self.vertices.centre();
        words[..CLUSTER_HEADER_WORDS].copy_from_slice(&[
            (self.vertices.words() | self.run_words() << 16) as u32,
            pair(centre[0], centre[1]),
            pair(centre[2], 0),
            Extent::new(self.vertices.radius(centre), self.textured_span(), self.is_plain()).0,
        ]);
        self.vertices.write(&mut words[CLUSTER_HEADER_WORDS..]);
        let mut start = CLUSTER_HEADER_WORDS + self.vertices.words();
        for (key, size) in &mut self.runs[..self.run_count] {
            let end = start + *size;
            key.write_header(&mut words[start..end]);
            (*size, start) = (start + key.header_words(), end);
        }
    }

    /// Writes the record of a measured face, and a second one for its back if that shows.
    pub fn write_face(&mut self, face: &mut Face, words: &mut [u32]) -> Option<()> {
        let key = RunKey::of(face);
        let run = self.run_of(key)?;
        for side in 0..1 + u8::from(has_back(face)) {
            if side == 1 {
                face.rewind();
                for corner in &mut face.corners {
                    corner.normal = corner.normal.map(i16::saturating_neg);
                }
            }
            let (start, end) = (self.runs[run].1, self.runs[run].1 + key.kind.record_words());
            record::write(face, key.kind, self.vertices.take(face)?, words.get_mut(start..end)?);
            self.runs[run].1 = end;
        }
        Some(())
    }

    /// Tidies the runs, once every face is written.
    pub fn finish(&self, words: &mut [u32]) {
        let mut start = CLUSTER_HEADER_WORDS + self.vertices.words();
        for &(key, end) in &self.runs[..self.run_count] {
            let records = words.get_mut(start + key.header_words()..end);
            if let Some(records) = records.filter(|_| key.kind.has_opposites()) {
                pair_up(records, key.kind, &self.vertices);
            }
            start = end;
        }
    }
}

fn has_back(face: &Face) -> bool {
    face.double_sided && face.shape != Shape::Line
}
