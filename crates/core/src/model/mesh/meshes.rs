//! A finished set of meshes.

use super::layout::{Clusters, Extent};
use super::record;
use crate::model::{Face, ModelError};

/// The last word of a set of meshes. It changes whenever the layout does.
pub(super) const MAGIC: u32 = u32::from_le_bytes(*b"CLM2");

/// The meshes of a model, from a [`MeshBuilder`](super::MeshBuilder).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meshes<'a> {
    /// The meshes, then `bounds`, then the mesh count, the texture count and [`MAGIC`].
    words: &'a [u32],
    /// Where each mesh starts, and where the last one ends.
    bounds: &'a [u32],
}

impl<'a> Meshes<'a> {
    /// Takes back what [`Self::words`] gave. Damaged words may draw wrongly, but do no other harm.
    pub const fn from_words(words: &'a [u32]) -> Result<Self, ModelError> {
        match words {
            [rest @ .., count, _, MAGIC] if (*count as usize) < rest.len() => {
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
        let [start, end] = *self.bounds.get(index..)?.first_chunk()?;
        let (&extent, clusters) = self.words.get(start as usize..end as usize)?.split_first()?;
        Some(Geometry { extent: Extent(extent), clusters })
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
    clusters: &'a [u32],
}

impl<'a> Geometry<'a> {
    /// No vertex is further than this from the origin, in model units.
    #[inline]
    pub const fn radius(&self) -> u32 {
        self.extent.radius()
    }

    /// Its faces, in no particular order. One that was double-sided comes once for each side,
    /// and the side of a box may start from another of its corners.
    pub fn faces(&self) -> impl Iterator<Item = Face> + Clone + 'a {
        self.clusters().flat_map(|cluster| {
            cluster.runs().flat_map(move |run| {
                run.records().map(move |words| record::read(&cluster, &run, words))
            })
        })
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
