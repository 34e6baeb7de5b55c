//! Reads a glTF mesh as lines and triangles.

use clutch_core::color::Color;
use glam::{DVec2, DVec3, DVec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use super::accessor;
use super::document::{damaged, known, Document};
use super::material::Material;
use crate::color::to_srgb;
use crate::model::source::{self, Face, Materials, Surface, Vertex, MOST_FACES};

/// The joints that a vertex names, each with its weight as the file has it.
pub(super) type Weights = Vec<(usize, f64)>;

/// The faces of a mesh, with its shape keys at `morph`. Each vertex's `bone` is at first its index in
/// the weights that come with them. Their textures are added to `materials`.
pub(super) fn read(
    document: &mut Document,
    mesh: Index<json::Mesh>,
    morph: &[f32],
    materials: &mut Materials,
) -> Result<(Vec<Face>, Vec<Weights>), String> {
    let (mut faces, mut weights) = (Vec::new(), Vec::new());
    for primitive in &document.get(mesh)?.primitives.clone() {
        let material = Material::read(document, primitive.material)?;
        let (vertices, colors) = vertices(document, primitive, &material, morph, &mut weights)?;
        let indices: Vec<_> = match primitive.indices {
            Some(indices) => {
                accessor::read(document, indices)?.iter().map(|&[i]| i as usize).collect()
            }
            None => (0..vertices.len()).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index >= vertices.len()) {
            return Err(damaged(format!("mesh {mesh} has no vertex {index}")));
        }
        let mut texture = None;
        if let Some(mapping) = &material.mapping {
            let (image, color, alpha) =
                (document.image(mapping.image)?, material.color, material.alpha);
            texture = Some(materials.add(source::Material {
                image,
                color,
                alpha,
                wrap: mapping.wrap,
            })?);
        }
        // A lit textured polygon of a TMD stores no colour, so painted colours are taken as its lighting.
        let painted = colors.iter().any(|color| color.truncate().min_element() < 0.99);
        let (lit, double_sided) =
            (material.lit && !(texture.is_some() && painted), material.double_sided);

        for indices in assemble(known(&primitive.mode, "primitive mode")?, &indices) {
            let texture = texture.filter(|_| indices.len() == 3);
            let color = |index: usize| {
                colors[index] * if texture.is_some() { DVec4::ONE } else { material.color }
            };
            let alpha =
                indices.iter().map(|&index| color(index).w).sum::<f64>() / indices.len() as f64;
            let alpha = if texture.is_some() { 255 } else { material.alpha.resolve(alpha) };
            let surface =
                Surface { lit, double_sided, blended: Color::is_translucent(alpha), texture };
            let vertex = |&index: &usize| Vertex {
                color: color(index).truncate().map(|linear| to_srgb(linear).into()),
                ..vertices[index]
            };
            if surface.blended || alpha > 127 {
                faces.push(Face { vertices: indices.iter().map(vertex).collect(), surface });
            }
            if faces.len() > MOST_FACES {
                return Err(Face::too_many());
            }
        }
    }
    Ok((faces, weights))
}

/// The vertices, and their linear colours. Their weights are added to `weights`.
fn vertices(
    document: &Document,
    primitive: &Primitive,
    material: &Material,
    morph: &[f32],
    weights: &mut Vec<Weights>,
) -> Result<(Vec<Vertex>, Vec<DVec4>), String> {
    let find = |semantic| primitive.attributes.get(&Checked::Valid(semantic)).copied();
    let positions = find(Semantic::Positions).ok_or_else(|| damaged("a mesh has no positions"))?;
    let mut positions: Vec<_> =
        accessor::read(document, positions)?.into_iter().map(DVec3::from).collect();
    let (count, mapping) = (positions.len(), material.mapping.as_ref());
    for (target, &share) in
        primitive.targets.iter().flatten().zip(morph).filter(|(_, &share)| share != 0.0)
    {
        let moves = attribute(document, target.positions, count, [0.0; 3])?;
        positions
            .iter_mut()
            .zip(moves)
            .for_each(|(position, by)| *position += DVec3::from(by) * f64::from(share));
    }
    let normals = attribute(document, find(Semantic::Normals), count, [0.0; 3])?;
    let colors = attribute(document, find(Semantic::Colors(0)), count, [1.0; 4])?;
    let uvs = attribute(
        document,
        mapping.and_then(|mapping| find(Semantic::TexCoords(mapping.set))),
        count,
        [0.0; 2],
    )?;

    let first = weights.len();
    weights.resize(first + count, Weights::new());
    for (joints, shares) in
        (0..4).map_while(|set| find(Semantic::Joints(set)).zip(find(Semantic::Weights(set))))
    {
        let (joints, shares) =
            (accessor::read::<4>(document, joints)?, accessor::read_any::<4>(document, shares)?);
        for ((own, joints), shares) in weights[first..].iter_mut().zip(joints).zip(shares) {
            own.extend(joints.map(|joint| joint as usize).into_iter().zip(shares));
        }
    }
    let vertex = |index: usize| Vertex {
        position: positions[index],
        normal: DVec3::from(normals[index]).normalize_or_zero(),
        color: DVec3::ZERO,
        uv: mapping.map_or(DVec2::ZERO, |map| map.transform.transform_point2(uvs[index].into())),
        bone: first + index,
    };
    Ok((
        (0..count).map(vertex).collect(),
        colors[..count].iter().map(|&color| color.into()).collect(),
    ))
}

/// An attribute of each of `count` vertices. An element that is not finite takes the `default`.
fn attribute<const N: usize>(
    document: &Document,
    index: Option<Index<json::Accessor>>,
    count: usize,
    default: [f64; N],
) -> Result<Vec<[f64; N]>, String> {
    let Some(index) = index else { return Ok(vec![default; count]) };
    let values = accessor::read_any(document, index)?;
    if values.len() < count {
        return Err(damaged(format!("accessor {index} is shorter than its mesh")));
    }
    let mended =
        |value: [f64; N]| if value.iter().all(|part| part.is_finite()) { value } else { default };
    Ok(values.into_iter().map(mended).collect())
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
