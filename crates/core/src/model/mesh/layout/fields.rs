//! The fields within the words of a mesh.

use crate::halves::{pack, unpack};
use crate::model::FaceTexture;

/// The most vertices in a cluster.
pub const CLUSTER_VERTICES: usize = 90;
/// The words that three vertices take.
pub const TRIPLE_WORDS: usize = 5;
/// The words of a cluster that come before its vertices.
pub const CLUSTER_HEADER_WORDS: usize = 4;
/// Where each corner's slot lies in a record's first word.
const SLOT_SHIFTS: [u32; 4] = [0, 7, 14, 22];

/// Two coordinates in one word.
#[inline(always)]
pub const fn pair(low: i16, high: i16) -> u32 {
    pack(low as i32, high as i32)
}

/// X, Y and Z, from the words that the GTE's two vector registers take.
#[inline(always)]
pub const fn triple([xy, z]: [u32; 2]) -> [i16; 3] {
    [unpack(xy).0 as i16, unpack(xy).1 as i16, z as i16]
}

/// Eight times the index of the vertex at `corner`, from a record's first word.
#[inline(always)]
pub const fn slot(slots: u32, corner: usize) -> u32 {
    slots >> SLOT_SHIFTS[corner] & 0x3F8
}

/// A record's first word, from the index of each corner's vertex.
pub fn slots([a, b, c, d]: [u8; 4]) -> u32 {
    let slot = |corner: usize, index: u8| u32::from(index) << 3 << SLOT_SHIFTS[corner];
    slot(0, a) | slot(1, b) | slot(2, c) | slot(3, d)
}

/// The words of one to three vertices. The last stands in for any that are missing.
pub fn triple_words(triple: &[[i16; 3]]) -> [u32; TRIPLE_WORDS] {
    let (a, b, c) = (triple[0], triple[triple.len() / 2], triple[triple.len() - 1]);
    let xy = |[x, y, _]: [i16; 3]| pair(x, y);
    [xy(a), xy(b), xy(c), pair(a[2], b[2]), pair(c[2], 0)]
}

/// Doubles both coordinates of `word` so many times, unless one would outgrow 16 bits.
pub fn doubled_pair(word: u32, times: u32) -> Option<u32> {
    let double = |half: i32| i16::try_from(half << times).ok();
    Some(pair(double(unpack(word).0)?, double(unpack(word).1)?))
}

/// The first word of a run, from all but its size and from the words that follow.
pub const fn run_header(key: u32, words: usize) -> u32 {
    key | (4 * words as u32) << 16
}

/// The vertex in `slot` of a cluster's `triples`, as the GTE's two vector registers take it.
#[inline(always)]
pub fn vertex(triples: &[u32], slot: u32) -> [u32; 2] {
    // For the 128 indices that a slot can hold, this divides by three.
    let triple = (slot as usize / 8 * 171) >> 9;
    let index = (slot as usize / 8 - 3 * triple) % 4;
    let Some(words) = triples.get(triple * TRIPLE_WORDS..(triple + 1) * TRIPLE_WORDS) else {
        return [0; 2];
    };
    [words[index], words[3 + index / 2] >> (index % 2 * 16)]
}

/// Whether an edge spans so few texels that rounding its middle one would do more harm than good.
#[inline(always)]
pub const fn is_too_fine(from: [u8; 2], to: [u8; 2]) -> bool {
    matches!(from[0].abs_diff(to[0]) | from[1].abs_diff(to[1]), 0 | 1 | 3)
}

/// The sizes of a cluster's vertices and of its runs, from its first word. Both halves count bytes.
#[inline(always)]
pub const fn cluster_words(first: u32) -> (usize, usize) {
    (first as usize >> 2 & 0xFF, run_words(first))
}

/// The size of the rest of a run, from its first word.
#[inline(always)]
pub const fn run_words(first: u32) -> usize {
    first as usize >> 18
}

/// The GPU's code for a run's blend mode, from its first word. It is 0 if the run does not blend.
#[inline(always)]
pub const fn blend_code(first: u32) -> u32 {
    first >> 8 & 3
}

/// What a textured run shows, from its second word.
#[inline(always)]
pub const fn texture(word: u32) -> FaceTexture {
    let [texture, clut, palette, row] = word.to_le_bytes();
    FaceTexture { texture, clut, palette, row }
}

/// What the renderer must know of a mesh or a cluster to choose its loops.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent(pub u32);

impl Extent {
    /// `radius` is at most 65,535.
    #[inline(always)]
    pub fn new(radius: u32, textured_span: u32, is_plain: bool) -> Self {
        let is_plain = is_plain && textured_span < 0x3FFF;
        Self(radius | textured_span.min(0x3FFF) << 16 | u32::from(!is_plain) << 31)
    }

    /// The same for an [`IndexedMesh`](super::IndexedMesh), which is never plain.
    pub const fn indexed(self) -> Self {
        Self(self.0 | 3 << 30)
    }

    /// Whether it is that of an indexed mesh.
    #[inline(always)]
    pub const fn is_indexed(self) -> bool {
        self.0 & 1 << 30 != 0
    }

    /// What holds for the two together, if both are about the same point.
    pub(in crate::model) fn union(self, other: Self) -> Self {
        let span = self.textured_span().max(other.textured_span());
        Self::new(self.radius().max(other.radius()), span, self.is_plain() && other.is_plain())
    }

    /// The radius of a sphere that holds every vertex.
    #[inline(always)]
    pub const fn radius(self) -> u32 {
        self.0 & 0xFFFF
    }

    /// The longest edge or diagonal of any textured face that could be subdivided, up to 16,383.
    #[inline(always)]
    pub const fn textured_span(self) -> u32 {
        self.0 >> 16 & 0x3FFF
    }

    /// Whether it has no lines, gradation or untextured semi-transparency.
    #[inline(always)]
    pub const fn is_plain(self) -> bool {
        self.0 >> 31 == 0
    }
}
