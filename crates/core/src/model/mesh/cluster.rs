//! Gathers faces into one cluster.

use super::blocks::Blocks;
use super::layout::{
    is_too_fine, pair, run_header, triple, vertex, Cluster, Extent, Kind, CLUSTER_HEADER_WORDS,
    TRIPLE_WORDS,
};
use super::placing::Placing;
use super::record::{self, RunKey};
use super::runs::RunList;
use super::vertex_set::{root, square_distance, VertexSet};
use crate::model::{Face, ModelError, Shape};

/// The bytes of a cluster's runs must fit 16 bits.
const MAX_RUN_WORDS: usize = 0x3FFF;
/// What sprites add to a radius, since they may be in sight when their vertices are not. It is 64
/// pixels at the default camera's greatest depth.
const SPRITE_REACH: u32 = 4096;

/// A cluster in the making. Every call is given the same words, which it grows into.
pub(super) struct ClusterWriter {
    vertices: VertexSet,
    runs: RunList,
    blocks: Blocks,
    /// The square of [`Extent::textured_span`].
    square_span: u32,
}

/// What a mesh must know of a finished cluster.
pub(super) struct Summary {
    pub words: usize,
    /// Its extent about the mesh's origin.
    pub extent: Extent,
    /// One more than the highest texture index.
    pub textures: u32,
}

impl ClusterWriter {
    pub fn new() -> Self {
        Self {
            vertices: VertexSet::new(),
            runs: RunList::new(),
            blocks: Blocks::new(),
            square_span: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.runs.words() == 0
    }

    /// Adds `face`, or returns false if the cluster is full.
    pub fn push(&mut self, face: &Face, words: &mut [u32]) -> Result<bool, ModelError> {
        // A face may have a back, or else complete a block, which may start a second run.
        if !self.has_room(2, 2 * (record::MOST_WORDS + 1)) {
            return Ok(false);
        }
        let Some(vertices) = self.vertices.take(face) else { return Ok(false) };
        let (key, mut record) = (RunKey::of(face), [0; record::MOST_WORDS]);
        let (kind, size) = (key.kind(), key.kind().record_words());
        record::write(face, kind, vertices, &mut record);
        let run = self.runs.append(key, &record[..size], words)?;
        if face.double_sided && face.shape.is_polygon() {
            let [a, b, c, d] = vertices;
            record::write(&face.back(), kind, [a, c, b, d], &mut record);
            self.runs.append(key, &record[..size], words)?;
        } else {
            self.blocks.gather(&mut self.runs, key, run, &self.vertices, words)?;
        }
        if kind.has(Kind::TEXTURED) {
            self.square_span = self.square_span.max(square_span(face));
        }
        Ok(true)
    }

    fn has_room(&self, runs: usize, words: usize) -> bool {
        self.runs.spare() >= runs && self.runs.words() + words <= MAX_RUN_WORDS
    }

    /// Adds the records of `source` with its vertices and normals moved, or returns false if they
    /// may not fit. That is several times as quick as reading each face and adding it.
    pub fn merge(
        &mut self,
        source: &Cluster,
        placing: &Placing,
        words: &mut [u32],
    ) -> Result<bool, ModelError> {
        let count = source.vertices.len() / TRIPLE_WORDS * 3;
        let run_words = source.words.len() - CLUSTER_HEADER_WORDS - source.vertices.len();
        if count > self.vertices.spare() || !self.has_room(source.runs().count(), run_words) {
            return Ok(false);
        }
        // A slot has seven bits of index, whatever the words hold.
        let mut indices = [0; 128];
        for (slot, index) in (0..).step_by(8).zip(&mut indices[..count]) {
            let position = placing.position(triple(vertex(source.vertices, slot)))?;
            *index = self.vertices.index_of(position);
        }
        for run in source.runs() {
            let (key, size) = (self.blocks.merged_key(&run, &indices), run.kind().record_words());
            let given = &run.body[run.body.len() - run.records().len() * size..];
            let merged = self.runs.append(key, given, words)?;
            for record in
                self.runs.records(merged, words).rchunks_exact_mut(size).take(run.records().len())
            {
                record[0] = record::renumbered(record[0], &indices);
                record::turn_normals(record, run.kind(), |normal| placing.normal(normal));
            }
        }
        let span = placing.transform.matrix.stretch(source.extent().textured_span());
        self.square_span = span.saturating_mul(span).max(self.square_span);
        Ok(true)
    }

    /// Writes the headers and the vertices.
    pub fn finish(&mut self, words: &mut [u32]) -> Result<Summary, ModelError> {
        let (run_words, start) = (self.runs.words(), CLUSTER_HEADER_WORDS + self.vertices.words());
        let words = words.get_mut(..start + run_words).ok_or(ModelError::StorageFull)?;
        words.copy_within(..run_words, start);
        let (front, runs) = words.split_at_mut(start);
        let (mut is_plain, mut textures) = (true, 0);
        let numbers = self.blocks.renumber(&mut self.vertices);
        for (key, range) in self.runs.iter() {
            let (kind, run) = (key.kind(), &mut runs[range]);
            run[0] = run_header(key.header, run.len() - 1);
            if kind.has(Kind::TEXTURED) {
                let [texels, clut, ..] = key.texture.to_le_bytes();
                (run[1], textures) = (key.texture, textures.max(u32::from(texels.max(clut)) + 1));
            }
            is_plain &= !kind.has(Kind::LINE | Kind::GRADATION)
                && (kind.has(Kind::TEXTURED) || !kind.has(Kind::BLENDED));
            if let Some(numbers) = numbers {
                let slots = run[key.header_words()..].iter_mut().step_by(kind.record_words());
                slots.for_each(|slots| *slots = record::renumbered(*slots, numbers));
            }
        }
        let centre = self.vertices.centre();
        let span = root(self.square_span);
        let has_sprites = self.runs.iter().any(|(key, _)| key.kind().shape() == Shape::Sprite);
        let reach = u32::from(has_sprites) * SPRITE_REACH;
        let extent = |centre| {
            Extent::new((self.vertices.radius(centre) + reach).min(0xFFFF), span, is_plain)
        };
        front[..CLUSTER_HEADER_WORDS].copy_from_slice(&[
            4 * (self.vertices.words() | run_words << 16) as u32,
            pair(centre[0], centre[1]),
            pair(centre[2], 0),
            extent(centre).0,
        ]);
        self.vertices.write(&mut front[CLUSTER_HEADER_WORDS..]);
        Ok(Summary { words: words.len(), extent: extent([0; 3]), textures })
    }
}

/// The square of the longest edge or diagonal that could be subdivided.
fn square_span(face: &Face) -> u32 {
    let (corners, mut most) = (face.used_corners(), 0);
    for (index, from) in corners.iter().enumerate() {
        for to in corners[..index].iter().filter(|to| !is_too_fine(from.uv, to.uv)) {
            most = square_distance(from.position, to.position).max(most);
        }
    }
    most
}
