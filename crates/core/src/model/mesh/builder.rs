//! Makes meshes in storage that the caller owns.

use super::cluster::{ClusterWriter, Summary};
use super::layout::{self, Cluster, Extent};
use super::meshes::{Meshes, MAGIC};
use super::placing::Placing;
use crate::model::{Face, ModelError};

/// The end of the last mesh, and the footer.
const LAST_WORDS: usize = 1 + layout::FOOTER_WORDS;

/// Makes [`Meshes`], at build time or on the console, without a heap. A mesh that fails is left
/// out, and those before it stay good.
#[derive(Debug)]
pub struct MeshBuilder<'a> {
    /// Meshes grow from the start. Until the end, their offsets grow back from the end.
    storage: &'a mut [u32],
    used: usize,
    count: usize,
    textures: u32,
}

impl<'a> MeshBuilder<'a> {
    /// Storage that is sure to hold `meshes` with `faces` among them, in words. Most need far less:
    /// about as many bytes as their TMD has.
    pub const fn most_words(meshes: usize, faces: usize) -> usize {
        LAST_WORDS
            .saturating_add(meshes.saturating_mul(10))
            .saturating_add(faces.saturating_mul(36))
    }

    /// Starts with no meshes.
    pub fn new(storage: &'a mut [u32]) -> Self {
        Self { storage, used: 0, count: 0, textures: 0 }
    }

    /// Adds a mesh and returns its index. Neighbouring faces draw fastest when they come together,
    /// and so do the six sides of a box.
    pub fn add(&mut self, faces: impl IntoIterator<Item = Face>) -> Result<usize, ModelError> {
        let mut faces = faces.into_iter();
        self.add_with(&mut |mesh| faces.try_for_each(|face| mesh.push(&face)))
    }

    /// Adds the mesh that `fill` writes. This is not generic, to keep executables small.
    pub(super) fn add_with(
        &mut self,
        fill: &mut dyn FnMut(&mut MeshWriter) -> Result<(), ModelError>,
    ) -> Result<usize, ModelError> {
        let full = ModelError::StorageFull;
        let limit = self.storage.len().checked_sub(self.count + 1 + LAST_WORDS).ok_or(full)?;
        let room = self.storage.get_mut(self.used..limit).ok_or(full)?;
        let (extent, room) = room.split_first_mut().ok_or(full)?;
        let so_far = Summary { words: 0, extent: Extent::default(), textures: self.textures };
        let mut mesh = MeshWriter { room, cluster: ClusterWriter::new(), so_far };
        fill(&mut mesh)?;
        if !mesh.cluster.is_empty() {
            mesh.finish_cluster()?;
        }
        let whole = mesh.so_far;
        *extent = whole.extent.0;
        self.storage[limit + LAST_WORDS] = self.used as u32;
        self.used += 1 + whole.words;
        (self.count, self.textures) = (self.count + 1, whole.textures);
        Ok(self.count - 1)
    }

    /// The meshes.
    pub fn finish(self) -> Result<Meshes<'a>, ModelError> {
        self.finish_and_split().map(|(meshes, _)| meshes)
    }

    /// The meshes, and the storage that they left over.
    pub fn finish_and_split(self) -> Result<(Meshes<'a>, &'a mut [u32]), ModelError> {
        self.finish_sharing(&[])
    }

    /// Adds a mesh that is already encoded, and reads so many `textures`.
    #[doc(hidden)]
    pub fn add_words(&mut self, words: &[u32], textures: u32) -> Result<usize, ModelError> {
        let (&extent, rest) = words.split_first().ok_or(ModelError::NotMeshes)?;
        self.add_with(&mut |mesh| {
            mesh.room.get_mut(..rest.len()).ok_or(ModelError::StorageFull)?.copy_from_slice(rest);
            let textures = mesh.so_far.textures.max(textures);
            mesh.so_far = Summary { words: rest.len(), extent: Extent(extent), textures };
            Ok(())
        })
    }

    /// Adds a copy of each of `meshes`, and returns the words that they share.
    #[doc(hidden)]
    pub fn add_all<'m>(&mut self, meshes: Meshes<'m>) -> Result<&'m [u32], ModelError> {
        meshes
            .each_words()
            .try_for_each(|words| self.add_words(words, meshes.texture_count() as u32).map(drop))?;
        Ok(meshes.shared())
    }

    /// As [`Self::finish_and_split`], with the words that indexed meshes share: the whole model or a
    /// zero, any pieces, the colours, and how many of those there are.
    #[doc(hidden)]
    pub fn finish_sharing(self, shared: &[u32]) -> Result<(Meshes<'a>, &'a mut [u32]), ModelError> {
        let Self { storage, used, count, textures } = self;
        let offsets = storage.len() - count..;
        storage[offsets.clone()].reverse();
        storage.copy_within(offsets, used);
        let (words, rest) = storage
            .split_at_mut_checked(used + count + shared.len() + LAST_WORDS)
            .ok_or(ModelError::StorageFull)?;
        let footer = [shared.len() as u32, count as u32, textures, MAGIC];
        let last = [used as u32].into_iter().chain(shared.iter().copied()).chain(footer);
        words[used + count..].iter_mut().zip(last).for_each(|(word, value)| *word = value);
        Ok((Meshes::from_words(words)?, rest))
    }
}

/// A mesh in the making.
pub(super) struct MeshWriter<'a> {
    room: &'a mut [u32],
    cluster: ClusterWriter,
    /// Its finished clusters.
    so_far: Summary,
}

impl MeshWriter<'_> {
    pub fn push(&mut self, face: &Face) -> Result<(), ModelError> {
        self.fit(|cluster, words| cluster.push(face, words))
    }

    /// Adds all the faces of `source`, in their new places.
    pub fn merge(&mut self, source: &Cluster, placing: &Placing) -> Result<(), ModelError> {
        self.fit(|cluster, words| cluster.merge(source, placing, words))
    }

    /// Calls `add`, and again on a new cluster if it finds this one full.
    fn fit(
        &mut self,
        add: impl Fn(&mut ClusterWriter, &mut [u32]) -> Result<bool, ModelError>,
    ) -> Result<(), ModelError> {
        while !add(&mut self.cluster, &mut self.room[self.so_far.words..])? {
            if self.cluster.is_empty() {
                return Err(ModelError::NotMeshes);
            }
            self.finish_cluster()?;
            self.cluster = ClusterWriter::new();
        }
        Ok(())
    }

    fn finish_cluster(&mut self) -> Result<(), ModelError> {
        let Summary { words, extent, textures } = &mut self.so_far;
        let cluster = self.cluster.finish(&mut self.room[*words..])?;
        *words += cluster.words;
        (*extent, *textures) = (extent.union(cluster.extent), cluster.textures.max(*textures));
        Ok(())
    }
}
