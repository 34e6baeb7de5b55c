//! Rounds polygons to the console's numbers, as lines, triangles and quads.

use clutch_core::model::mesh::layout::SortPoint;
use glam::{DAffine3, DVec3};

use super::{convex, quads};
use crate::model::source::{Bone, Face, Surface, Vertex, TO_CONSOLE};

/// Texture coordinates are kept to this fraction of a texel until their polygon is known.
const SUBTEXELS: u16 = 16;

/// One corner of a polygon, or one end of a line, in the console's axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Corner {
    /// In the space of `joint`, if the mesh is a skin.
    pub position: [i16; 3],
    pub joint: u8,
    /// With 4096 as 1.0, and in the space of `normal_joint`. It is zero on an unlit face.
    pub normal: [i16; 3],
    pub normal_joint: u8,
    /// On a textured face, 128 leaves the texel as it is.
    pub color: [u8; 3],
    pub uv: [u8; 2],
}

/// A line, a clockwise triangle, or a quad in Z order.
#[derive(Clone, Debug)]
pub struct Polygon {
    pub corners: Vec<Corner>,
    pub surface: Surface,
    pub sort: SortPoint,
    /// Where its corners are before rounding, all in the mesh's own space and the console's axes.
    pub outline: Vec<DVec3>,
    /// The numbers of the faces that its two halves came from.
    pub faces: [usize; 2],
}

/// What rounding must know of a texture.
#[derive(Clone, Copy, Debug)]
pub struct TexelGrid {
    /// In texels.
    pub size: [u16; 2],
    /// Whether there is one more column, and one more row, for a face's far edge to end on.
    pub is_padded: [bool; 2],
    /// Whether any texel is half transparent.
    pub blended: bool,
}

/// A corner without its texel, its exact place in the texture, and the bits of its exact position.
type Point = (Corner, [u16; 2], [u64; 3]);

/// The polygons for `faces`, whose `bones` have joints as their nodes. Those that round to nothing
/// are left out.
pub fn round(faces: &[Face], bones: &[Bone], grids: &[TexelGrid]) -> Vec<Polygon> {
    let whole = |point: &Point| DVec3::from(point.0.position.map(f64::from));
    let has_area = |points: &[Point]| match points {
        [a, b, c] if a.0.joint == b.0.joint && b.0.joint == c.0.joint => {
            (whole(b) - whole(a)).cross(whole(c) - whole(a)) != DVec3::ZERO
        }
        _ => true,
    };
    // A vertex of two faces must be one point, whatever rounding errors cutting has left in it.
    let mut places = std::collections::HashMap::new();
    let (mut triangles, mut owners) = (Vec::new(), Vec::new());
    for (number, face) in faces.iter().enumerate() {
        let flat = face.area_vector().normalize_or_zero();
        for mut vertices in convex::triangles(face) {
            vertices.iter_mut().for_each(|vertex| {
                vertex.position = *places.entry(vertex.key()).or_insert(vertex.position)
            });
            let points = points(&vertices, flat, face.surface, bones, grids);
            if has_area(&points) {
                triangles.push((face.surface, points));
                owners.push(number);
            }
        }
    }
    let exact = |point: &Point| DVec3::from(point.2.map(f64::from_bits));
    // A quad that spanned two bones would not stay flat.
    let is_rigid = |quad: &[Point; 4]| quad.iter().all(|point| point.0.joint == quad[0].0.joint);
    let finish = |(mut surface, points, halves): (Surface, Vec<Point>, [usize; 2])| {
        let mut corners: Vec<_> = points.iter().map(|point| point.0).collect();
        if let Some(grid) = surface.texture.map(|index| grids[index]) {
            surface.blended = grid.blended;
            for axis in 0..2 {
                let fine: Vec<_> = points.iter().map(|point| point.1[axis]).collect();
                corners
                    .iter_mut()
                    .zip(texels(&fine, grid.size[axis], grid.is_padded[axis]))
                    .for_each(|(corner, texel)| corner.uv[axis] = texel);
            }
        }
        Polygon {
            corners,
            surface,
            sort: SortPoint::Middle,
            outline: points.iter().map(exact).collect(),
            faces: halves.map(|half| owners[half]),
        }
    };
    quads::join(&triangles, exact, is_rigid).into_iter().map(finish).collect()
}

fn points(
    vertices: &[Vertex],
    flat: DVec3,
    surface: Surface,
    bones: &[Bone],
    grids: &[TexelGrid],
) -> Vec<Point> {
    let space = |bone: usize| {
        bones.get(bone).map_or((0, DAffine3::IDENTITY), |bone| (bone.node as u8, bone.unbind))
    };
    let whole = |vector: DVec3| (vector * TO_CONSOLE).round().to_array().map(|value| value as i16);
    let size = surface.texture.map_or([0; 2], |index| grids[index].size);
    // A flat face stays flat as it bends, and takes its light from the bone that has most of it.
    let is_flat = vertices.iter().all(|vertex| vertex.normal.distance(vertices[0].normal) < 0.02);
    let main_bone = Face::main_bone(vertices);
    let is_lit = surface.lit && vertices.len() > 2;
    // A source's front faces run anticlockwise, and the console's clockwise.
    let points = vertices.iter().rev().map(|vertex| {
        let mut color = vertex.color.round().to_array().map(|level| level as u8);
        if surface.texture.is_some() {
            color = color.map(|level| level.div_ceil(2));
        }
        let ((joint, unbind), (normal_joint, turn)) =
            (space(vertex.bone), space(if is_flat { main_bone } else { vertex.bone }));
        let normal =
            match if is_flat { vertices[0].normal } else { vertex.normal }.normalize_or(flat) {
                // Faces that are flat to within rounding get the very same normal, and so can be joined.
                normal if is_flat && normal.dot(flat) > 0.9999 => flat,
                normal => normal,
            };
        let normal = if is_lit {
            whole(turn.transform_vector3(normal).normalize_or_zero() * 4096.0)
        } else {
            [0; 3]
        };
        let position = whole(unbind.transform_point3(vertex.position));
        let fine =
            [0, 1].map(|axis| (vertex.uv[axis] * f64::from(size[axis] * SUBTEXELS)).round() as u16);
        (
            Corner { position, joint, normal, normal_joint, color, uv: [0; 2] },
            fine,
            (vertex.position * TO_CONSOLE).to_array().map(f64::to_bits),
        )
    });
    points.collect()
}

/// The texel of each corner along one axis of a texture of `size` texels.
///
/// A source names the far edge of the last texel, and the GPU the texel itself. Stopping one short
/// keeps a neighbour on the sheet from showing along the seam.
fn texels(exact: &[u16], size: u16, is_padded: bool) -> Vec<u8> {
    let nearest = |value: &u16| (value + SUBTEXELS / 2) / SUBTEXELS;
    let (low, high) = (exact.iter().map(nearest).min(), exact.iter().map(nearest).max());
    let texel = |value: &u16| match high {
        Some(high) if low != Some(high) && high == size && is_padded => nearest(value),
        Some(high) if low != Some(high) => nearest(value).min(high - 1).min(size - 1),
        // A face that takes one colour from a sheet of swatches.
        _ => (exact.iter().sum::<u16>() / exact.len() as u16 / SUBTEXELS).min(size - 1),
    };
    exact.iter().map(|value| texel(value) as u8).collect()
}
