//! Finds the boxes among a direct mesh's faces, for the one loop of the renderer that knows them.
//! This is no part of the stable API.
//!
//! A block is six untextured lit flat quads of one colour that close around eight vertices, as a box's do.
//! Its vertices lie together from a multiple of eight, and its records name them as [`BLOCK_SIDES`] does,
//! so that loop need not read which they are. To any other code, they are ordinary records.

use super::layout::{slots, Kind, Run};
use super::record::{indices, RunKey};
use super::runs::RunList;
use super::vertex_set::VertexSet;
use crate::model::{ModelError, Vec3};

/// The bit of a run's first word that says that its records make whole blocks.
pub const BLOCKS: u32 = 1 << 10;
/// The corners of each side of a block, counted from its first vertex. Opposite sides come together.
pub const BLOCK_SIDES: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [4, 6, 5, 7], [0, 2, 4, 6], [1, 5, 3, 7], [0, 4, 1, 5], [2, 3, 6, 7]];
/// The bit of the word with the Z of a side's normal that says: when this side shows, the next one does not.
pub const HIDES_NEXT: u32 = 1 << 31;
/// The kind of a block's sides, tint and blending aside.
pub const SIDE: Kind = Kind(Kind::QUAD | Kind::LIT);

const SIDE_WORDS: usize = SIDE.record_words();
type Sides = [u32; 6 * SIDE_WORDS];
const UNNUMBERED: u8 = u8::MAX;
/// How many units a corner may be out of true. Rounding a posed box gives this.
const UNEVENNESS: i32 = 2;

/// The blocks of a cluster in the making.
pub(super) struct Blocks {
    /// Where each vertex goes in the finished cluster, for the `numbered` that were given a place.
    numbers: [u8; 128],
    numbered: u8,
}

impl Blocks {
    pub fn new() -> Self {
        Self { numbers: [UNNUMBERED; 128], numbered: 0 }
    }

    /// If the last six faces of `run`, which has `key`, make a block, moves them to a run of those.
    pub fn gather(
        &mut self,
        runs: &mut RunList,
        key: RunKey,
        run: usize,
        vertices: &VertexSet,
        words: &mut [u32],
    ) -> Result<(), ModelError> {
        if key.kind().0 & !(Kind::TINTED | Kind::BLENDED) != SIDE.0 {
            return Ok(());
        }
        let block = runs.records(run, words).last_chunk().and_then(|last| arranged(last, vertices));
        if let Some((sides, _)) = block.filter(|(_, corners)| self.put_together(corners)) {
            runs.shorten(run, sides.len(), words);
            runs.append(RunKey { header: key.header | BLOCKS, ..key }, &sides, words)?;
        }
        Ok(())
    }

    /// The key for `run` of another cluster, whose vertices have `new_indices` in this one. A block that has
    /// come to share vertices leaves its run to the loop for any quads.
    pub fn merged_key(&mut self, run: &Run, new_indices: &[u8; 128]) -> RunKey {
        let mut key = RunKey::of_run(run);
        for record in run.records().step_by(6).filter(|_| run.header & BLOCKS != 0) {
            let corners = new_indices[usize::from(indices(record[0])[0])..].first_chunk();
            if !corners.is_some_and(|corners| self.put_together(corners)) {
                key.header &= !BLOCKS;
            }
        }
        key
    }

    /// Gives a block's vertices the next places, unless one is there twice or is another block's.
    fn put_together(&mut self, corners: &[u8; 8]) -> bool {
        for (done, &index) in corners.iter().enumerate() {
            if self.numbers[usize::from(index)] != UNNUMBERED {
                corners[..done]
                    .iter()
                    .for_each(|&index| self.numbers[usize::from(index)] = UNNUMBERED);
                return false;
            }
            self.numbers[usize::from(index)] = self.numbered + done as u8;
        }
        self.numbered += 8;
        true
    }

    /// If there are blocks, moves their vertices to their places and the rest after them, and returns the
    /// new index of each.
    pub fn renumber(&mut self, vertices: &mut VertexSet) -> Option<&[u8; 128]> {
        if self.numbered == 0 {
            return None;
        }
        vertices.reorder(|index| {
            if self.numbers[index] == UNNUMBERED {
                self.numbers[index] = self.numbered;
                self.numbered += 1;
            }
            self.numbers[index]
        });
        Some(&self.numbers)
    }
}

/// The same quad, from its next corner clockwise. That gives it the other diagonal.
fn turned<T>([a, b, c, d]: [T; 4]) -> [T; 4] {
    [b, d, a, c]
}

/// The position of the first of `quads` that has the edge from `from` to `to`, its corners from that
/// edge on, and whether those give it the other diagonal.
fn find(quads: &[[u8; 4]; 6], from: u8, to: u8) -> Option<(usize, [u8; 4], bool)> {
    for (position, &(mut quad)) in quads.iter().enumerate() {
        for turns in 0..4 {
            if (quad[0], quad[1]) == (from, to) {
                return Some((position, quad, turns % 2 == 1));
            }
            quad = turned(quad);
        }
    }
    None
}

/// The sides and the corners of the block that looks just as six `records` do, if there is one.
fn arranged(records: &Sides, vertices: &VertexSet) -> Option<(Sides, [u8; 8])> {
    let mut quads = [[0; 4]; 6];
    for (quad, record) in quads.iter_mut().zip(records.chunks_exact(SIDE_WORDS)) {
        *quad = (record[1] == records[1]).then(|| indices(record[0]))?;
    }
    // The side beyond an edge runs along it the other way.
    let [a, b, c, d] = quads[0];
    let ([_, _, f, e], [_, _, g, h]) = (find(&quads, b, a)?.1, find(&quads, c, d)?.1);
    let corners = [a, b, c, d, e, f, g, h];
    let side = |&[a, b, c, d]: &[usize; 4]| [corners[a], corners[b], corners[c], corners[d]];
    let mut found = [(0, false); 6];
    for (found, order) in found.iter_mut().zip(&BLOCK_SIDES) {
        let wanted = side(order);
        let (position, quad, is_turned) = find(&quads, wanted[0], wanted[1])?;
        *found = ((quad[2], quad[3]) == (wanted[2], wanted[3])).then_some((position, is_turned))?;
    }
    if found.iter().fold(0, |taken, found| taken | 1 << found.0) != 0x3F {
        return None;
    }

    let mut places = [Vec3::ZERO; 8];
    places
        .iter_mut()
        .zip(&corners)
        .for_each(|(place, &index)| *place = vertices.position(index).into());
    let shape = |&[a, b, c, d]: &[usize; 4]| [&places[a], &places[b], &places[c], &places[d]];
    let mut sides = [0; 6 * SIDE_WORDS];
    for (index, (record, &(position, is_turned))) in
        sides.chunks_exact_mut(SIDE_WORDS).zip(&found).enumerate()
    {
        let (own, opposite) = (shape(&BLOCK_SIDES[index]), shape(&BLOCK_SIDES[index ^ 1]));
        if is_turned && !is_trapezoid(own) {
            return None;
        }
        record.copy_from_slice(&records[position * SIDE_WORDS..][..SIDE_WORDS]);
        record[0] = slots(side(&BLOCK_SIDES[index]));
        let hides = index % 2 == 0 && is_behind(own, opposite) && is_behind(opposite, own);
        let z = &mut record[SIDE.normal_z_at(0)];
        *z = *z & !HIDES_NEXT | if hides { HIDES_NEXT } else { 0 };
    }
    Some((sides, corners))
}

fn reach(vector: Vec3) -> i32 {
    vector.x.abs().max(vector.y.abs()).max(vector.z.abs())
}

/// Whether two opposite edges run the same way, which makes a quad flat and convex.
fn is_trapezoid([&a, &b, &c, &d]: [&Vec3; 4]) -> bool {
    let agree = |first: Vec3, second: Vec3| {
        let (first_reach, second_reach) = (reach(first), reach(second));
        first_reach.max(second_reach) >> 14 == 0
            && first.dot(second) > 0
            && reach(first.cross(second)) <= UNEVENNESS * (first_reach + second_reach)
    };
    reach(b - a - (d - c)) <= UNEVENNESS || agree(b - a, d - c) || agree(c - a, d - b)
}

/// Whether every corner of `face` lies the same way behind the plane of `other`.
fn is_behind(face: [&Vec3; 4], [&origin, &right, &below, _]: [&Vec3; 4]) -> bool {
    let mut normal = Vec3::outward(right - origin, below - origin);
    while reach(normal) >> 13 != 0 {
        normal = Vec3::new(normal.x >> 3, normal.y >> 3, normal.z >> 3);
    }
    let (mut least, mut most) = (i32::MAX, i32::MIN);
    for &&corner in &face {
        let height = normal.dot(corner - origin);
        (least, most) = (least.min(height), most.max(height));
    }
    most < 0 && most - least <= UNEVENNESS * (normal.x.abs() + normal.y.abs() + normal.z.abs())
}
