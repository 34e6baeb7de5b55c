//! Makes meshes in storage that the caller owns.

use super::cluster::ClusterPlan;
use super::layout::Extent;
use super::{Meshes, MAGIC};
use crate::model::{Face, ModelError};

/// The end of the last mesh, the two counts and the magic word.
const FOOTER_WORDS: usize = 4;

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
        FOOTER_WORDS
            .saturating_add(meshes.saturating_mul(10))
            .saturating_add(faces.saturating_mul(36))
    }

    /// Starts with no meshes.
    pub fn new(storage: &'a mut [u32]) -> Self {
        Self { storage, used: 0, count: 0, textures: 0 }
    }

    /// Adds a mesh and returns its index. The iterator is cloned, and must give the same faces
    /// each time. Neighbouring faces draw fastest when they come together.
    pub fn add(
        &mut self,
        faces: impl IntoIterator<Item = Face, IntoIter: Clone>,
    ) -> Result<usize, ModelError> {
        self.try_add(faces.into_iter().map(Ok))
    }

    pub(super) fn try_add(
        &mut self,
        mut faces: impl Iterator<Item = Result<Face, ModelError>> + Clone,
    ) -> Result<usize, ModelError> {
        let mut ahead = faces.clone();
        self.write_mesh(&mut ahead, &mut faces)
    }

    /// `ahead` and `behind` give the same faces. This is not generic, to keep executables small.
    fn write_mesh(
        &mut self,
        ahead: &mut dyn Iterator<Item = Result<Face, ModelError>>,
        behind: &mut dyn Iterator<Item = Result<Face, ModelError>>,
    ) -> Result<usize, ModelError> {
        let full = ModelError::StorageFull;
        let limit = self.storage.len().checked_sub(self.count + 1 + FOOTER_WORDS).ok_or(full)?;
        let room = self.storage.get_mut(self.used..limit).ok_or(full)?;
        let (extent, room) = room.split_first_mut().ok_or(full)?;
        let (mut size, mut radius, mut span, mut textures) = (0, 0, 0, self.textures);
        let mut is_plain = true;
        let mut next = ahead.next();
        while next.is_some() {
            let mut plan = ClusterPlan::new();
            while let Some(face) = &next {
                if !plan.measure(face.as_ref().map_err(|error| *error)?) {
                    break;
                }
                next = ahead.next();
            }
            let words = room.get_mut(size..size + plan.words()).ok_or(full)?;
            size += words.len();
            radius = plan.radius_from_origin().max(radius);
            span = plan.textured_span().max(span);
            textures = plan.texture_count().max(textures);
            is_plain &= plan.is_plain();
            plan.lay_out(words);
            for _ in 0..plan.faces {
                let Some(Ok(face)) = &mut behind.next() else { return Err(ModelError::NotMeshes) };
                plan.write_face(face, words).ok_or(ModelError::NotMeshes)?;
            }
            plan.finish(words);
        }
        *extent = Extent::new(radius, span, is_plain).0;
        self.storage[limit + FOOTER_WORDS] = self.used as u32;
        (self.used, self.count, self.textures) = (self.used + 1 + size, self.count + 1, textures);
        Ok(self.count - 1)
    }

    /// The meshes.
    pub fn finish(self) -> Result<Meshes<'a>, ModelError> {
        self.finish_and_split().map(|(meshes, _)| meshes)
    }

    /// The meshes, and the storage that they left over.
    pub fn finish_and_split(self) -> Result<(Meshes<'a>, &'a mut [u32]), ModelError> {
        let Self { storage, used, count, textures } = self;
        let offsets = storage.len() - count..;
        storage[offsets.clone()].reverse();
        storage.copy_within(offsets, used);
        let (words, rest) = storage
            .split_at_mut_checked(used + count + FOOTER_WORDS)
            .ok_or(ModelError::StorageFull)?;
        words[used + count..].copy_from_slice(&[used as u32, count as u32, textures, MAGIC]);
        Ok((Meshes::from_words(words)?, rest))
    }
}
