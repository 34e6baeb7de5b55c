//! Gathers faces into one cluster.

use super::block;
use super::layout::{
    is_too_fine, pair, run_header, triple, vertex, Cluster, Extent, Kind, BLOCKS,
    CLUSTER_HEADER_WORDS, HIDES_NEXT, TRIPLE_WORDS,
};
use super::placing::Placing;
use super::record::{self, RunKey};
use super::runs::RunList;
use super::vertex_set::{root, square_distance, VertexSet};
use crate::model::{Face, ModelError, Shape};

/// The bytes of a cluster's runs must fit 16 bits.
const MAX_RUN_WORDS: usize = 0x3FFF;
const BLOCK_WORDS: usize = 6 * Kind(Kind::QUAD | Kind::LIT).record_words();
/// What sprites add to a radius, since they may be in sight when their vertices are not. It is 64
/// pixels at the default camera's greatest depth.
const SPRITE_REACH: u32 = 4096;

/// A cluster in the making. Every call is given the same words, which it grows into.
pub(super) struct ClusterWriter {
    vertices: VertexSet,
    runs: RunList,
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
        Self { vertices: VertexSet::new(), runs: RunList::new(), square_span: 0 }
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
        } else if kind.is_lit_flat_quad() {
            self.gather_box(key, run, words)?;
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
            let (mut key, size) = (RunKey::of_run(&run), run.kind().record_words());
            let blocks = run.records().step_by(6).filter(|_| run.header & BLOCKS != 0);
            for first in blocks.map(|record| usize::from(record::indices(record[0])[0])) {
                // A block that has come to share vertices leaves its run to the loop for any quads.
                if !indices[first..]
                    .first_chunk()
                    .is_some_and(|block| self.vertices.put_together(block))
                {
                    key.header &= !BLOCKS;
                }
            }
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

    /// Looks for a box in the last six faces of `run`, and moves a block to a run of those.
    fn gather_box(&mut self, key: RunKey, run: usize, words: &mut [u32]) -> Result<(), ModelError> {
        let (records, kind) = (self.runs.records(run, words), key.kind());
        let Some(start) = records.len().checked_sub(6 * kind.record_words()) else { return Ok(()) };
        // A face that an earlier one hides must stay next to it.
        if start != 0
            && records[start - kind.record_words() + kind.normal_z_at(0)] & HIDES_NEXT != 0
        {
            return Ok(());
        }
        let is_block = block::arrange(&mut records[start..], kind, &mut self.vertices);
        if let (Some(true), Some(&sides)) = (is_block, records.last_chunk::<BLOCK_WORDS>()) {
            self.runs.shorten(run, BLOCK_WORDS, words);
            self.runs.append(RunKey { header: key.header | BLOCKS, ..key }, &sides, words)?;
        }
        Ok(())
    }

    /// Writes the headers and the vertices.
    pub fn finish(&mut self, words: &mut [u32]) -> Result<Summary, ModelError> {
        let (run_words, start) = (self.runs.words(), CLUSTER_HEADER_WORDS + self.vertices.words());
        let words = words.get_mut(..start + run_words).ok_or(ModelError::StorageFull)?;
        words.copy_within(..run_words, start);
        let (front, runs) = words.split_at_mut(start);
        let (mut is_plain, mut textures, is_renumbered) = (true, 0, self.vertices.renumber());
        for (key, range) in self.runs.iter() {
            let (kind, run) = (key.kind(), &mut runs[range]);
            run[0] = run_header(key.header, run.len() - 1);
            if kind.has(Kind::TEXTURED) {
                let [texels, clut, ..] = key.texture.to_le_bytes();
                (run[1], textures) = (key.texture, textures.max(u32::from(texels.max(clut)) + 1));
            }
            is_plain &= !kind.has(Kind::LINE | Kind::GRADATION)
                && (kind.has(Kind::TEXTURED) || !kind.has(Kind::BLENDED));
            if is_renumbered {
                let slots = run[key.header_words()..].iter_mut().step_by(kind.record_words());
                slots.for_each(|slots| *slots = self.vertices.new_slots(*slots));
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
