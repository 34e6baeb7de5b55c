//! A model that stands still, such as a level or a prop: each node's mesh in its place, with the
//! pieces that repeat stored once.

use clutch_core::model::mesh::layout::FOOTER_WORDS;
use clutch_core::model::tod::MAX_OBJECTS;
use glam::{DAffine3, DVec3};

use super::instances::{shapes, Shape};
use super::meshes::{MeshMaker, METRE};
use crate::model::compiled::{Clip, Compiled};
use crate::model::indexed::{self, sorting, ColorTable, Level, Piece};
use crate::model::motion::{encode, JointInfo, Motion};
use crate::model::read::{choose_scale, vanished};
use crate::model::shape::CELL;
use crate::model::source::{transform, Placement, Source, TO_CONSOLE};

/// A model that reaches further is a level, whose pieces are each looked at alone for sorting.
const PROP_REACH: f64 = 6.0 * METRE;
/// The share of a prop's pixels that may be sorted wrongly, and how many faces may be added to mend more.
const TOLERATED: f64 = 0.012;
const MOST_ADDED: usize = 200;
/// Past this share, so few faces would not help.
const HOPELESS: f64 = 0.15;
/// The most faces to look at for sorting, in all.
const MOST_IMPROVED: usize = 40_000;
/// The most other nodes that a closed mesh is searched for, to tell whether it is a room.
const MOST_OCCUPANTS: usize = 512;

pub fn prepare(source: &Source, maker: &MeshMaker, model: &mut Compiled) -> Result<(), String> {
    let (matrices, reach) = (source.rest_matrices(), source.rest_reach());
    let units = choose_scale(reach, maker.settings.scale, &mut model.notes)?;
    let axes = DAffine3::from_scale(TO_CONSOLE * units);
    let on_console = |matrix: DAffine3| axes * matrix * axes.inverse();

    let shapes = shapes(source, &matrices, f64::from(i16::MAX) / units);
    let uses = shapes.iter().enumerate().flat_map(|(index, shape)| {
        shape.uses.iter().map(move |&(node, place)| (node, index, on_console(place)))
    });
    let mut uses: Vec<_> = uses.collect();
    uses.sort_by_key(|&(node, ..)| node);
    let is_prop = reach * units <= PROP_REACH;
    let attempt = |metre: f64| {
        let levels = |shape| shape_levels(source, &matrices, shape, maker, units, metre);
        let mut meshes = shapes.iter().map(levels).collect::<Result<Vec<_>, _>>()?;
        let wrong = improve_sorting(&mut meshes, &uses, is_prop);
        Ok::<_, String>((meshes, wrong))
    };
    let count =
        |meshes: &[Vec<Level>]| meshes.iter().map(|levels| levels[0].polygons.len()).sum::<usize>();
    let (mut meshes, mut wrong) = attempt(METRE)?;
    // Where a prop's parts pass through each other, only smaller faces can be sorted rightly.
    let most_faces = count(&meshes) + MOST_ADDED;
    for cell in [1.5, 2.5, 4.0, 6.0].map(|cells| reach * units / cells) {
        if (TOLERATED..HOPELESS).contains(&wrong) && cell < CELL * METRE {
            let finer = attempt(cell / CELL)?;
            if finer.1 < 0.92 * wrong && count(&finer.0) <= most_faces {
                (meshes, wrong) = finer;
            }
        }
    }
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

/// The levels of detail of `shape`, with its large faces cut as for so many units in a `metre`.
fn shape_levels(
    source: &Source,
    matrices: &[DAffine3],
    shape: &Shape,
    maker: &MeshMaker,
    units: f64,
    metre: f64,
) -> Result<Vec<Level>, String> {
    let (mut mesh, (own, place)) = (source.meshes[shape.mesh].clone(), shape.uses[0]);
    transform(&mut mesh.faces, shape.baked);
    let others = source
        .nodes
        .iter()
        .zip(matrices)
        .enumerate()
        .filter(|&(index, (node, _))| index != own && (node.is_marker || node.mesh.is_some()));
    let inverse = place.inverse();
    let occupants: Vec<_> = others
        .take(MOST_OCCUPANTS)
        .map(|(_, (_, matrix))| inverse.transform_point3(matrix.translation))
        .collect();
    let mut levels = maker.levels(&mesh, units, &occupants, Some(metre))?;
    levels.iter_mut().for_each(|level| sorting::prefer_actors(&mut level.polygons, METRE));
    Ok(levels)
}

/// Each of `uses` is a node, its index in `meshes` and its place. For a prop, it returns the share of
/// pixels that are still wrong.
fn improve_sorting(
    meshes: &mut [Vec<Level>],
    uses: &[(usize, usize, DAffine3)],
    is_prop: bool,
) -> f64 {
    let (large, mut wrong) = (0.75 * METRE, 0.0);
    for level in (0..meshes[0].len()).rev() {
        let mut all: Vec<_> =
            meshes.iter_mut().map(|levels| &mut levels[level].polygons[..]).collect();
        if is_prop
            && uses.iter().map(|&(_, mesh, _)| all[mesh].len()).sum::<usize>()
                <= sorting::MOST_FACES
        {
            wrong = sorting::improve(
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
    wrong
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
