//! Reduces a glTF material to what the console can draw: a colour and one texture.

use glam::{DAffine2, DVec2, DVec3, DVec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, WrappingMode};
use gltf::json::{self, Index};

use super::document::{known, Document};
use crate::model::source::{Alpha, Wrap};

/// How a mesh's coordinates reach an image.
pub(super) struct Mapping {
    pub image: Index<json::Image>,
    /// The `n` of `TEXCOORD_n`.
    pub set: u32,
    pub transform: DAffine2,
    pub wrap: [Wrap; 2],
}

pub(super) struct Material {
    /// Linear red, green and blue, and alpha.
    pub color: DVec4,
    pub alpha: Alpha,
    pub lit: bool,
    pub double_sided: bool,
    pub mapping: Option<Mapping>,
}

impl Material {
    pub fn read(document: &Document, index: Option<Index<json::Material>>) -> Result<Self, String> {
        let default = json::Material::default();
        let material = index.map_or(Ok(&default), |index| document.get(index))?;
        let extensions = material.extensions.as_ref();
        let metal = &material.pbr_metallic_roughness;
        let (color, mut texture) =
            match extensions.and_then(|all| all.pbr_specular_glossiness.as_ref()) {
                Some(gloss) => (gloss.diffuse_factor.0, &gloss.diffuse_texture),
                None => (metal.base_color_factor.0, &metal.base_color_texture),
            };
        let mut color = DVec4::from(color.map(f64::from));
        let mut lit = extensions.is_none_or(|all| all.unlit.is_none());
        // Black that glows is how Blender's emission shader is exported.
        let glow = DVec3::from(material.emissive_factor.0.map(f64::from));
        if color.truncate() == DVec3::ZERO && glow != DVec3::ZERO {
            (color, texture, lit) = (glow.extend(color.w), &material.emissive_texture, false);
        }
        let alpha = match known(&material.alpha_mode, "alpha mode")? {
            AlphaMode::Opaque => Alpha::Ignore,
            AlphaMode::Mask => Alpha::CutBelow(material.alpha_cutoff.unwrap_or_default().0.into()),
            AlphaMode::Blend => Alpha::Blend,
        };
        let mapping = texture.as_ref().map(|info| Mapping::read(document, info)).transpose()?;
        Ok(Self { color, alpha, lit, double_sided: material.double_sided, mapping })
    }
}

impl Mapping {
    fn read(document: &Document, info: &Info) -> Result<Self, String> {
        let texture = document.get(info.index)?;
        let wrap = match texture.sampler.map(|index| document.get(index)).transpose()? {
            Some(sampler) => {
                [known(&sampler.wrap_s, "wrap mode")?, known(&sampler.wrap_t, "wrap mode")?]
            }
            None => [WrappingMode::Repeat; 2],
        };
        let moved = info.extensions.as_ref().and_then(|all| all.texture_transform.as_ref());
        let vector = |pair: [f32; 2]| DVec2::from(pair.map(f64::from));
        let transform = moved.map_or(DAffine2::IDENTITY, |moved| {
            // V points down, so the extension's anticlockwise turn is a negative angle.
            let angle = -f64::from(moved.rotation.0);
            DAffine2::from_scale_angle_translation(
                vector(moved.scale.0),
                angle,
                vector(moved.offset.0),
            )
        });
        let set = moved.and_then(|moved| moved.tex_coord).unwrap_or(info.tex_coord);
        let wrap = wrap.map(|mode| match mode {
            WrappingMode::Repeat => Wrap::Repeat,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::ClampToEdge => Wrap::Clamp,
        });
        Ok(Self { image: texture.source, set, transform, wrap })
    }
}
