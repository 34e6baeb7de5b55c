//! A model that stands still, such as a level or a prop: each node's mesh in its place, with the
//! pieces that repeat stored once.

use std::collections::HashMap;

use clutch_core::model::mesh::layout::FOOTER_WORDS;
use clutch_core::model::tod::MAX_OBJECTS;
use glam::{DAffine3, DMat3, DVec3};

use super::meshes::{MeshMaker, METRE};
use crate::model::compiled::{Clip, Compiled};
use crate::model::indexed::{self, sorting, ColorTable, Level, Piece};
use crate::model::motion::{encode, JointInfo, Motion};
use crate::model::read::{choose_scale, vanished};
use crate::model::source::{transform, Mesh, Placement, Source, TO_CONSOLE};

/// A model that reaches further is a level, whose pieces are each looked at alone for sorting.
const PROP_REACH: f64 = 6.0 * METRE;
/// The most faces to look at for sorting, in all.
const MOST_IMPROVED: usize = 40_000;
/// The most other nodes that a closed mesh is searched for, to tell whether it is a room.
const MOST_OCCUPANTS: usize = 512;

/// A mesh of the source with `baked` applied to it, and the nodes that show that, each with its place.
struct Shape {
    mesh: usize,
    baked: DAffine3,
    uses: Vec<(usize, DAffine3)>,
}

pub fn prepare(source: &Source, maker: &MeshMaker, model: &mut Compiled) -> Result<(), String> {
    let (matrices, reach) = (source.rest_matrices(), source.rest_reach());
    let units = choose_scale(reach, maker.settings.scale, &mut model.notes)?;
    let axes = DAffine3::from_scale(TO_CONSOLE * units);
    let on_console = |matrix: DAffine3| axes * matrix * axes.inverse();

    let (shapes, mut meshes) = (shapes(source, &matrices, f64::from(i16::MAX) / units), Vec::new());
    for shape in &shapes {
        let (mut mesh, (own, place)) = (source.meshes[shape.mesh].clone(), shape.uses[0]);
        transform(&mut mesh.faces, shape.baked);
        let others =
            source.nodes.iter().zip(&matrices).enumerate().filter(|&(index, (node, _))| {
                index != own && (node.is_marker || node.mesh.is_some())
            });
        let inverse = place.inverse();
        let occupants: Vec<_> = others
            .take(MOST_OCCUPANTS)
            .map(|(_, (_, matrix))| inverse.transform_point3(matrix.translation))
            .collect();
        let mut levels = maker.levels(&mesh, units, &occupants, true)?;
        levels.iter_mut().for_each(|level| sorting::prefer_actors(&mut level.polygons, METRE));
        meshes.push(levels);
    }
    let is_drawn = |&(index, _): &(usize, &Shape)| !meshes[index][0].polygons.is_empty();
    let uses = shapes.iter().enumerate().filter(is_drawn).flat_map(|(index, shape)| {
        shape.uses.iter().map(move |&(node, place)| (node, index, on_console(place)))
    });
    let mut uses: Vec<_> = uses.collect();
    uses.sort_by_key(|&(node, ..)| node);
    if uses.is_empty() {
        return Err(vanished(units));
    }
    improve_sorting(&mut meshes, &uses, reach * units <= PROP_REACH);

    let colors = ColorTable::new(meshes.iter().flatten().flat_map(|level| &level.polygons));
    let mut written: Vec<_> =
        meshes.iter().map(|levels| indexed::mesh(levels, &[], &colors)).collect();
    let table: Vec<_> = colors.words().collect();
    model.words = if let [(_, only, _)] = uses[..] {
        maker.words(&[written.swap_remove(only).0], &[&[0], &table[..]].concat())?
    } else {
        let mut starts = vec![table.len() + FOOTER_WORDS; written.len() + 1];
        (0..written.len())
            .rev()
            .for_each(|index| starts[index] = starts[index + 1] + written[index].0.len());
        let mut pieces: Vec<_> = uses
            .iter()
            .map(|&(_, shape, place)| Piece {
                place,
                sphere: written[shape].1,
                from_end: starts[shape],
            })
            .collect();
        let own: Vec<_> = pieces.iter().map(|&piece| indexed::assembly(&mut [piece])).collect();
        let shared = indexed::assembly(&mut pieces)
            .into_iter()
            .chain(written.into_iter().flat_map(|(words, _)| words))
            .chain(table);
        maker.words(&own, &shared.collect::<Vec<_>>())?
    };

    add_pivots(
        source,
        &uses.iter().map(|&(node, ..)| node).collect::<Vec<_>>(),
        |node| on_console(matrices[node]).translation.round(),
        model,
    );
    let markers = source.nodes.iter().zip(&matrices).filter(|(node, _)| node.is_marker);
    model.markers = markers
        .filter_map(|(node, &matrix)| {
            Some((node.name.clone()?, indexed::transform(on_console(matrix))))
        })
        .collect();
    model.scale = Some(units);
    Ok(())
}

/// Groups the nodes whose meshes are the same but for a rotation, a move and a modest even scale.
/// A shape that is used once is baked in its place, so that it meets its neighbours exactly. No shape
/// reaches further than `most` metres.
fn shapes(source: &Source, matrices: &[DAffine3], most: f64) -> Vec<Shape> {
    // Files repeat a mesh as often by copying it as by naming it twice.
    let mut copies = HashMap::<_, Vec<usize>>::new();
    let original = |(index, mesh): (usize, &Mesh)| {
        let hint = mesh.faces.first().map(|face| face.centre().to_array().map(f64::to_bits));
        let alike = copies.entry((mesh.faces.len(), hint)).or_default();
        alike.iter().copied().find(|&other| source.meshes[other] == *mesh).unwrap_or_else(|| {
            alike.push(index);
            index
        })
    };
    let originals: Vec<_> = source.meshes.iter().enumerate().map(original).collect();

    let (mut shapes, mut of_mesh) = (Vec::<Shape>::new(), HashMap::<_, Vec<usize>>::new());
    for (node, &matrix) in matrices.iter().enumerate() {
        let Some(mesh) = source.nodes[node].mesh.map(|mesh| originals[mesh]) else { continue };
        let known = of_mesh.entry(mesh).or_default();
        let place_of = |&shape: &usize| {
            Some((shape, matrix * shapes[shape].baked.inverse()))
                .filter(|(_, place)| is_similarity(place.matrix3))
        };
        if let Some((shape, place)) = known.iter().rev().take(16).find_map(place_of) {
            shapes[shape].uses.push((node, place));
            continue;
        }
        let place = Placement { scale: DVec3::ONE, ..Placement::of(matrix) }.matrix();
        let baked = place.inverse() * matrix;
        let mut vertices = source.meshes[mesh].faces.iter().flat_map(|face| &face.vertices);
        known.extend(
            vertices
                .all(|vertex| baked.transform_point3(vertex.position).length() < most)
                .then_some(shapes.len()),
        );
        shapes.push(Shape { mesh, baked, uses: vec![(node, place)] });
    }
    for shape in shapes.iter_mut().filter(|shape| shape.uses.len() == 1) {
        (shape.baked, shape.uses[0].1) = (matrices[shape.uses[0].0], DAffine3::IDENTITY);
    }
    shapes
}

/// Whether it only turns, and scales evenly by a half to two.
fn is_similarity(matrix: DMat3) -> bool {
    let scale = matrix.determinant().cbrt();
    (0.5..=2.0).contains(&scale)
        && (matrix.transpose() * matrix).abs_diff_eq(DMat3::IDENTITY * (scale * scale), 1e-3)
}

/// Each of `uses` is a node, its index in `meshes` and its place.
fn improve_sorting(meshes: &mut [Vec<Level>], uses: &[(usize, usize, DAffine3)], is_prop: bool) {
    let large = 0.75 * METRE;
    for level in 0..meshes[0].len() {
        let mut all: Vec<_> =
            meshes.iter_mut().map(|levels| &mut levels[level].polygons[..]).collect();
        if is_prop
            && uses.iter().map(|&(_, mesh, _)| all[mesh].len()).sum::<usize>()
                <= sorting::MOST_FACES
        {
            sorting::improve(
                &mut all,
                &[uses.iter().map(|&(_, mesh, place)| (mesh, vec![place])).collect()],
                f64::MAX,
            );
            continue;
        }
        let mut room = MOST_IMPROVED;
        for mesh in all.into_iter().filter(|mesh| (7..=sorting::MOST_FACES).contains(&mesh.len())) {
            // Looking at a small mesh takes as long as its pixels do.
            let Some(left) = room.checked_sub(mesh.len().max(1000)) else { break };
            room = left;
            sorting::improve(&mut [mesh], &[vec![(0, vec![DAffine3::IDENTITY])]], large);
        }
    }
}

/// Gives `model` a pose in which a game can turn each named node about its `pivot`, if a pose has room.
/// `shown` has the node of each mesh.
fn add_pivots(
    source: &Source,
    shown: &[usize],
    pivot: impl Fn(usize) -> DVec3,
    model: &mut Compiled,
) {
    let (mut joints, mut parts) = (Vec::<JointInfo>::new(), Vec::new());
    // For each node, the nearest joint at or above it, and where that is.
    let mut anchors: Vec<(Option<usize>, DVec3)> = Vec::new();
    for (index, node) in source.nodes.iter().enumerate() {
        let mut add = |(parent, origin): (Option<usize>, DVec3), at: DVec3, model_id: usize| {
            let rest = Placement { translation: at - origin, ..Placement::IDENTITY };
            joints.push(JointInfo {
                parent,
                id: (joints.len() + 1) as u16,
                model_id: model_id as u16,
                attributes: 0,
                rest,
            });
            (Some(joints.len() - 1), at)
        };
        let mut anchor = node.parent.map_or((None, DVec3::ZERO), |parent| anchors[parent]);
        if let Some(name) = node.name.as_ref().filter(|_| !node.is_marker) {
            anchor = add(anchor, pivot(index), 0);
            parts.extend(anchor.0.map(|joint| (name.clone(), (joint + 1) as u16)));
        }
        // A mesh is in the model's space, so it hangs from a joint that leads back to the origin.
        if let Ok(mesh) = shown.binary_search(&index) {
            add(anchor, DVec3::ZERO, mesh + 1);
        }
        anchors.push(anchor);
    }
    if !parts.is_empty() && joints.len() <= MAX_OBJECTS {
        model.rest = encode(&joints, &[Motion::still(&joints)], 0.5, 0.002)
            .pop()
            .map(|keys| Clip::of_keys("rest", keys, 1));
        model.parts = parts;
    }
}
