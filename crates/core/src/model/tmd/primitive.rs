//! The primitives of a TMD.

use crate::color::Rgb;
use crate::model::bytes::Reader;
use crate::model::{ModelError, Place, Shape};

const FLAG_UNLIT: u8 = 1;
const FLAG_DOUBLE_SIDED: u8 = 2;
const FLAG_GRADATION: u8 = 4;

const MODE_UNLIT: u8 = 1;
const MODE_BLENDED: u8 = 2;
const MODE_TEXTURED: u8 = 4;
const MODE_QUAD: u8 = 8;
const MODE_GOURAUD: u8 = 16;

/// One entry of an object's primitive list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Primitive {
    /// A triangle, a quad, a line or a sprite.
    Polygon(Polygon),
    /// A kind that the format does not define, or a sprite with no texels.
    Other {
        /// Its mode byte.
        mode: u8,
    },
}

/// A triangle, quad, line or sprite as the file has it. Each array has an entry for each corner, even
/// where the file stores one for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Polygon {
    /// How many corners are in use.
    pub shape: Shape,
    /// Indices into the object's vertices.
    pub vertices: [u16; 4],
    /// Indices into the object's normals, if it is lit.
    pub normals: Option<[u16; 4]>,
    /// Its colours. Lit textured polygons store none, and have [`Rgb::NEUTRAL`].
    pub colors: [Rgb; 4],
    /// Where it reads VRAM, if it is textured.
    pub mapping: Option<Mapping>,
    /// Whether the file marks it as Gouraud-shaded.
    pub gouraud: bool,
    /// Whether it is lit and has a colour for each corner.
    pub gradation: bool,
    /// Whether its back shows too.
    pub double_sided: bool,
    /// Whether it is semi-transparent.
    pub blended: bool,
}

/// The texels that a polygon reads, at the place that its author gave them in VRAM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mapping {
    /// Each corner's texel within the page.
    pub uv: [[u8; 2]; 4],
    /// The CLUT id (CBA).
    pub clut: u16,
    /// The page (TSB): x / 64 in bits 0–3, y / 256 in bit 4, blend in 5–6 and depth in 7–8.
    pub page: u16,
}

impl Primitive {
    pub(super) fn read(reader: &mut Reader, place: Place) -> Result<Self, ModelError> {
        let cut_short = ModelError::Truncated(place);
        let [_, words, flag, mode] = reader.array().ok_or(cut_short)?;
        let body = reader.take(usize::from(words) * 4).ok_or(cut_short)?;
        let shape = match (mode >> 5, mode & (MODE_QUAD | MODE_TEXTURED)) {
            (1, _) if mode & MODE_QUAD != 0 => Shape::Quad,
            (1, _) => Shape::Triangle,
            (2, 0) => Shape::Line,
            (3, _) if mode & MODE_TEXTURED != 0 => {
                return Self::read_sprite(Reader(body), mode).ok_or(ModelError::BadLength(place))
            }
            _ => return Ok(Self::Other { mode }),
        };
        let polygon = Polygon::read(Reader(body), shape, flag, mode);
        polygon.map(Self::Polygon).ok_or(ModelError::BadLength(place))
    }

    fn read_sprite(mut body: Reader, mode: u8) -> Option<Self> {
        let (vertex, page, [u, v], clut) = (body.u16()?, body.u16()?, body.array()?, body.u16()?);
        let (width, height) = match mode >> 3 & 3 {
            0 => (body.u16()?, body.u16()?),
            1 => (1, 1),
            2 => (8, 8),
            _ => (16, 16),
        };
        if width == 0 || height == 0 {
            return Some(Self::Other { mode });
        }
        let last = |first: u8, size: u16| first.saturating_add((size - 1).min(255) as u8);
        let uv = [[u, v], [last(u, width), last(v, height)], [0; 2], [0; 2]];
        Some(Self::Polygon(Polygon {
            shape: Shape::Sprite,
            vertices: [vertex; 4],
            normals: None,
            colors: [Rgb::NEUTRAL; 4],
            mapping: Some(Mapping { uv, clut: clut & 0x7FFF, page: page & 0x1FF }),
            gouraud: false,
            gradation: false,
            double_sided: false,
            blended: mode & MODE_BLENDED != 0,
        }))
    }
}

impl Polygon {
    fn read(mut body: Reader, shape: Shape, flag: u8, mode: u8) -> Option<Self> {
        let corners = shape.corners();
        let lit = shape != Shape::Line && flag & FLAG_UNLIT == 0 && mode & MODE_UNLIT == 0;
        let textured = mode & MODE_TEXTURED != 0;
        let gouraud = mode & MODE_GOURAUD != 0;
        let gradation = lit && !textured && flag & FLAG_GRADATION != 0;

        let mapping = if textured { Some(Mapping::read(&mut body, corners)?) } else { None };

        let mut colors = [Rgb::NEUTRAL; 4];
        let mut color = || body.array().map(|[r, g, b, _]| Rgb::new(r, g, b));
        if gradation || (gouraud && !lit) {
            for corner in &mut colors[..corners] {
                *corner = color()?;
            }
        } else if !(lit && textured) {
            colors = [color()?; 4];
        }

        let (mut vertices, mut normals) = ([0; 4], [0; 4]);
        for corner in 0..corners {
            let has_normal = lit && (gouraud || corner == 0);
            normals[corner] = if has_normal { body.u16()? } else { normals[0] };
            vertices[corner] = body.u16()?;
        }
        Some(Self {
            shape,
            vertices,
            normals: lit.then_some(normals),
            colors,
            mapping,
            gouraud,
            gradation,
            double_sided: flag & FLAG_DOUBLE_SIDED != 0,
            blended: mode & MODE_BLENDED != 0,
        })
    }
}

impl Mapping {
    fn read(body: &mut Reader, corners: usize) -> Option<Self> {
        let (mut uv, mut extras) = ([[0; 2]; 4], [0; 4]);
        for corner in 0..corners {
            (uv[corner], extras[corner]) = (body.array()?, body.u16()?);
        }
        Some(Self { uv, clut: extras[0] & 0x7FFF, page: extras[1] & 0x1FF })
    }
}
