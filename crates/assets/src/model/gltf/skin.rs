//! Gives each node its mesh, and each vertex of a skin its bone.

use std::collections::HashMap;

use glam::{DAffine3, DMat3, DMat4, DVec3};
use gltf::json::{self, Index};

use super::accessor;
use super::document::{damaged, Document};
use super::mesh::{self, Weights};
use crate::model::source::{Bone, Face, Mesh, Node, Placement, Source, MOST_FACES};

/// Reads the mesh of each node of `source`, which have these `indices` in the file.
pub(super) fn add_meshes(
    document: &mut Document,
    indices: &[Index<json::Node>],
    source: &mut Source,
) -> Result<(), String> {
    let places: HashMap<_, _> = indices.iter().copied().zip(0..).collect();
    let rest = source.rest_matrices();
    let (mut known, mut total) = (HashMap::new(), 0);
    for (place, &index) in indices.iter().enumerate() {
        let json::Node { mesh, skin, weights, .. } = document.get(index)?.clone();
        let Some(index) = mesh else { continue };
        let morph = weights.or(document.get(index)?.weights.clone()).unwrap_or_default();
        let key = (index, skin, morph.iter().map(|share| share.to_bits()).collect::<Vec<_>>());
        if !known.contains_key(&key) {
            let (faces, mut weights) = mesh::read(document, index, &morph, &mut source.materials)?;
            let mut mesh = Mesh { faces, bones: Vec::new() };
            // A mesh with no weights ignores its node's skin.
            if let Some(skin) = skin.filter(|_| weights.iter().any(|own| !own.is_empty())) {
                mesh.bones = bones(document, skin, &places)?;
                let mended = mend(&mut weights, &mesh);
                if mended > 0 {
                    let name =
                        document.get(index)?.name.clone().unwrap_or_else(|| index.to_string());
                    source.notes.push(format!("mesh {name:?} has {mended} vertices with stray or NaN weights, which were mended"));
                }
                if source.animations.is_empty() {
                    blend(&mut mesh, &weights, &rest);
                }
            }
            let has_bones = !mesh.bones.is_empty();
            for vertex in mesh.faces.iter_mut().flat_map(|face| &mut face.vertices) {
                vertex.bone =
                    if has_bones { strongest(&weights[vertex.bone]).unwrap_or(0) } else { 0 };
            }
            let is_blended = skin.is_some()
                && source.animations.is_empty()
                && weights.iter().any(|own| !own.is_empty());
            known.insert(key.clone(), (source.meshes.len(), is_blended));
            source.meshes.push(mesh);
        }
        let (mesh, is_blended) = known[&key];
        total += source.meshes[mesh].faces.len();
        if total > MOST_FACES {
            return Err(Face::too_many());
        }
        if is_blended {
            // Its bones have put it in the scene, so its node's own place must not count.
            let name = source.nodes[place].name.take();
            source.nodes.push(Node {
                name,
                parent: None,
                rest: Placement::IDENTITY,
                mesh: Some(mesh),
                is_marker: false,
            });
        } else {
            source.nodes[place].mesh = Some(mesh);
        }
    }
    Ok(())
}

fn bones(
    document: &Document,
    skin: Index<json::Skin>,
    places: &HashMap<Index<json::Node>, usize>,
) -> Result<Vec<Bone>, String> {
    let skin = document.get(skin)?;
    let matrices = match skin.inverse_bind_matrices {
        Some(matrices) => accessor::read(document, matrices)?,
        None => vec![DMat4::IDENTITY.to_cols_array(); skin.joints.len()],
    };
    if skin.joints.is_empty() || matrices.len() < skin.joints.len() {
        return Err(damaged("a skin lacks joints or their matrices"));
    }
    let bone = |(joint, columns)| {
        let &node = places.get(joint).ok_or_else(|| damaged("a joint is not in the scene"))?;
        Ok(Bone { node, unbind: DAffine3::from_mat4(DMat4::from_cols_array(&columns)) })
    };
    skin.joints.iter().zip(matrices).map(bone).collect()
}

fn strongest(weights: &Weights) -> Option<usize> {
    // Copies of a vertex may list equal weights in any order, and must not part.
    let best = weights.iter().max_by(|a, b| a.1.total_cmp(&b.1).then(b.0.cmp(&a.0)));
    best.map(|&(bone, _)| bone)
}

/// Leaves only weights that are positive and name a bone. A vertex that then has none follows a
/// neighbour or, failing that, the nearest bone. Returns how many vertices were at fault.
fn mend(weights: &mut [Weights], Mesh { faces, bones }: &Mesh) -> usize {
    let mut mended = 0;
    for own in weights.iter_mut() {
        own.retain(|&(_, share)| share != 0.0);
        let count = own.len();
        own.retain(|&(bone, share)| bone < bones.len() && share.is_finite() && share > 0.0);
        mended += usize::from(own.len() != count || count == 0);
    }
    if mended == 0 {
        return 0;
    }
    // Vertices are neighbours if they share a face or a place.
    let vertices = || faces.iter().flat_map(|face| &face.vertices);
    let place = |position: DVec3| position.to_array().map(f64::to_bits);
    let mut faces_at = HashMap::<_, Vec<&Face>>::new();
    for face in faces {
        face.vertices
            .iter()
            .for_each(|vertex| faces_at.entry(place(vertex.position)).or_default().push(face));
    }
    let mut reached: Vec<_> =
        vertices().filter(|vertex| !weights[vertex.bone].is_empty()).collect();
    let mut next = 0;
    while let Some(&from) = reached.get(next) {
        next += 1;
        for to in faces_at
            .remove(&place(from.position))
            .into_iter()
            .flatten()
            .flat_map(|face| &face.vertices)
        {
            if weights[to.bone].is_empty() {
                let twin = faces_at
                    .get(&place(to.position))
                    .into_iter()
                    .flatten()
                    .flat_map(|face| &face.vertices);
                let twin = twin
                    .filter(|it| it.position == to.position)
                    .find(|it| !weights[it.bone].is_empty());
                weights[to.bone] = weights[twin.unwrap_or(from).bone].clone();
                reached.push(to);
            }
        }
    }
    // What is left is islands, which must each move as one. They are most often one thing, such as a hat.
    let lost: Vec<_> = vertices().filter(|vertex| weights[vertex.bone].is_empty()).collect();
    let centre =
        lost.iter().map(|vertex| vertex.position).sum::<DVec3>() / lost.len().max(1) as f64;
    let distance = |&bone: &usize| bones[bone].unbind.transform_point3(centre).length();
    let nearest = (0..bones.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
    lost.iter().for_each(|vertex| weights[vertex.bone] = vec![(nearest, 1.0)]);
    mended
}

/// Makes a skin a still mesh in the scene's space, by all of its weights.
fn blend(mesh: &mut Mesh, weights: &[Weights], rest: &[DAffine3]) {
    let matrices: Vec<_> = mesh.bones.drain(..).map(|bone| rest[bone.node] * bone.unbind).collect();
    for vertex in mesh.faces.iter_mut().flat_map(|face| &mut face.vertices) {
        let own = &weights[vertex.bone];
        let total: f64 = own.iter().map(|&(_, share)| share).sum();
        let turn: DMat3 =
            own.iter().map(|&(bone, share)| matrices[bone].matrix3 * (share / total)).sum();
        let shift: DVec3 =
            own.iter().map(|&(bone, share)| matrices[bone].translation * (share / total)).sum();
        (vertex.position, vertex.normal) =
            (turn * vertex.position + shift, (turn * vertex.normal).normalize_or_zero());
    }
    if matrices[0].matrix3.determinant() < 0.0 {
        mesh.faces.iter_mut().for_each(|face| face.vertices.reverse());
    }
}
