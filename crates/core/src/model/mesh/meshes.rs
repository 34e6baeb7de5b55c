//! A finished set of meshes.

use super::layout::{
    color_table, Clusters, Extent, Form, IndexedMesh, Node, SortPoint, FOOTER_WORDS,
};
use super::{decode, record};
use crate::model::{Face, FaceColors, ModelError, Part, Transform};

/// The last word of a set of meshes. It changes whenever the layout does.
pub(super) const MAGIC: u32 = u32::from_le_bytes(*b"CLM3");

/// The meshes of a model, from a [`MeshBuilder`](super::MeshBuilder).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meshes<'a> {
    /// The meshes, `bounds` and the words that indexed meshes share. Then come the size of those, the
    /// mesh count, the texture count and [`MAGIC`].
    words: &'a [u32],
    /// Where each mesh starts, and where the last one ends.
    bounds: &'a [u32],
}

impl<'a> Meshes<'a> {
    /// Takes back what [`Self::words`] gave. Damaged words may draw wrongly, but do no other harm.
    pub const fn from_words(words: &'a [u32]) -> Result<Self, ModelError> {
        match words {
            [rest @ .., shared, count, _, MAGIC]
                if (count.saturating_add(*shared) as usize) < rest.len() =>
            {
                let rest = rest.split_at(rest.len() - *shared as usize).0;
                Ok(Self { words, bounds: rest.split_at(rest.len() - *count as usize - 1).1 })
            }
            _ => Err(ModelError::NotMeshes),
        }
    }

    /// As [`Self::from_words`], for a `const` or `static`.
    ///
    /// # Panics
    ///
    /// If the words are not meshes, which in a constant fails the build.
    pub const fn embedded(words: &'a [u32]) -> Self {
        match Self::from_words(words) {
            Ok(meshes) => meshes,
            Err(error) => panic!("{}", error.message()),
        }
    }

    /// Everything, for storing in an executable.
    pub const fn words(&self) -> &'a [u32] {
        self.words
    }

    /// How many meshes there are.
    #[inline]
    pub const fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    /// How many textures the faces refer to: one more than the highest index.
    pub const fn texture_count(&self) -> usize {
        self.words[self.words.len() - 2] as usize
    }

    /// One of the meshes.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Geometry<'a>> {
        let (end, start) = (*self.bounds.get(index.checked_add(1)?)?, self.bounds[index]);
        Geometry::new(self.words.get(start as usize..)?, end.wrapping_sub(start) as usize)
    }

    /// All the meshes as one, if the build arranged them so that those out of sight cost little.
    #[doc(hidden)]
    #[inline]
    pub fn whole(&self) -> Option<Geometry<'a>> {
        let shared = self.shared().len();
        Geometry::new(&self.words[self.words.len() - FOOTER_WORDS - shared..], 0)
            .filter(|_| shared != 0)
    }

    /// The words that its indexed meshes share.
    #[inline]
    pub(super) fn shared(&self) -> &'a [u32] {
        let (rest, footer) = self.words.split_at(self.words.len() - FOOTER_WORDS);
        &rest[rest.len() - footer[0] as usize..]
    }

    /// The words of each mesh.
    pub(super) fn each_words(self) -> impl Iterator<Item = &'a [u32]> {
        self.bounds
            .windows(2)
            .map_while(move |ends| self.words.get(ends[0] as usize..ends[1] as usize))
    }

    /// The colours of the untextured faces, if the build made the meshes from a glTF or an OBJ.
    pub fn colors(&self) -> FaceColors {
        FaceColors::new(color_table(self.words))
    }

    /// Each mesh, in order.
    pub fn iter(&self) -> impl Iterator<Item = Geometry<'a>> + Clone {
        let meshes = *self;
        (0..self.count()).map_while(move |index| meshes.get(index))
    }
}

/// One mesh, without its textures. The default has no faces.
#[derive(Clone, Copy, Debug, Default)]
pub struct Geometry<'a> {
    extent: Extent,
    /// What follows the extent. For an indexed mesh, it runs to the end of all the words.
    clusters: &'a [u32],
}

impl<'a> Geometry<'a> {
    /// The mesh at the start of `words`, which takes `size` of them unless it is indexed.
    #[inline(always)]
    fn new(words: &'a [u32], size: usize) -> Option<Self> {
        let (&extent, rest) = words.split_first()?;
        let clusters =
            if Extent(extent).is_indexed() { rest } else { rest.get(..size.wrapping_sub(1))? };
        Some(Self { extent: Extent(extent), clusters })
    }

    /// No vertex is further than this from the origin, in model units.
    #[inline]
    pub const fn radius(&self) -> u32 {
        self.extent.radius()
    }

    /// Its faces, in no particular order. One that was double-sided comes once for each side,
    /// and the side of a box may start from another of its corners.
    pub fn faces(&self) -> impl Iterator<Item = Face> + Clone + 'a {
        self.sorted_faces(&[], 0).map(|(face, _)| face)
    }

    /// As [`Self::faces`], with the point that each is sorted by. A skin follows `joints`, or else is
    /// at rest. The level of detail is the simplest that errs by at most `error` units.
    #[doc(hidden)]
    pub fn sorted_faces<'b>(
        &self,
        joints: &'b [Part],
        error: u32,
    ) -> impl Iterator<Item = (Face, SortPoint)> + Clone + 'b
    where
        'a: 'b,
    {
        let (this, colors): (Geometry<'b>, &'b [u32]) = (*self, self.color_table());
        let direct = Clusters(if this.extent.is_indexed() { &[] } else { this.clusters }).flat_map(
            |cluster| {
                cluster.runs().flat_map(move |run| {
                    run.records()
                        .map(move |words| (record::read(&cluster, &run, words), SortPoint::Middle))
                })
            },
        );
        let (assembly, own) = match this.indexed() {
            Some(mesh) if mesh.form == Form::Assembly => (mesh.nodes, None),
            own => (Default::default(), own.map(|mesh| (Transform::IDENTITY, mesh))),
        };
        let pieces = assembly.leaves(0).filter_map(move |node| {
            let (transform, piece) = this.piece(&node)?;
            Some((transform, piece.indexed()?))
        });
        direct.chain(own.into_iter().chain(pieces).flat_map(move |(transform, mesh)| {
            let place = move |joint: usize| match mesh.form {
                Form::Skin => {
                    joints.get(joint).map_or_else(|| mesh.rest(joint), |part| part.transform)
                }
                _ => transform,
            };
            mesh.nodes.leaves(error).flat_map(move |node| {
                let (groups, runs) = node.cluster();
                runs.flat_map(move |run| {
                    run.indexed_records()
                        .map(move |words| decode::face(groups, &run, words, colors, place))
                })
            })
        }))
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn indexed(&self) -> Option<IndexedMesh<'a>> {
        IndexedMesh::new(self.clusters).filter(|_| self.extent.is_indexed())
    }

    /// Whether its vertices follow the joints of a pose.
    #[inline]
    pub fn is_skin(&self) -> bool {
        self.indexed().is_some_and(|mesh| mesh.form == Form::Skin)
    }

    /// The place and the mesh of `node`, a leaf of this assembly.
    #[doc(hidden)]
    #[inline(always)]
    pub fn piece(&self, node: &Node) -> Option<(Transform, Self)> {
        let (transform, from_end) = node.piece()?;
        Some((
            transform,
            Self::new(self.clusters.get(self.clusters.len().checked_sub(from_end)?..)?, 0)?,
        ))
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn color_table(&self) -> &'a [u32] {
        color_table(self.clusters)
    }

    #[doc(hidden)]
    #[inline]
    pub const fn extent(&self) -> Extent {
        self.extent
    }

    #[doc(hidden)]
    #[inline]
    pub const fn clusters(&self) -> Clusters<'a> {
        Clusters(self.clusters)
    }
}
