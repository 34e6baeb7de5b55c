//! Meshes together with their textures.

use clutch_core::art::Art;
use clutch_core::model::mesh::Geometry;
use clutch_core::model::{FaceColors, Meshes, ModelError, ObjectList};

use super::sharing;
use crate::{Asset, Error, Gpu, Release, Texture, Vram};

/// A model as it is stored in an executable. Loading it puts its textures in VRAM, but for those that
/// another model of its manifest has put there already.
///
/// ```no_run
/// use clutch::model::{ModelArt, Style, Transform, Vec3, View};
/// use clutch::{Console, Error};
///
/// fn show_once(console: &mut Console, art: &ModelArt<1>) -> Result<(), Error> {
///     let ship = console.load(art)?;
///     let place = Transform::at(Vec3::new(0, 0, 1000));
///     console.frame().scene(&View::DEFAULT).draw_all(&ship, &place, &Style::DEFAULT);
///     console.finish();
///     console.free(ship);
///     Ok(())
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ModelArt<'a, const TEXTURES: usize> {
    /// Its meshes.
    pub meshes: Meshes<'a>,
    /// Which mesh each part of its animations shows.
    pub objects: ObjectList<'a>,
    /// The textures that the meshes refer to by index.
    pub textures: [Art<'a>; TEXTURES],
}

impl<'a, const TEXTURES: usize> Asset for ModelArt<'a, TEXTURES> {
    type Loaded = Model<'a, [Texture; TEXTURES]>;

    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<Self::Loaded, Error> {
        check_textures(self.meshes, TEXTURES)?;
        let loaded = self.textures.each_ref().map(|art| sharing::load(art, self.meshes, gpu, vram));
        if let Some(&error) = loaded.iter().find_map(|texture| texture.as_ref().err()) {
            loaded
                .into_iter()
                .flatten()
                .for_each(|texture| sharing::release(texture, self.meshes, vram));
            return Err(error);
        }
        let textures = loaded.map(|texture| texture.unwrap_or_else(|_| unreachable!()));
        Ok(Model { meshes: self.meshes, objects: self.objects, textures, colors: None })
    }
}

fn check_textures(meshes: Meshes, given: usize) -> Result<(), ModelError> {
    match meshes.texture_count() {
        needed if needed > given => Err(ModelError::TooFewTextures(needed as u16)),
        _ => Ok(()),
    }
}

/// Meshes and their textures, ready to draw. `T` is an array of textures, or a borrowed slice.
///
/// ```no_run
/// use clutch::model::{Model, Scene, Style, Transform, Vec3};
///
/// /// Draws a row of the model's first mesh, a metre apart.
/// fn draw_fence(scene: &mut Scene, kit: &Model) {
///     let places = [0, 256, 512].map(|x| Transform::at(Vec3::new(x, 0, 0)));
///     scene.draw_many(kit.mesh(0), &places, &Style::DEFAULT);
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Model<'a, T = &'a [Texture]> {
    meshes: Meshes<'a>,
    objects: ObjectList<'a>,
    textures: T,
    colors: Option<&'a FaceColors>,
}

impl<'a, T: AsRef<[Texture]>> Model<'a, T> {
    /// Joins meshes to textures that are in VRAM already, wherever that is. Untextured meshes
    /// take `[]`.
    pub fn new(meshes: Meshes<'a>, textures: T) -> Result<Self, ModelError> {
        check_textures(meshes, textures.as_ref().len())?;
        Ok(Self { meshes, objects: ObjectList::InOrder, textures, colors: None })
    }

    /// The same with another object list.
    pub fn with_objects(self, objects: ObjectList<'a>) -> Self {
        Self { objects, ..self }
    }

    /// Other meshes with these textures, such as the frames of a baked action.
    pub fn with_meshes<'b>(&'b self, meshes: Meshes<'b>) -> Result<Model<'b>, ModelError> {
        Model::new(meshes, self.textures())
    }

    #[inline(always)]
    pub(super) fn borrowed(&self) -> Model<'_> {
        Model {
            meshes: self.meshes,
            objects: self.objects,
            textures: self.textures(),
            colors: self.colors,
        }
    }

    /// One of its meshes. Past the last, it is one with no faces.
    #[inline(always)]
    pub fn mesh(&self, index: usize) -> Mesh<'_> {
        Mesh {
            geometry: self.meshes.get(index).unwrap_or_default(),
            textures: self.textures(),
            colors: self.colors,
        }
    }

    /// All its meshes as one, if the build arranged them so.
    #[inline]
    pub(super) fn whole(&self) -> Option<Mesh<'_>> {
        Some(Mesh {
            geometry: self.meshes.whole()?,
            textures: self.textures(),
            colors: self.colors,
        })
    }

    /// The colours of its untextured faces, from which to make other looks for [`Self::with_colors`].
    /// A TMD, a baked model and meshes that are made in code have none.
    pub fn colors(&self) -> FaceColors {
        self.colors.cloned().unwrap_or_else(|| self.meshes.colors())
    }

    /// The same model in other colours. Nothing is copied, so it can be called for each instance.
    ///
    /// ```no_run
    /// # use clutch::{model::*, palette::Effect};
    /// # fn draw(scene: &mut Scene, truck: &Model, place: &Transform) {
    /// let blue = truck.colors().with(&[Effect::hue(200)]);
    /// scene.draw_all(&truck.with_colors(&blue), place, &Style::DEFAULT);
    /// # }
    /// ```
    #[inline]
    pub fn with_colors<'b>(&'b self, colors: &'b FaceColors) -> Model<'b> {
        Model { colors: Some(colors), ..self.borrowed() }
    }

    /// Its meshes, without the textures.
    #[inline]
    pub fn meshes(&self) -> Meshes<'a> {
        self.meshes
    }

    /// Its object list.
    #[inline]
    pub fn objects(&self) -> ObjectList<'a> {
        self.objects
    }

    /// Its textures, whose CLUTs can be permuted or given effects like any others.
    #[inline]
    pub fn textures(&self) -> &[Texture] {
        self.textures.as_ref()
    }
}

impl<const TEXTURES: usize> Release for Model<'_, [Texture; TEXTURES]> {
    fn release(self, vram: &mut Vram) {
        self.textures.into_iter().for_each(|texture| sharing::release(texture, self.meshes, vram));
    }
}

/// One piece of a [`Model`]. The default has no faces.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mesh<'a> {
    pub(super) geometry: Geometry<'a>,
    pub(super) textures: &'a [Texture],
    /// Those to use in place of its own.
    pub(super) colors: Option<&'a FaceColors>,
}
