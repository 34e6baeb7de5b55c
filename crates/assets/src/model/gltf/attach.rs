//! Gives each node the faces that move with it.

use std::collections::hash_map::{Entry, HashMap};
use std::slice;

use glam::{DAffine3, DMat4};
use gltf::json::{self, Index};

use super::accessor;
use super::document::{damaged, Document};
use super::mesh::{self, Face};
use super::nodes::Node;
use super::texture::Textures;

/// The faces of each of `nodes`, in its own space. A skin that does not bend is split by joint.
pub(super) fn faces(
    document: &Document,
    nodes: &[Node],
    textures: &mut Textures,
) -> Result<Vec<Vec<Face>>, String> {
    let places: HashMap<_, _> = nodes.iter().zip(0..).map(|(node, at)| (node.source, at)).collect();
    let mut meshes = HashMap::new();
    let mut attached = vec![Vec::new(); nodes.len()];
    let mut total = 0;
    for (place, node) in nodes.iter().enumerate() {
        let node = document.get(node.source)?;
        let Some(index) = node.mesh else { continue };
        let source = document.get(index)?;
        let name = source.name.clone().unwrap_or_else(|| index.to_string());
        let weights = node.weights.as_ref().or(source.weights.as_ref());
        if weights.into_iter().flatten().any(|&weight| weight != 0.0) {
            return Err(format!("mesh {name:?} is morphed; apply or remove its shape keys"));
        }
        let faces: &Vec<Face> = match meshes.entry(index) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(mesh::read(document, index, textures)?),
        };
        total += faces.len();
        if total > mesh::MOST_FACES {
            return Err(mesh::too_many_faces());
        }
        let Some(skin) = node.skin else {
            attached[place].extend(faces.iter().cloned());
            continue;
        };
        let joints = joints(document, skin, &places)?;
        for mut face in faces.iter().cloned() {
            let joint = face.vertices[0].joint;
            let joint = joint.filter(|_| face.vertices.iter().all(|vertex| vertex.joint == joint));
            let joint = joint.ok_or_else(|| {
                format!(
                    "mesh {name:?} has a skin that bends, and a TOD moves only rigid parts; give \
                     each face wholly to one bone, or parent separate parts to the bones"
                )
            })?;
            let &(place, unbind) =
                joints.get(joint).ok_or_else(|| damaged("a joint is missing"))?;
            mesh::transform(slice::from_mut(&mut face), unbind);
            attached[place].push(face);
        }
    }
    Ok(attached)
}

/// Each joint's place among the nodes, and the matrix from the mesh's space to its own.
fn joints(
    document: &Document,
    skin: Index<json::Skin>,
    places: &HashMap<Index<json::Node>, usize>,
) -> Result<Vec<(usize, DAffine3)>, String> {
    let skin = document.get(skin)?;
    let matrices = match skin.inverse_bind_matrices {
        Some(matrices) => accessor::read(document, matrices)?,
        None => vec![DMat4::IDENTITY.to_cols_array(); skin.joints.len()],
    };
    (skin.joints.iter().zip(matrices))
        .map(|(joint, columns)| {
            let place = places.get(joint).ok_or_else(|| damaged("a joint is not in the scene"))?;
            Ok((*place, DAffine3::from_mat4(DMat4::from_cols_array(&columns))))
        })
        .collect()
}
