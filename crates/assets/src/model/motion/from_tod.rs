//! Makes a skeleton and a clip of a TOD.

use clutch_core::model::animation::Track;
use clutch_core::model::tod::MAX_OBJECTS;
use clutch_core::model::{Action, Pose, Transform, Vec3};
use glam::{DAffine3, DVec3};

use super::{encode, JointInfo, Keys, Motion};
use crate::model::source::Placement;

/// Frames times objects. The console's RAM holds far fewer.
const MOST_PLACEMENTS: usize = 1_000_000;

/// The keys for all of `action`. It is `None` for what only a TOD can say, and must be played in place:
/// objects that come and go, change their parent, mesh or attributes, or are sheared or greatly scaled.
pub fn from_tod(action: &Action) -> Option<Keys> {
    let mut pose = Box::new(Pose::<MAX_OBJECTS>::new());
    let (mut first, mut frames) = (None, Vec::new());
    for frame in 0..Some(action.length()).filter(|&length| length <= Track::KEYS)? {
        pose.seek(action, frame).ok()?;
        let shape: Vec<_> = pose
            .parts()
            .map(|part| (part.id, part.model_id, part.attributes.0, pose.parent(part.id)))
            .collect();
        if *first.get_or_insert_with(|| shape.clone()) != shape
            || shape.len() * action.length() as usize > MOST_PLACEMENTS
        {
            return None;
        }
        frames.push(pose.tod_locals().map(placement).collect::<Option<Vec<_>>>()?);
    }
    let shape = first?;
    let joint =
        |(&(id, model_id, attributes, parent), &rest): (&(u16, u16, u32, Option<u16>), _)| {
            JointInfo {
                parent: shape.iter().position(|other| Some(other.0) == parent),
                id,
                model_id,
                attributes,
                rest,
            }
        };
    let joints: Vec<_> = shape.iter().zip(&frames[0]).map(joint).collect();
    let spans = frames.len() - 1;
    let at = |joint: usize, moment: f64| {
        let at = moment * spans as f64;
        let (from, to, share) =
            (frames[at as usize][joint], frames[(at as usize + 1).min(spans)][joint], at.fract());
        Placement {
            scale: from.scale.lerp(to.scale, share),
            rotation: from.rotation.slerp(to.rotation, share),
            translation: from.translation.lerp(to.translation, share),
        }
    };
    let motion = Motion {
        frames: action.length(),
        frame_ticks: action.time_of(1).ticks(),
        source_spans: spans,
        at: Box::new(at),
        steps: Box::new(|_, _| false),
    };
    // The file's own numbers are no finer than this.
    encode(&joints, std::slice::from_ref(&motion), 0.5, 0.002).pop()
}

fn placement(Transform { matrix, position }: Transform) -> Option<Placement> {
    let real = |vector: Vec3| DVec3::from(vector.to_array().map(f64::from));
    let [x, y, z] = [[4096, 0, 0], [0, 4096, 0], [0, 0, 4096]]
        .map(|axis: [i32; 3]| real(matrix * Vec3::from(axis)) / 4096.0);
    let exact = DAffine3::from_cols(x, y, z, real(position));
    let placement = Placement::of(exact);
    let is_small = placement.scale.abs().max_element() < 4.0
        && placement.translation.abs().max_element() < 16_384.0;
    (is_small && placement.matrix().abs_diff_eq(exact, 0.003)).then_some(placement)
}
