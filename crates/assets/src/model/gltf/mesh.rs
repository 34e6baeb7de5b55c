//! Reads a glTF mesh as lines and triangles.

use glam::{DAffine3, DMat3, DVec2, DVec3, DVec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use super::accessor;
use super::document::{damaged, known, Document};
use super::material::Material;
use super::texture::Textures;
use super::tiling;
use crate::model::write_tmd::Surface;

/// A hundred times what the console draws in a frame, and more than its RAM holds.
pub(super) const MOST_FACES: usize = 200_000;
/// A vertex whose heaviest joint has this share of the weight moves with that joint alone.
const RIGID: f64 = 0.99;

#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    pub position: DVec3,
    /// Zero if the file gives none.
    pub normal: DVec3,
    /// Linear red, green and blue, and alpha.
    pub color: DVec4,
    pub uv: DVec2,
    /// The one joint of a skin that moves it.
    pub joint: Option<usize>,
}

impl Vertex {
    pub fn lerp(&self, other: &Self, t: f64) -> Self {
        Self {
            position: self.position.lerp(other.position, t),
            normal: self.normal.lerp(other.normal, t),
            color: self.color.lerp(other.color, t),
            uv: self.uv.lerp(other.uv, t),
            joint: self.joint.filter(|_| self.joint == other.joint),
        }
    }
}

/// A line, or a triangle that runs anticlockwise when seen from the front.
#[derive(Clone, Debug)]
pub(super) struct Face {
    pub vertices: Vec<Vertex>,
    /// The texture is an index into [`Textures`].
    pub surface: Surface<usize>,
}

/// `faces` after `matrix`, still facing outwards if it mirrors them.
pub(super) fn transform(faces: &mut [Face], matrix: DAffine3) {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = matrix.matrix3;
    let sign = matrix.matrix3.determinant().signum();
    // The cofactors point normals as the inverse transpose does, and exist for a flattened mesh.
    let normals = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * sign;
    for face in faces {
        for vertex in &mut face.vertices {
            vertex.position = matrix.transform_point3(vertex.position);
            vertex.normal = (normals * vertex.normal).normalize_or_zero();
        }
        if sign < 0.0 {
            face.vertices.reverse();
        }
    }
}

pub(super) fn too_many_faces() -> String {
    format!("it has more than {MOST_FACES} triangles, far past the console's memory; simplify it")
}

/// The faces of a mesh. Their textures are added to `textures`.
pub(super) fn read(
    document: &Document,
    mesh: Index<json::Mesh>,
    textures: &mut Textures,
) -> Result<Vec<Face>, String> {
    let mut faces = Vec::new();
    for primitive in &document.get(mesh)?.primitives {
        let material = Material::read(document, primitive.material)?;
        let vertices = vertices(document, primitive, &material)?;
        let indices: Vec<_> = match primitive.indices {
            Some(indices) => {
                accessor::read(document, indices)?.iter().map(|&[i]| i as usize).collect()
            }
            None => (0..vertices.len()).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index >= vertices.len()) {
            return Err(damaged(format!("mesh {mesh} has no vertex {index}")));
        }
        let mapping = material.mapping.as_ref();
        let texture = mapping.map(|mapping| textures.add(mapping.image, &material));
        // A lit textured polygon stores no colour, so painted colours are taken as its lighting.
        let painted = vertices.iter().any(|vertex| vertex.color.truncate().min_element() < 0.99);
        let lit = material.lit && !(texture.is_some() && painted);

        for indices in assemble(known(&primitive.mode, "primitive mode")?, &indices) {
            let mut corners: Vec<_> = indices.iter().map(|&index| vertices[index]).collect();
            let double_sided = material.double_sided;
            let mut surface = Surface { lit, double_sided, blended: false, texture };
            if let (Some(mapping), 3) = (mapping, corners.len()) {
                let pieces = tiling::cut(&corners, mapping.wrap)?;
                faces.extend(pieces.into_iter().map(|vertices| Face { vertices, surface }));
            } else {
                corners.iter_mut().for_each(|corner| corner.color *= material.color);
                let alpha = corners.iter().map(|corner| corner.color.w).sum::<f64>();
                let alpha = material.alpha.resolve(alpha / corners.len() as f64);
                surface.texture = None;
                surface.blended = clutch_core::color::Color::is_translucent(alpha);
                if surface.blended || alpha > 127 {
                    faces.push(Face { vertices: corners, surface });
                }
            }
            if faces.len() > MOST_FACES {
                return Err(too_many_faces());
            }
        }
    }
    Ok(faces)
}

fn vertices(
    document: &Document,
    primitive: &Primitive,
    material: &Material,
) -> Result<Vec<Vertex>, String> {
    let find = |semantic| primitive.attributes.get(&Checked::Valid(semantic)).copied();
    let positions = find(Semantic::Positions).ok_or_else(|| damaged("a mesh has no positions"))?;
    let positions = accessor::read::<3>(document, positions)?;
    let count = positions.len();
    let mapping = material.mapping.as_ref();
    let normals = attribute(document, find(Semantic::Normals), count, [0.0; 3])?;
    let colors = attribute(document, find(Semantic::Colors(0)), count, [1.0; 4])?;
    let uvs = mapping.and_then(|mapping| find(Semantic::TexCoords(mapping.set)));
    let uvs = attribute(document, uvs, count, [0.0; 2])?;
    let joints = attribute(document, find(Semantic::Joints(0)), count, [0.0; 4])?;
    let weights = attribute(document, find(Semantic::Weights(0)), count, [0.0; 4])?;
    let vertex = |index: usize| Vertex {
        position: positions[index].into(),
        normal: normals[index].into(),
        color: colors[index].into(),
        uv: mapping.map_or(DVec2::ZERO, |map| map.transform.transform_point2(uvs[index].into())),
        joint: (weights[index].iter().position(|&weight| weight >= RIGID))
            .map(|slot| joints[index][slot] as usize),
    };
    Ok((0..count).map(vertex).collect())
}

fn attribute<const N: usize>(
    document: &Document,
    index: Option<Index<json::Accessor>>,
    count: usize,
    default: [f64; N],
) -> Result<Vec<[f64; N]>, String> {
    let Some(index) = index else { return Ok(vec![default; count]) };
    let values = accessor::read(document, index)?;
    if values.len() < count {
        return Err(damaged(format!("accessor {index} is shorter than its mesh")));
    }
    Ok(values)
}

/// The corners of each line or triangle. A point becomes a line of no length, which is one pixel.
fn assemble(mode: Mode, indices: &[usize]) -> Vec<Vec<usize>> {
    let chunks = |size| indices.chunks_exact(size).map(<[_]>::to_vec).collect();
    match mode {
        Mode::Points => indices.iter().map(|&index| vec![index; 2]).collect(),
        Mode::Lines => chunks(2),
        Mode::LineStrip => indices.windows(2).map(<[_]>::to_vec).collect(),
        Mode::LineLoop => {
            let next = indices.iter().cycle().skip(1);
            indices.iter().zip(next).map(|(&from, &to)| vec![from, to]).collect()
        }
        Mode::Triangles => chunks(3),
        Mode::TriangleStrip => (indices.windows(3).enumerate())
            .map(|(n, strip)| vec![strip[0], strip[1 + n % 2], strip[2 - n % 2]])
            .collect(),
        Mode::TriangleFan => {
            indices.windows(2).skip(1).map(|edge| vec![edge[0], edge[1], indices[0]]).collect()
        }
    }
}
