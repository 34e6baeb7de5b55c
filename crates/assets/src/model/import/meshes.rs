//! The steps that still and animated models share, from triangles to finished words.

use std::rc::Rc;

use clutch_core::clut::PERMUTED_ROWS;
use clutch_core::model::MeshBuilder;
use glam::{DAffine3, DVec3};

use crate::model::compiled::{explain, Compiled, MOST_WORDS};
use crate::model::indexed::{sorting, Level};
use crate::model::settings::Settings;
use crate::model::shape::{self, seams, Cells, Hosts, TexelGrid};
use crate::model::sheets::{self, Sheet};
use crate::model::source::{transform, Bone, Face, Mesh, Painted, Source, Wrap};
use crate::model::Texture;

/// Smaller textures are enlarged to about this many texels a side.
const SHARP_SIDE: u16 = 64;
/// Past so many textures, VRAM is worth more than sharpness.
const MOST_ENLARGED: usize = 32;

/// A mesh whose faces have been fitted to the console.
#[derive(Clone)]
pub struct Shaped {
    /// Its levels of detail, the finest first.
    pub levels: Vec<Level>,
    /// If it stands still, its shape before any cutting, in the source's axes.
    pub surfaces: Vec<[DVec3; 3]>,
    /// What the finest level was rounded from, and what may hide parts of that. There are none if a
    /// budget forbids more cuts.
    exact: Option<(Vec<Face>, Rc<Hosts>)>,
    bones: Vec<Bone>,
    pub is_still: bool,
    /// Whether any face has been cut for sorting wrongly.
    is_refined: bool,
}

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

    /// `mesh` is in metres, with `units` to each, as are the `occupants` that may stand inside it. One
    /// that stands still has `cells`.
    pub fn shape(
        &self,
        mesh: &Mesh,
        units: f64,
        occupants: &[DVec3],
        cells: Option<Cells>,
    ) -> Result<Shaped, String> {
        let (mut faces, scale) = (mesh.faces.clone(), DAffine3::from_scale(DVec3::splat(units)));
        transform(&mut faces, scale);
        let bones: Vec<_> = mesh
            .bones
            .iter()
            .map(|bone| Bone { unbind: scale * bone.unbind * scale.inverse(), ..*bone })
            .collect();
        let occupants: Vec<_> = occupants.iter().map(|place| place * units).collect();
        self.settings.choose_sides(&mut faces, self.images, &occupants);
        let is_still = cells.is_some();
        let surfaces = |faces: &[Face]| if is_still { shape::outlines(faces) } else { Vec::new() };
        let mut shaped = Shaped {
            levels: Vec::new(),
            surfaces: Vec::new(),
            exact: None,
            bones,
            is_still,
            is_refined: false,
        };
        if self.shares.is_empty() {
            let mut faces = shape::join(faces);
            seams::close(&mut faces);
            let hosts = Hosts::new(&faces, |face| face.is_opaque(self.images));
            let faces = hosts.trim(faces)?;
            shaped.surfaces = surfaces(&faces);
            let faces = shape::cut(faces, &self.wraps, cells)?;
            shaped.levels = vec![self.level(&shaped, &faces, 0.0)];
            shaped.exact = Some((faces, hosts.into()));
            return Ok(shaped);
        }
        // Trimming and cutting would break a budget.
        for share in &self.shares {
            let budget = ((share * faces.len() as f64) as usize).max(4);
            let (simpler, mut error) = shape::simplify(&faces, budget);
            error = error.max(1.0);
            if shaped.levels.is_empty() {
                (shaped.surfaces, error) = (surfaces(&simpler), 0.0);
            }
            let simpler = shape::cut(shape::join(simpler), &self.wraps, None)?;
            shaped.levels.push(self.level(&shaped, &simpler, error));
        }
        Ok(shaped)
    }

    fn level(&self, mesh: &Shaped, faces: &[Face], error: f64) -> Level {
        let mut polygons = shape::round(faces, &mesh.bones, &self.grids);
        if mesh.is_still {
            sorting::prefer_actors(&mut polygons);
        }
        Level { error, polygons }
    }

    /// Halves each face of `mesh` whose polygons have at least `least` of `blame` between them. Returns
    /// whether there was any.
    pub fn halve(&self, mesh: &mut Shaped, blame: &[f64], least: f64) -> Result<bool, String> {
        let Some((mut faces, hosts)) = mesh.exact.take() else { return Ok(false) };
        let mut totals = vec![0.0; faces.len()];
        for (polygon, blame) in mesh.levels[0].polygons.iter().zip(blame) {
            let [first, second] = polygon.faces;
            totals[first] += blame;
            totals[second] += if second == first { 0.0 } else { *blame };
        }
        let is_chosen: Vec<_> = totals.iter().map(|&total| total >= least).collect();
        let is_any = is_chosen.contains(&true);
        if is_any {
            // Cutting away what is covered adds fewer faces than halving, so it has the first turn.
            let area =
                |faces: &[Face]| faces.iter().map(|it| it.area_vector().length()).sum::<f64>();
            let trimmed = match std::mem::replace(&mut mesh.is_refined, true) {
                false => Some(
                    hosts.trim_pieces(faces.iter().map(|face| (face.clone(), true)).collect())?,
                ),
                true => None,
            };
            let differs =
                |new: &Vec<Face>| new.len() != faces.len() || area(new) < 0.999 * area(&faces);
            faces = match trimmed.filter(differs) {
                Some(trimmed) => trimmed,
                None => hosts.trim_pieces(shape::halve(&faces, &is_chosen)?)?,
            };
        }
        // Rounding afresh also undoes the last choice of sort points.
        mesh.levels[0] = self.level(mesh, &faces, 0.0);
        mesh.exact = Some((faces, hosts));
        Ok(is_any)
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
