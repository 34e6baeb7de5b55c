//! A model that stands still, such as a level or a prop: each node's mesh in its place, with the
//! pieces that repeat stored once.

use clutch_core::model::mesh::layout::FOOTER_WORDS;
use clutch_core::model::tod::MAX_OBJECTS;
use glam::{DAffine3, DVec3};

use super::meshes::{MeshMaker, Shaped};
use super::refine::refine;
use super::shaping::shape_all;
use crate::model::compiled::{Clip, Compiled};
use crate::model::indexed::{self, ColorTable, Piece};
use crate::model::motion::{encode, JointInfo, Motion};
use crate::model::read::{choose_scale, vanished};
use crate::model::shape::METRE;
use crate::model::source::{Placement, Source, TO_CONSOLE};

/// A model that reaches further is a level, whose pieces are each looked at alone for sorting.
const PROP_REACH: f64 = 6.0 * METRE;
/// The most faces to look at for sorting, in all.
const MOST_IMPROVED: usize = 40_000;

pub fn prepare(source: &Source, maker: &MeshMaker, model: &mut Compiled) -> Result<(), String> {
    let (matrices, reach) = (source.rest_matrices(), source.rest_reach());
    let units = choose_scale(reach, maker.settings.scale, &mut model.notes)?;
    let axes = DAffine3::from_scale(TO_CONSOLE * units);
    let on_console = |matrix: DAffine3| axes * matrix * axes.inverse();

    let is_prop = reach * units <= PROP_REACH;
    let (shapes, mut meshes) = shape_all(source, &matrices, maker, units, is_prop)?;
    let uses = shapes.iter().enumerate().flat_map(|(index, shape)| {
        shape.uses.iter().map(move |&(node, place)| (node, index, on_console(place)))
    });
    let mut uses: Vec<_> = uses.collect();
    uses.sort_by_key(|&(node, ..)| node);
    improve_sorting(&mut meshes, &uses, is_prop, maker)?;
    let surfaces = uses.iter().flat_map(|&(_, shape, place)| {
        let whole = move |point: DVec3| {
            place.transform_point3(point * TO_CONSOLE).round().to_array().map(|part| part as i16)
        };
        meshes[shape].surfaces.iter().map(move |corners| corners.map(whole))
    });
    model.surfaces = surfaces.collect();
    let meshes: Vec<_> = meshes.into_iter().map(|mesh| mesh.levels).collect();
    uses.retain(|&(_, shape, _)| !meshes[shape][0].polygons.is_empty());
    if uses.is_empty() {
        return Err(vanished(units));
    }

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

/// Each of `uses` is a node, its index in `meshes` and its place.
fn improve_sorting(
    meshes: &mut [Shaped],
    uses: &[(usize, usize, DAffine3)],
    is_prop: bool,
    maker: &MeshMaker,
) -> Result<(), String> {
    if is_prop {
        let whole = uses.iter().map(|&(_, mesh, place)| (mesh, vec![place])).collect();
        return refine(meshes, &[whole], f64::MAX, maker);
    }
    let mut room = MOST_IMPROVED;
    for mesh in meshes.iter_mut().filter(|mesh| mesh.levels[0].polygons.len() > 6) {
        // Looking at a small mesh takes as long as its pixels do.
        let Some(left) = room.checked_sub(mesh.levels[0].polygons.len().max(1000)) else {
            continue;
        };
        room = left;
        let alone = [vec![(0, vec![DAffine3::IDENTITY])]];
        refine(std::slice::from_mut(mesh), &alone, 0.75 * METRE, maker)?;
    }
    Ok(())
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
    if !parts.is_empty() && joints.len() > MAX_OBJECTS {
        let count = parts.len();
        model.notes.push(format!(
            "its {count} named nodes are too many for a pose, so it has no `_REST` or `_PART_` constants"
        ));
    } else if !parts.is_empty() {
        model.rest = encode(&joints, &[Motion::still(&joints)], 0.5, 0.002)
            .pop()
            .map(|keys| Clip::of_keys("rest", keys, 1));
        model.parts = parts;
    }
}
