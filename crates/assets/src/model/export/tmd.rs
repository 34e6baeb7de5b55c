//! Writes TMD files.

use std::collections::HashMap;

use crate::model::shape::Corner;
use crate::model::source::Surface;

/// The most vertices, or normals, that an object's 16-bit indices reach.
const MOST_INDICES: usize = 1 << 16;

/// Where a polygon's texture lies, in the GPU's own codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Page {
    pub page: u16,
    pub clut: u16,
}

/// A line, a clockwise triangle, or a quad in Z order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Primitive {
    pub corners: Vec<Corner>,
    pub surface: Surface<Page>,
}

/// A TMD of `objects`, in which equal vertices and normals are stored once per object.
pub(super) fn write_tmd(objects: &[Vec<Primitive>]) -> Result<Vec<u8>, String> {
    let mut head = vec![0x41, 0, objects.len() as u32];
    let mut body = Vec::new();
    for primitives in objects {
        let offset = |body: &Vec<u8>| (28 * objects.len() + body.len()) as u32;
        let (mut vertices, mut normals) = (Vectors::default(), Vectors::default());
        let primitives_at = offset(&body);
        for primitive in primitives {
            body.extend(encode(primitive, &mut vertices, &mut normals));
        }
        for vectors in [vertices, normals] {
            let count = vectors.indices.len();
            if count > MOST_INDICES {
                return Err(format!(
                    "a mesh has {count} vertices or normals, and a TMD object holds \
                     {MOST_INDICES}; simplify it"
                ));
            }
            head.extend([offset(&body), count as u32]);
            body.extend(vectors.bytes);
        }
        head.extend([primitives_at, primitives.len() as u32, 0]);
    }
    Ok(head.into_iter().flat_map(u32::to_le_bytes).chain(body).collect())
}

/// An object's table of vertices or of normals.
#[derive(Default)]
struct Vectors {
    indices: HashMap<[i16; 3], u16>,
    bytes: Vec<u8>,
}

impl Vectors {
    fn index(&mut self, vector: [i16; 3]) -> [u8; 2] {
        let next = self.indices.len() as u16;
        let index = self.indices.entry(vector).or_insert_with(|| {
            self.bytes.extend(vector.into_iter().chain([0]).flat_map(i16::to_le_bytes));
            next
        });
        index.to_le_bytes()
    }
}

/// The header and body of the smallest kind of primitive that holds `primitive`.
fn encode(primitive: &Primitive, vertices: &mut Vectors, normals: &mut Vectors) -> Vec<u8> {
    let Primitive { corners, surface } = primitive;
    let (count, line) = (corners.len(), corners.len() == 2);
    let lit = surface.lit && !line;
    let texture = surface.texture.filter(|_| !line);
    let textured = texture.is_some();
    let colored = !(lit && textured);
    let shaded = colored && corners.iter().any(|corner| corner.color != corners[0].color);
    let smooth = lit && corners.iter().any(|corner| corner.normal != corners[0].normal);
    let gouraud = if lit { smooth } else { shaded };

    let bits = |bits: &[bool]| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
    let flag = bits(&[!lit, surface.double_sided && !line, lit && shaded]);
    let mode = bits(&[!lit && !line, surface.blended, textured, count == 4, gouraud, !line, line]);

    let mut bytes = vec![0, 0, flag, mode];
    if let Some(Page { page, clut }) = texture {
        for (corner, extra) in corners.iter().zip([clut, page, 0, 0]) {
            bytes.extend(corner.uv.into_iter().chain(extra.to_le_bytes()));
        }
    }
    let colors = if shaded { count } else { usize::from(colored) };
    for (index, corner) in corners[..colors].iter().enumerate() {
        bytes.extend(corner.color);
        bytes.push(if index == 0 && !textured { mode } else { 0 });
    }
    for (index, corner) in corners.iter().enumerate() {
        if smooth || (lit && index == 0) {
            bytes.extend(normals.index(corner.normal));
        }
        bytes.extend(vertices.index(corner.position));
    }
    bytes.resize(bytes.len().next_multiple_of(4), 0);

    let packet_colors = if shaded || smooth { count } else { 1 };
    bytes[0] = (packet_colors + count * (1 + usize::from(textured))) as u8;
    bytes[1] = (bytes.len() / 4 - 1) as u8;
    bytes
}
