//! Steps through the clusters of a mesh, and the runs of a cluster.

use super::{blend_code, cluster_words, doubled_pair, run_words, texture, Extent, Kind};
use super::{CLUSTER_HEADER_WORDS, CLUSTER_VERTICES, TRIPLE_WORDS};
use crate::blend::Blend;
use crate::model::FaceTexture;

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

/// Faces that share at most [`CLUSTER_VERTICES`](super::CLUSTER_VERTICES).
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

    /// The same faces with each coordinate doubled so many times, or `None` if one outgrows 16 bits.
    /// The copy is never [plain](Extent::is_plain), and has no [`Self::words`].
    pub fn doubled<'b>(&self, times: u32, storage: &'b mut DoubledStorage) -> Option<Cluster<'b>>
    where
        'a: 'b,
    {
        let DoubledStorage { header, vertices } = storage;
        let vertices = vertices.get_mut(..self.vertices.len())?;
        let coordinates = header[1..3].iter_mut().chain(&mut *vertices);
        for (new, &old) in coordinates.zip(self.header[1..3].iter().chain(self.vertices)) {
            *new = doubled_pair(old, times)?;
        }
        let (radius, span) = (self.extent().radius(), self.extent().textured_span());
        header[3] = Extent::new((radius << times).min(0xFFFF), span << times, false).0;
        Some(Cluster { words: &[], header, vertices, runs: self.runs })
    }
}

/// Room for what [`Cluster::doubled`] changes.
pub struct DoubledStorage {
    header: [u32; CLUSTER_HEADER_WORDS],
    vertices: [u32; CLUSTER_VERTICES / 3 * TRIPLE_WORDS],
}

impl DoubledStorage {
    /// Room that holds nothing yet.
    pub const EMPTY: Self = Self {
        header: [0; CLUSTER_HEADER_WORDS],
        vertices: [0; CLUSTER_VERTICES / 3 * TRIPLE_WORDS],
    };
}

/// The runs of a cluster that are still to come.
#[derive(Clone, Debug)]
pub struct Runs<'a>(pub(super) &'a [u32]);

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
