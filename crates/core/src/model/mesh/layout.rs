//! The words of a mesh, as the renderer reads them. This is no part of the stable API.
//!
//! | Piece | Words |
//! |---|---|
//! | Mesh | [`Extent`] about the origin; clusters |
//! | Cluster | sizes of its vertices and runs; centre (2); [`Extent`] about that; vertices; runs |
//! | Three vertices | three of X and Y; the first two Z; the third Z |
//! | Run | [`Kind`], blend mode, [`BLOCKS`] and size of the rest; [`FaceTexture`], if textured; records |
//! | Record | vertex slots; colours; normals; texels |
//!
//! A block is six untextured lit flat quads of one colour that close around eight vertices, as a box's do. Its vertices lie
//! together from a multiple of eight, and its records name them as [`BLOCK_SIDES`] does, so the
//! renderer need not read which they are.

use crate::blend::Blend;
use crate::model::{FaceTexture, Shape};

/// The most vertices in a cluster.
pub const CLUSTER_VERTICES: usize = 90;
/// The words that three vertices take.
pub const TRIPLE_WORDS: usize = 5;
/// The words of a cluster that come before its vertices.
pub const CLUSTER_HEADER_WORDS: usize = 4;
/// Where each corner's slot lies in a record's first word.
pub(super) const SLOT_SHIFTS: [u32; 4] = [0, 7, 14, 22];

/// The bit of a run's first word that says that its records make whole blocks.
pub const BLOCKS: u32 = 1 << 10;
/// The bit of the word with the Z of a flat quad's normal that says: when this face shows, the next one
/// does not.
pub const HIDES_NEXT: u32 = 1 << 31;

/// The bit of a textured polygon's first word that shows texels exactly, with no colour or dither.
pub const RAW: u32 = 1 << 24;

/// Eight times the index of the vertex at `corner`, from a record's first word.
#[inline(always)]
pub const fn slot(slots: u32, corner: usize) -> u32 {
    slots >> SLOT_SHIFTS[corner] & 0x3F8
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

/// The corners of each side of a block, counted from its first vertex. Opposite sides come together.
pub const BLOCK_SIDES: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [4, 6, 5, 7], [0, 2, 4, 6], [1, 5, 3, 7], [0, 4, 1, 5], [2, 3, 6, 7]];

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
pub struct Extent(pub(super) u32);

impl Extent {
    /// `radius` is at most 65,535.
    #[inline(always)]
    pub fn new(radius: u32, textured_span: u32, is_plain: bool) -> Self {
        let is_plain = is_plain && textured_span < 0x7FFF;
        Self(radius | textured_span.min(0x7FFF) << 16 | u32::from(!is_plain) << 31)
    }

    /// What holds for the two together, if both are about the same point.
    pub(super) fn union(self, other: Self) -> Self {
        let span = self.textured_span().max(other.textured_span());
        Self::new(self.radius().max(other.radius()), span, self.is_plain() && other.is_plain())
    }

    /// The radius of a sphere that holds every vertex.
    #[inline(always)]
    pub const fn radius(self) -> u32 {
        self.0 & 0xFFFF
    }

    /// The longest edge or diagonal of any textured face that could be subdivided, up to 32,767.
    #[inline(always)]
    pub const fn textured_span(self) -> u32 {
        self.0 >> 16 & 0x7FFF
    }

    /// Whether it has no lines, gradation or untextured semi-transparency.
    #[inline(always)]
    pub const fn is_plain(self) -> bool {
        self.0 >> 31 == 0
    }
}

/// What the faces of a run have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(pub u8);

impl Kind {
    /// Four corners.
    pub const QUAD: u8 = 1;
    /// Texels follow.
    pub const TEXTURED: u8 = 2;
    /// A normal follows.
    pub const LIT: u8 = 4;
    /// Each corner has its own normal or, if unlit, its own colour.
    pub const SMOOTH: u8 = 8;
    /// Lit and smooth, and each corner has its own colour too.
    pub const GRADATION: u8 = 16;
    /// Two corners.
    pub const LINE: u8 = 32;
    /// Semi-transparent.
    pub const BLENDED: u8 = 64;
    /// White, and so to be tinted.
    pub const TINTED: u8 = 128;

    /// Whether any of `flags` is set.
    #[inline(always)]
    pub const fn has(self, flags: u8) -> bool {
        self.0 & flags != 0
    }

    /// Whether it is of lit flat quads, whose records may have [`HIDES_NEXT`].
    #[inline(always)]
    pub const fn is_lit_flat_quad(self) -> bool {
        self.0 & (Self::QUAD | Self::LIT | Self::SMOOTH) == Self::QUAD | Self::LIT
    }

    /// Line, triangle or quad.
    #[inline(always)]
    pub const fn shape(self) -> Shape {
        match (self.has(Self::LINE), self.has(Self::QUAD)) {
            (true, _) => Shape::Line,
            (false, true) => Shape::Quad,
            (false, false) => Shape::Triangle,
        }
    }

    /// The colours in a record. They start at word 1, and the first holds the GPU's command.
    #[inline(always)]
    pub const fn colors(self) -> usize {
        if self.has(Self::GRADATION) || (self.has(Self::SMOOTH) && !self.has(Self::LIT)) {
            self.shape().corners()
        } else {
            1
        }
    }

    /// The normals in a record: a word of X and Y for each, and then their Z in pairs.
    #[inline(always)]
    pub const fn normals(self) -> usize {
        match (self.has(Self::LIT), self.has(Self::SMOOTH)) {
            (false, _) => 0,
            (true, false) => 1,
            (true, true) => self.shape().corners(),
        }
    }

    /// The word of a record that has X and Y of normal `index`.
    #[inline(always)]
    pub const fn normal_xy_at(self, index: usize) -> usize {
        1 + self.colors() + index
    }

    /// The word that has its Z: in the low half if `index` is even.
    #[inline(always)]
    pub const fn normal_z_at(self, index: usize) -> usize {
        self.normal_xy_at(self.normals()) + index / 2
    }

    /// The word that has the texel of `corner`: in the low half if `corner` is even.
    #[inline(always)]
    pub const fn texel_at(self, corner: usize) -> usize {
        self.normal_z_at(self.normals() + 1) + corner / 2
    }

    /// The size of a record.
    #[inline(always)]
    pub const fn record_words(self) -> usize {
        self.texel_at(if self.has(Self::TEXTURED) { 4 } else { 0 })
    }
}

/// The clusters of a mesh that are still to come.
#[derive(Clone, Debug)]
pub struct Clusters<'a>(pub &'a [u32]);

impl<'a> Iterator for Clusters<'a> {
    type Item = Cluster<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Cluster<'a>> {
        let (header, rest) = self.0.split_first_chunk()?;
        let (vertex_words, run_words) = cluster_words(header[0]);
        let (vertices, rest) = rest.split_at_checked(vertex_words)?;
        let (runs, rest) = rest.split_at_checked(run_words)?;
        let words = &self.0[..self.0.len() - rest.len()];
        self.0 = rest;
        Some(Cluster { words, header, vertices, runs })
    }
}

/// Faces that share at most [`CLUSTER_VERTICES`].
#[derive(Clone, Copy, Debug)]
pub struct Cluster<'a> {
    /// All of it.
    pub words: &'a [u32],
    header: &'a [u32; CLUSTER_HEADER_WORDS],
    /// Its vertices, three at a time.
    pub vertices: &'a [u32],
    runs: &'a [u32],
}

impl<'a> Cluster<'a> {
    /// The centre of a sphere that holds it, as the GTE's two vector registers take it.
    #[inline]
    pub const fn centre(&self) -> [u32; 2] {
        [self.header[1], self.header[2]]
    }

    /// Its extent about that centre.
    #[inline]
    pub const fn extent(&self) -> Extent {
        Extent(self.header[3])
    }

    /// Its runs.
    #[inline]
    pub const fn runs(&self) -> Runs<'a> {
        Runs(self.runs)
    }
}

/// The runs of a cluster that are still to come.
#[derive(Clone, Debug)]
pub struct Runs<'a>(&'a [u32]);

impl<'a> Iterator for Runs<'a> {
    type Item = Run<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Run<'a>> {
        let (&header, rest) = self.0.split_first()?;
        let (body, rest) = rest.split_at_checked(run_words(header))?;
        self.0 = rest;
        Some(Run { header, body })
    }
}

/// Faces of one kind, with one texture and CLUT.
#[derive(Clone, Copy, Debug)]
pub struct Run<'a> {
    /// Its first word.
    pub header: u32,
    /// The texture's word, if it has one, and then the records.
    pub body: &'a [u32],
}

impl<'a> Run<'a> {
    /// What its faces have in common.
    #[inline(always)]
    pub const fn kind(&self) -> Kind {
        Kind(self.header as u8)
    }

    /// How its faces blend, if they do.
    #[inline]
    pub fn blend(&self) -> Option<Blend> {
        self.kind().has(Kind::BLENDED).then(|| Blend::from_code(blend_code(self.header) as u16))
    }

    /// What its faces show, if they are textured.
    #[inline]
    pub fn texture(&self) -> Option<FaceTexture> {
        self.body.first().filter(|_| self.kind().has(Kind::TEXTURED)).map(|&word| texture(word))
    }

    /// Each face's words.
    #[inline]
    pub fn records(&self) -> core::slice::ChunksExact<'a, u32> {
        let first = usize::from(self.kind().has(Kind::TEXTURED));
        self.body.get(first..).unwrap_or_default().chunks_exact(self.kind().record_words())
    }
}
