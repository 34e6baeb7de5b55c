//! A model that moves: its skeleton, its clips, and a mesh for each part and for its skin.

use clutch_core::model::tod::MAX_OBJECTS;
use glam::DAffine3;

use super::meshes::MeshMaker;
use super::refine::refine;
use crate::model::compiled::{Clip, Compiled};
use crate::model::indexed::{self, ColorTable};
use crate::model::motion::{encode, JointInfo, Motion, Rig, Rigging, Take, FRAME_TICKS};
use crate::model::read::{choose_scale, too_many_joints, vanished};
use crate::model::source::{world_matrices, Interpolation, Placement, Source};

/// How far a joint may be from where its file has it: in radians, and as a share of the model's size.
const ANGLE_TOLERANCE: f64 = 0.008;
const DISTANCE_TOLERANCE: f64 = 1.0 / 600.0;

pub fn prepare(source: &Source, maker: &MeshMaker, model: &mut Compiled) -> Result<(), String> {
    let rig = Rig::new(
        source,
        Rigging { is_rigid: false, starts_at_first_key: maker.settings.starts_at_first_key() },
    )?;
    if rig.joints.len() > MAX_OBJECTS {
        return Err(too_many_joints(rig.joints.len()));
    }
    let units = choose_scale(rig.reach(), maker.settings.scale, &mut model.notes)?;
    let mut meshes = rig
        .meshes
        .iter()
        .map(|mesh| maker.shape(mesh, units, &[], None))
        .collect::<Result<Vec<_>, _>>()?;
    if meshes.iter().all(|mesh| mesh.levels[0].polygons.is_empty()) {
        return Err(vanished(units));
    }
    let matrices = |frame: &[Placement]| {
        world_matrices(
            rig.joints
                .iter()
                .zip(frame)
                .map(|(joint, place)| (joint.parent, place.on_console(units))),
        )
    };
    let rest: Vec<_> = (0..rig.joints.len()).map(|joint| rig.rest(joint)).collect();

    let shown = |matrices: Vec<DAffine3>| {
        let parts = rig
            .joints
            .iter()
            .zip(&matrices)
            .filter_map(|(joint, &matrix)| Some((joint.mesh?, matrix)));
        parts
            .map(|(mesh, matrix)| {
                (
                    mesh,
                    if rig.meshes[mesh].bones.is_empty() { vec![matrix] } else { matrices.clone() },
                )
            })
            .collect()
    };
    // Seven poses and the views have no common factor, so each pose is seen from all round.
    let sample = |number: usize| {
        let frames = &rig.takes[number * rig.takes.len() / 7].frames;
        shown(matrices(&frames[number * frames.len() / 7]))
    };
    let poses: Vec<Vec<_>> = (0..7).map(sample).collect();
    refine(&mut meshes, &poses, f64::MAX, maker)?;
    let meshes: Vec<_> = meshes.into_iter().map(|mesh| mesh.levels).collect();

    let (colors, at_rest) = (
        ColorTable::new(meshes.iter().flatten().flat_map(|level| &level.polygons)),
        matrices(&rest),
    );
    let written = meshes.iter().zip(&rig.meshes).map(|(levels, mesh)| {
        indexed::mesh(levels, if mesh.bones.is_empty() { &[] } else { &at_rest }, &colors).0
    });
    model.words = maker.words(
        &written.collect::<Vec<_>>(),
        &[0].into_iter().chain(colors.words()).collect::<Vec<_>>(),
    )?;

    let joints = rig.joints.iter().zip(&rest).zip(1..).map(|((joint, rest), id)| {
        model.parts.extend(joint.name.clone().map(|name| (name, id)));
        JointInfo {
            parent: joint.parent,
            id,
            model_id: joint.mesh.map_or(0, |mesh| mesh as u16 + 1),
            attributes: 0,
            rest: rest.on_console(units),
        }
    });
    let joints: Vec<_> = joints.collect();
    let motions: Vec<_> = rig
        .takes
        .iter()
        .map(|take| motion(&rig, take, units))
        .chain([Motion::still(&joints)])
        .collect();
    let mut keys = encode(
        &joints,
        &motions,
        (rig.reach() * units * DISTANCE_TOLERANCE).max(0.25),
        ANGLE_TOLERANCE,
    );
    model.rest = keys.pop().map(|keys| Clip::of_keys("rest", keys, 1));
    model.clips = rig
        .takes
        .iter()
        .zip(keys)
        .map(|(take, keys)| Clip::of_keys(&take.name, keys, take.loop_frames(units)))
        .collect();
    model.scale = Some(units);
    Ok(())
}

fn motion<'a>(rig: &'a Rig, take: &'a Take, units: f64) -> Motion<'a> {
    Motion {
        frames: take.frames.len() as u32,
        frame_ticks: FRAME_TICKS,
        source_spans: take
            .tracks
            .iter()
            .flatten()
            .map(|track| track.times.len() - 1)
            .max()
            .unwrap_or(0),
        at: Box::new(move |joint, moment| rig.at(take, joint, moment).on_console(units)),
        steps: Box::new(|joint, property| {
            take.tracks[joint].iter().any(|track| {
                (track.property, track.interpolation) == (property, Interpolation::Step)
            })
        }),
    }
}
