//! Makes meshes of a TMD, and finds which texture each face reads.

use super::{MeshBuilder, Meshes};
use crate::art::Depth;
use crate::blend::Blend;
use crate::color::Rgb;
use crate::model::tmd::{Mapping, Object, Polygon, Primitive};
use crate::model::{Corner, Face, FaceTexture, ModelError, Place, Tmd};
use crate::rect::Rect;
use crate::tim::Tim;

/// Where a TMD expects one of its textures, which is where the TIM says that it goes. The texture
/// may really be loaded anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureSource {
    /// The cells of its texels.
    pub pixels: Rect,
    /// The cells of its palettes.
    pub clut: Rect,
    /// The bits in a texel.
    pub depth: Depth,
    /// How many rows beneath `clut` the TMD may name too. They stand for the variants of the last
    /// palette, so the texture needs as many spare rows.
    pub spare_rows: u16,
}

/// What to do with a face whose texture or CLUT is not among the sources.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissingTextures {
    /// Fail, and name the primitive.
    Refuse,
    /// Make it plain white, so that it takes the tint.
    White,
}

impl TextureSource {
    /// The place that `tim` asks for, with no spare rows, unless it is 24-bit and so no texture.
    pub fn of(tim: &Tim) -> Option<Self> {
        let (pixels, clut) = (tim.pixels.rect, tim.clut.rect);
        Some(Self { pixels, clut, depth: tim.mode.depth()?, spare_rows: 0 })
    }

    /// The mapping's texels from this texture's top left, if their middle lies within it.
    fn texels(&self, mapping: &Mapping, corners: usize) -> Option<[[u8; 2]; 4]> {
        // The GPU takes depth 3 as 16-bit too.
        if (mapping.page >> 7 & 3).min(2) != self.depth as u16 {
            return None;
        }
        let (page, Rect { x, y, width, height }) = (i32::from(mapping.page), self.pixels);
        let per_cell = i32::from(self.depth.texels_per_cell());
        let shift = [((page & 15) * 64 - i32::from(x)) * per_cell, (page & 16) * 16 - i32::from(y)];
        let size = [i32::from(width) * per_cell, i32::from(height)].map(|size| size.min(256));
        let moved = |corner: usize, axis: usize| i32::from(mapping.uv[corner][axis]) + shift[axis];
        let mut uv = [[0; 2]; 4];
        for axis in 0..2 {
            let sum: i32 = (0..corners).map(|corner| moved(corner, axis)).sum();
            if !(0..size[axis] * corners as i32).contains(&sum) {
                return None;
            }
            // Exporters often overshoot by a texel, which would now show some other art.
            for (corner, uv) in uv[..corners].iter_mut().enumerate() {
                uv[axis] = moved(corner, axis).clamp(0, size[axis] - 1) as u8;
            }
        }
        Some(uv)
    }

    /// Which of its palettes has the CLUT id `id`, and which variant of that.
    fn palette(&self, id: u16, depth: Depth) -> Option<(u8, u8)> {
        if depth != self.depth {
            return None;
        }
        let entries = depth.entries();
        if entries == 0 {
            return Some((0, 0));
        }
        let column = ((id & 63) << 4).checked_sub(self.clut.x & !15)?;
        let row = (id >> 6).checked_sub(self.clut.y)?;
        let own_row = row.min(self.clut.height.checked_sub(1)?);
        if column >= self.clut.width || row - own_row > self.spare_rows {
            return None;
        }
        let per_row = u32::from(self.clut.width.div_ceil(entries));
        let palette = u32::from(own_row) * per_row + u32::from(column / entries);
        Some((palette.try_into().ok()?, (row - own_row).try_into().ok()?))
    }
}

/// Where sources overlap, one with the right CLUT wins, and then the last, as in VRAM.
fn find_texture(
    sources: &[TextureSource],
    mapping: &Mapping,
    corners: usize,
    place: Place,
) -> Result<(FaceTexture, [[u8; 2]; 4]), ModelError> {
    let numbered = || (0..=u8::MAX).zip(sources);
    let (texture, source, uv) = numbered()
        .filter_map(|(index, source)| Some((index, source, source.texels(mapping, corners)?)))
        .max_by_key(|(_, source, _)| source.palette(mapping.clut, source.depth).is_some())
        .ok_or(ModelError::MissingTexture(place))?;
    let (clut, (palette, row)) = numbered()
        .filter_map(|(index, other)| Some((index, other.palette(mapping.clut, source.depth)?)))
        .max_by_key(|&(index, (_, row))| (u8::MAX - row, index == texture))
        .ok_or(ModelError::MissingClut(place))?;
    Ok((FaceTexture { texture, clut, palette, row }, uv))
}

fn untextured_face(object: &Object, polygon: &Polygon) -> Face {
    let mut corners = [Corner::default(); 4];
    for (index, corner) in corners[..polygon.shape.corners()].iter_mut().enumerate() {
        let normal = polygon.normals.and_then(|normals| object.normal(normals[index]));
        corner.position = object.vertex(polygon.vertices[index]).unwrap_or_default();
        corner.normal = normal.unwrap_or_default();
        corner.color = polygon.colors[index];
    }
    let mode = polygon.mapping.map_or(0, |mapping| mapping.page >> 5);
    Face {
        shape: polygon.shape,
        corners,
        texture: None,
        blend: polygon.blended.then(|| Blend::from_code(mode)),
        lit: polygon.normals.is_some(),
        double_sided: polygon.double_sided,
    }
}

impl MeshBuilder<'_> {
    /// Adds a mesh for each object of `tmd`. Texture `n` of the model is then the one that
    /// `sources[n]` describes; sources past the 256th are not looked at.
    pub fn add_tmd(
        &mut self,
        tmd: &Tmd,
        sources: &[TextureSource],
        missing: MissingTextures,
    ) -> Result<(), ModelError> {
        for object in tmd.objects() {
            self.add_with(&mut |mesh| {
                for (place, primitive) in object.walk() {
                    let polygon = match primitive? {
                        Primitive::Polygon(polygon) => polygon,
                        Primitive::Other { mode } => {
                            return Err(ModelError::Unsupported(place, mode))
                        }
                    };
                    let mut face = untextured_face(&object, &polygon);
                    let corners = face.shape.corners();
                    match polygon
                        .mapping
                        .map(|mapping| find_texture(sources, &mapping, corners, place))
                    {
                        None => {}
                        Some(Ok((texture, uv))) => {
                            face.corners
                                .iter_mut()
                                .zip(&uv)
                                .for_each(|(corner, uv)| corner.uv = *uv);
                            face.texture = Some(texture);
                        }
                        Some(Err(_)) if missing == MissingTextures::White => {
                            face = face.colored(Rgb::WHITE)
                        }
                        Some(Err(error)) => return Err(error),
                    }
                    mesh.push(&face)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

impl<'a> Meshes<'a> {
    /// Checks a TMD file and makes a mesh of each object, in `storage`. Every texture that it reads
    /// must be among `sources`. The file is not needed afterwards.
    pub fn from_tmd(
        file: &[u8],
        sources: &[TextureSource],
        storage: &'a mut [u32],
    ) -> Result<Self, ModelError> {
        let mut builder = MeshBuilder::new(storage);
        builder.add_tmd(&Tmd::parse(file)?, sources, MissingTextures::Refuse)?;
        builder.finish()
    }
}
