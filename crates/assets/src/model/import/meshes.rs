//! The steps that still and animated models share, from triangles to finished words.

use clutch_core::clut::PERMUTED_ROWS;
use clutch_core::model::MeshBuilder;
use glam::{DAffine3, DVec3};

use crate::model::compiled::{explain, Compiled, MOST_WORDS};
use crate::model::indexed::Level;
use crate::model::settings::Settings;
use crate::model::shape::{self, Shaping, TexelGrid};
use crate::model::sheets::{self, Sheet};
use crate::model::source::{transform, Bone, Mesh, Painted, Source, Wrap};
use crate::model::Texture;

/// Smaller textures are enlarged to about this many texels a side.
const SHARP_SIDE: u16 = 64;
/// Past so many textures, VRAM is worth more than sharpness.
const MOST_ENLARGED: usize = 32;

pub struct MeshMaker<'a> {
    pub settings: &'a Settings,
    images: &'a [Painted],
    wraps: Vec<[Wrap; 2]>,
    grids: Vec<TexelGrid>,
    /// What share of its triangles a mesh keeps at each level of detail, if there is a budget.
    shares: Vec<f64>,
}

impl<'a> MeshMaker<'a> {
    /// Gives `model` its textures.
    pub fn new(
        source: &Source,
        images: &'a [Painted],
        settings: &'a Settings,
        model: &mut Compiled,
    ) -> Result<Self, String> {
        let mut grids = Vec::new();
        let mut repeats = vec![[false; 2]; images.len()];
        for face in source.meshes.iter().flat_map(|mesh| &mesh.faces) {
            let Some(index) = face.surface.texture else { continue };
            for (axis, repeats) in repeats[index]
                .iter_mut()
                .enumerate()
                .filter(|&(axis, _)| images[index].wrap[axis] == Wrap::Repeat)
            {
                *repeats |= face.vertices.iter().any(|vertex| (vertex.uv[axis] - 0.5).abs() > 0.51);
            }
        }
        for (sheet, repeats) in
            sheets::convert(images, settings.wishes()?, &mut model.notes)?.iter().zip(repeats)
        {
            let mut texture =
                Texture::of_tim(&sheet.tim, settings.spare_rows.unwrap_or(PERMUTED_ROWS))
                    .ok_or("a texture is empty")?;
            let may_grow = settings.texture_size.is_none() && images.len() <= MOST_ENLARGED;
            let plain =
                TexelGrid { size: sheet.size, is_padded: [false; 2], blended: sheet.blended };
            grids.push(if may_grow { sharpen(&mut texture, sheet, repeats) } else { plain });
            model.textures.push(texture);
        }
        let total = source
            .nodes
            .iter()
            .filter_map(|node| node.mesh)
            .map(|mesh| source.meshes[mesh].faces.len())
            .sum();
        let wraps = images.iter().map(|image| image.wrap).collect();
        Ok(Self { settings, images, wraps, grids, shares: settings.triangle_shares(total)? })
    }

    /// The levels of detail of `mesh`, the finest first. It is in metres, with `units` to each, as are
    /// the `occupants` that may stand inside it. Given the units in a `metre`, it cuts large faces.
    pub fn levels(
        &self,
        mesh: &Mesh,
        units: f64,
        occupants: &[DVec3],
        metre: Option<f64>,
    ) -> Result<Vec<Level>, String> {
        let (mut faces, scale) = (mesh.faces.clone(), DAffine3::from_scale(DVec3::splat(units)));
        transform(&mut faces, scale);
        let bones: Vec<_> = mesh
            .bones
            .iter()
            .map(|bone| Bone { unbind: scale * bone.unbind * scale.inverse(), ..*bone })
            .collect();
        let occupants: Vec<_> = occupants.iter().map(|place| place * units).collect();
        self.settings.choose_sides(&mut faces, self.images, &occupants, METRE);
        let mut versions = Vec::new();
        for share in &self.shares {
            let (simpler, error) =
                shape::simplify(&faces, ((share * faces.len() as f64) as usize).max(4));
            versions.push((simpler, if versions.is_empty() { 0.0 } else { error.max(1.0) }));
        }
        // Cutting would break a budget.
        let metre = metre.filter(|_| versions.is_empty());
        versions.extend(versions.is_empty().then_some((faces, 0.0)));
        let level = |(faces, error)| {
            let polygons = shape::polygons(faces, Shaping { wraps: &self.wraps, metre })?;
            Ok(Level { error, polygons: shape::round(&polygons, &bones, &self.grids) })
        };
        versions.into_iter().map(level).collect()
    }

    /// The words of a set of `meshes`, which end in the `shared` ones.
    pub fn words(&self, meshes: &[Vec<u32>], shared: &[u32]) -> Result<Vec<u32>, String> {
        let mut storage = vec![0; MOST_WORDS];
        let mut builder = MeshBuilder::new(&mut storage);
        let added = meshes
            .iter()
            .try_for_each(|words| builder.add_words(words, self.grids.len() as u32).map(drop));
        let finished = added.and_then(|()| builder.finish_sharing(shared));
        Ok(finished.map_err(|error| explain(error).to_string())?.0.words().to_vec())
    }
}

/// The units in what a game takes as a metre. Sizes for sorting go by this and not by the file's own
/// metres, since `scale` is how a file that was modelled at some other size is put right.
pub const METRE: f64 = 256.0;

/// Makes every texel of a small texture as wide as the rest.
///
/// The GPU rounds to the nearest texel, so those at a face's edges show only half. A small texture is
/// enlarged until that half is too thin to see, and gets one more column and row for far edges to end
/// on. Those start the next tile if it `repeats`.
fn sharpen(texture: &mut Texture, sheet: &Sheet, repeats: [bool; 2]) -> TexelGrid {
    let is_padded = sheet.size.map(|size| size <= SHARP_SIDE);
    let factors = sheet.size.map(|size| (SHARP_SIDE / size.next_power_of_two()).max(1));
    let size = [0, 1].map(|axis| sheet.size[axis] * factors[axis]);
    texture.resample(
        [0, 1].map(|axis| size[axis] + u16::from(is_padded[axis])),
        |axis, at| match at < size[axis] {
            true => at / factors[axis],
            false if repeats[axis] => 0,
            false => sheet.size[axis] - 1,
        },
    );
    TexelGrid { size, is_padded, blended: sheet.blended }
}
