//! Turning a level's filled VRAM and RAM into the handles that a game uses.

use core::cell::Cell;
use core::ops::Range;

use clutch_core::model::{Meshes, ObjectList};

use crate::art::{Cluts, Mosaic, Textures};
use crate::model::Model;
use crate::Texture;

/// What generated code makes a `Level` of. It names blocks by number, and RAM by word.
///
/// The file matched the checksum of that very code, so every part is what it is taken for.
pub struct Parts<'places, 'ram> {
    pub(super) places: &'places [Cell<Texture>],
    pub(super) ram: &'ram [u32],
}

#[doc(hidden)]
impl<'ram> Parts<'_, 'ram> {
    #[inline(never)]
    pub fn cluts(&self, palettes: Option<usize>) -> Cluts {
        palettes.map_or(Cluts::NONE, |block| self.take(block).cluts)
    }

    #[inline(never)]
    pub fn texture(&self, texels: usize, palettes: Option<usize>) -> Texture {
        let mut texture = self.take(texels);
        texture.cluts = self.cluts(palettes);
        texture
    }

    pub fn textures<const N: usize>(
        &self,
        texels: &[usize],
        palettes: Option<usize>,
    ) -> Textures<N> {
        let mut textures = Textures::<N>::EMPTY;
        self.fill(&mut textures.0, texels, palettes);
        textures
    }

    #[inline(never)]
    pub fn mosaic(&self, size: (u16, u16), texels: &[usize], palettes: Option<usize>) -> Mosaic {
        Mosaic::of(size, self.textures(texels, palettes))
    }

    /// Data that stays in RAM.
    #[inline(never)]
    pub fn words(&self, range: Range<usize>) -> &'ram [u32] {
        &self.ram[range]
    }

    pub fn bytes(&self, words: Range<usize>) -> &'ram [u8] {
        bytemuck::must_cast_slice(self.words(words))
    }

    pub fn model<const N: usize>(
        &self,
        words: Range<usize>,
        objects: ObjectList<'ram>,
        textures: [Texture; N],
    ) -> Model<'ram, [Texture; N]> {
        let model = Model::new(Meshes::embedded(self.words(words)), textures);
        model.unwrap_or_else(|error| panic!("{}", error.message())).with_objects(objects)
    }

    #[inline(never)]
    fn fill(&self, textures: &mut [Texture], texels: &[usize], palettes: Option<usize>) {
        let cluts = self.cluts(palettes);
        for (texture, &block) in textures.iter_mut().zip(texels) {
            *texture = self.take(block);
            texture.cluts = cluts.share();
        }
    }

    /// A block may be taken again by a model that shares it, since a level is freed all at once.
    fn take(&self, block: usize) -> Texture {
        let texture = self.places[block].replace(Texture::EMPTY);
        self.places[block].set(texture.share());
        texture
    }
}
