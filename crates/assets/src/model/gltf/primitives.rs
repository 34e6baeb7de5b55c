//! Rounds faces to the console's numbers, and joins them into quads.

use glam::{DVec2, DVec3};

use super::mesh::Face;
use super::quads;
use super::rig::TO_CONSOLE;
use super::texture::Texture;
use crate::color::to_srgb;
use crate::model::write_tmd::{Corner, Primitive, Surface};

/// Texture coordinates are kept to this fraction of a texel until their polygon is known.
const SUBTEXELS: u16 = 16;

/// A corner without its texel, and its exact place in the texture.
type Point = (Corner, [u16; 2]);

/// The primitives for `faces`, with `units` to a metre. Triangles that round to nothing are left
/// out.
pub(super) fn round(faces: &[Face], units: f64, textures: &[Texture]) -> Vec<Primitive> {
    let position = |(corner, _): &Point| DVec3::from(corner.position.map(f64::from));
    let has_area = |points: &[Point]| match points {
        [a, b, c] => (position(b) - position(a)).cross(position(c) - position(a)) != DVec3::ZERO,
        _ => true,
    };
    let polygons: Vec<_> = (faces.iter())
        .map(|face| (face.surface, points(face, units, textures)))
        .filter(|(_, points)| has_area(points))
        .collect();
    let finish = |(surface, points): (Surface<usize>, Vec<Point>)| {
        let texture = surface.texture.map(|index| &textures[index]);
        let mut corners: Vec<_> = points.iter().map(|(corner, _)| *corner).collect();
        if let Some(texture) = texture {
            for axis in 0..2 {
                let exact: Vec<_> = points.iter().map(|(_, uv)| uv[axis]).collect();
                for (corner, texel) in corners.iter_mut().zip(texels(&exact, texture.size[axis])) {
                    corner.uv[axis] = texture.origin[axis] + texel;
                }
            }
        }
        let surface = Surface {
            lit: surface.lit,
            double_sided: surface.double_sided,
            blended: texture.map_or(surface.blended, |texture| texture.blended),
            texture: texture.map(|texture| texture.page),
        };
        Primitive { corners, surface }
    };
    quads::join(&polygons, position).into_iter().map(finish).collect()
}

fn points(face: &Face, units: f64, textures: &[Texture]) -> Vec<Point> {
    let flat = match &face.vertices[..] {
        [a, b, c] => (b.position - a.position).cross(c.position - a.position).normalize_or_zero(),
        _ => DVec3::ZERO,
    };
    let size = face.surface.texture.map_or([0; 2], |index| textures[index].size);
    let subtexels = DVec2::from(size.map(|size| f64::from(size * SUBTEXELS)));
    let whole = |vector: DVec3| (vector * TO_CONSOLE).round().to_array().map(|value| value as i16);
    // glTF's front faces run anticlockwise, and the console's clockwise.
    let points = face.vertices.iter().rev().map(|vertex| {
        let mut color = vertex.color.truncate().to_array().map(to_srgb);
        if face.surface.texture.is_some() {
            color = color.map(|level| level.div_ceil(2));
        }
        let length = if face.surface.lit { 4096.0 } else { 0.0 };
        let normal = whole(vertex.normal.normalize_or(flat) * length);
        let corner = Corner { position: whole(vertex.position * units), normal, color, uv: [0; 2] };
        (corner, (vertex.uv * subtexels).round().to_array().map(|value| value as u16))
    });
    points.collect()
}

/// The texel of each corner along one axis of a texture of `size` texels.
///
/// glTF names the far edge of the last texel, and the GPU the texel itself. Stopping one short
/// keeps a neighbour on the sheet from showing along the seam.
fn texels(exact: &[u16], size: u16) -> Vec<u8> {
    let nearest = |value: &u16| (value + SUBTEXELS / 2) / SUBTEXELS;
    let (low, high) = (exact.iter().map(nearest).min(), exact.iter().map(nearest).max());
    let texel = |value: &u16| match high {
        Some(high) if low != Some(high) => nearest(value).min(high - 1),
        // A face that takes one colour from a sheet of swatches.
        _ => exact.iter().sum::<u16>() / exact.len() as u16 / SUBTEXELS,
    };
    exact.iter().map(|value| texel(value).min(size - 1) as u8).collect()
}
