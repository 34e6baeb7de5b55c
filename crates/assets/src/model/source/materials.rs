//! The images that a model's faces show.

use std::rc::Rc;

use glam::DVec4;

use super::face::Face;
use crate::color::{to_linear, to_srgb};
use crate::Image;

/// What a material does with alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    Ignore,
    CutBelow(f64),
    Blend,
}

impl Alpha {
    /// The 8-bit alpha that stands for `alpha`, which is 0 to 1.
    pub fn resolve(self, alpha: f64) -> u8 {
        match self {
            Self::CutBelow(cutoff) if alpha < cutoff => 0,
            Self::Ignore | Self::CutBelow(_) => 255,
            Self::Blend => (alpha * 255.0).round() as u8,
        }
    }
}

/// What lies beyond an image's edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

impl Wrap {
    /// Where `value` lies within the image, from 0 to 1, given the number of its tile.
    pub fn within(self, value: f64, tile: f64) -> f64 {
        let within = match self {
            Self::Clamp => value,
            Self::Mirror if tile % 2.0 != 0.0 => 1.0 - (value - tile),
            _ => value - tile,
        };
        within.clamp(0.0, 1.0)
    }
}

/// An image that is yet to be decoded.
#[derive(Clone)]
pub struct ImageFile {
    /// What messages call it. No other image of the model has the same.
    pub name: String,
    pub bytes: Rc<[u8]>,
    pub extension: String,
}

impl PartialEq for ImageFile {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// An image as one material shows it. Lit textured polygons have no colour of their own, so the
/// material's goes into the texels.
#[derive(Clone, PartialEq)]
pub struct Material {
    pub image: ImageFile,
    /// Linear red, green and blue, and alpha.
    pub color: DVec4,
    pub alpha: Alpha,
    pub wrap: [Wrap; 2],
}

/// The textured materials that the meshes have asked for so far.
#[derive(Default)]
pub struct Materials(Vec<Material>);

/// A material's image, times its colour.
pub struct Painted {
    pub name: String,
    /// It is at most [`Self::MOST_SIDE`] on a side.
    pub image: Image,
    /// The size that its file has.
    pub file_size: (usize, usize),
    pub wrap: [Wrap; 2],
    /// Whether nothing shows through it.
    pub is_opaque: bool,
}

impl Materials {
    /// The index that `material` will have in [`Self::paint`]'s list.
    pub fn add(&mut self, material: Material) -> Result<usize, String> {
        let index = self.0.iter().position(|known| *known == material).unwrap_or_else(|| {
            self.0.push(material);
            self.0.len() - 1
        });
        if index >= 256 {
            return Err("it has more than 256 textures, which do not fit VRAM; merge some".into());
        }
        Ok(index)
    }

    pub fn paint(&self) -> Result<Vec<Painted>, String> {
        self.0.iter().map(Material::paint).collect()
    }
}

impl Material {
    /// If its colour changes nothing, an indexed image keeps its palette.
    fn paint(&self) -> Result<Painted, String> {
        let ImageFile { name, bytes, extension } = &self.image;
        let image =
            Image::decode_unturned(bytes, extension).map_err(|error| format!("{name}: {error}"))?;
        if image.frames.is_empty() || image.width() * image.height() == 0 {
            return Err(format!("{name} is a palette, not a picture"));
        }
        let file_size = (image.width(), image.height());
        let levels = [0, 1, 2, 3].map(|channel| -> [u8; 256] {
            std::array::from_fn(|level| match channel {
                3 => self.alpha.resolve(level as f64 / 255.0 * self.color.w),
                _ => to_srgb(to_linear(level as u8) * self.color[channel]),
            })
        });
        let paint = |pixel: &[u8; 4]| std::array::from_fn(|at| levels[at][usize::from(pixel[at])]);
        let before = image.rgba();
        let after: Vec<[u8; 4]> = before.iter().map(paint).collect();
        let is_opaque = after.iter().all(|pixel| pixel[3] == 255);
        let image = if after == *before {
            image
        } else {
            Image::from_rgba(image.width(), image.height(), after)
        };
        let image = image.shrunk(Painted::MOST_SIDE);
        Ok(Painted { name: name.clone(), image, file_size, wrap: self.wrap, is_opaque })
    }
}

impl Face {
    /// Whether nothing shows through it. Its texture is one of `images`.
    pub fn is_opaque(&self, images: &[Painted]) -> bool {
        !self.surface.blended && self.surface.texture.is_none_or(|index| images[index].is_opaque)
    }
}

impl Painted {
    /// Enough to tell any sheet's swatches apart, and little enough to hold many.
    const MOST_SIDE: usize = 1024;

    /// Its image with no side over `side`.
    pub fn shrunk(&self, side: usize) -> Image {
        self.image.clone().shrunk(side)
    }
}
