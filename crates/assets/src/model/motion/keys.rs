//! Writes skeletons and clips, with as few keys as follow the motion closely.

use clutch_core::model::animation::{Joint, Key, Track, FINE_BITS, QUATERNION_ONE};
use glam::DVec4;

use super::FRAME_TICKS;
use crate::model::source::{Placement, Property};

/// The largest number in a position's key. The difference of two must fit 16 bits.
const MOST_STEPS: f64 = 16_383.0;

/// One joint. Its place is in the console's axes and units.
pub struct JointInfo {
    pub parent: Option<usize>,
    pub id: u16,
    pub model_id: u16,
    pub attributes: u32,
    pub rest: Placement,
}

/// One animation of all the joints.
pub struct Motion<'a> {
    /// At least 1. The first and the last lie at its ends.
    pub frames: u32,
    pub frame_ticks: u32,
    /// How many spans lie between the keys of its source, which may not fall on frames.
    pub source_spans: usize,
    /// The place of a joint, at a moment from 0 to 1.
    pub at: Box<dyn Fn(usize, f64) -> Placement + 'a>,
    /// Whether a property of a joint jumps from key to key.
    pub steps: Box<dyn Fn(usize, Property) -> bool + 'a>,
}

impl<'a> Motion<'a> {
    /// One frame, with each of `joints` at rest.
    pub fn still(joints: &'a [JointInfo]) -> Self {
        let (at, steps) = (Box::new(|joint: usize, _| joints[joint].rest), Box::new(|_, _| false));
        Self { frames: 1, frame_ticks: FRAME_TICKS, source_spans: 0, at, steps }
    }
}

/// The words of a skeleton, and of a clip for it.
#[derive(Clone, Debug)]
pub struct Keys {
    /// For `Skeleton::embedded`.
    pub skeleton: Vec<u32>,
    /// For `PoseClip::embedded`.
    pub clip: Vec<u32>,
}

/// A joint may be out by `distance` units, and by `angle` radians or that share of its scale.
pub fn encode(joints: &[JointInfo], motions: &[Motion], distance: f64, angle: f64) -> Vec<Keys> {
    let mut clips: Vec<_> =
        motions.iter().map(|motion| vec![motion.frames, motion.frame_ticks]).collect();
    let mut skeleton = Vec::new();
    for (index, joint) in joints.iter().enumerate() {
        let sample = |motion: &Motion| {
            let spans = 2 * (motion.frames - 1);
            (0..=spans)
                .map(|at| (motion.at)(index, f64::from(at) / f64::from(spans.max(1))))
                .collect::<Vec<_>>()
        };
        let samples: Vec<_> = motions.iter().map(sample).collect();
        let reach = samples
            .iter()
            .flatten()
            .chain([&joint.rest])
            .map(|place| place.translation.abs().max_element())
            .fold(0.0, f64::max);
        let shift = (reach * f64::from(1 << FINE_BITS) / MOST_STEPS).log2().ceil().clamp(0.0, 24.0);
        let channels = [
            Channel {
                property: Property::Rotation,
                unit: QUATERNION_ONE.into(),
                tolerance: angle / 2.0,
            },
            Channel {
                property: Property::Translation,
                unit: (f64::from(FINE_BITS) - shift).exp2(),
                tolerance: distance,
            },
            Channel { property: Property::Scale, unit: 4096.0, tolerance: angle },
        ];
        let [rotation, position, _] =
            channels.each_ref().map(|channel| channel.key(channel.value(&joint.rest)));
        let JointInfo { parent, id, model_id, attributes, .. } = *joint;
        let parent = parent.map_or(Joint::NO_PARENT, |parent| parent as u8);
        skeleton.extend(
            Joint { parent, shift: shift as u8, id, model_id, attributes, rotation, position }
                .words(),
        );

        // A skeleton holds no scale, so a clip has keys for any but 1.
        let rest = Placement { scale: Placement::IDENTITY.scale, ..joint.rest };
        for ((motion, samples), words) in motions.iter().zip(&samples).zip(&mut clips) {
            let [turns, moves, scales] =
                channels.each_ref().map(|channel| channel.track(motion, index, samples, &rest));
            let scaled = if scales.1.is_empty() { 0 } else { Track::SCALED };
            words.push(turns.0 | (moves.0 | scaled) << 16);
            words.extend(
                turns
                    .1
                    .into_iter()
                    .chain(moves.1)
                    .chain((scaled != 0).then_some(scales.0))
                    .chain(scales.1),
            );
        }
    }
    clips.into_iter().map(|clip| Keys { skeleton: skeleton.clone(), clip }).collect()
}

/// One property of one joint.
struct Channel {
    property: Property,
    /// What stands for 1.0 in its keys.
    unit: f64,
    tolerance: f64,
}

impl Channel {
    fn value(&self, place: &Placement) -> DVec4 {
        match self.property {
            Property::Rotation => place.rotation.into(),
            Property::Translation => place.translation.extend(0.0),
            Property::Scale => place.scale.extend(0.0),
        }
    }

    fn key(&self, value: DVec4) -> Key {
        Key::new(
            (value * self.unit)
                .round()
                .to_array()
                .map(|part| (part as i32).clamp(-QUATERNION_ONE, QUATERNION_ONE)),
        )
    }

    /// `value`, or its negative if that is the same rotation and lies nearer to `other`.
    fn near(&self, value: DVec4, other: DVec4) -> DVec4 {
        if self.property == Property::Rotation && value.dot(other) < 0.0 {
            -value
        } else {
            value
        }
    }

    /// How far each of `samples` is from what evenly spaced `keys` give at its moment.
    fn errors<'a>(
        &'a self,
        keys: &'a [DVec4],
        samples: &'a [DVec4],
    ) -> impl Iterator<Item = f64> + 'a {
        samples.iter().enumerate().map(move |(number, &sample)| {
            let at = (number * (keys.len() - 1)) as f64 / (samples.len() - 1).max(1) as f64;
            let value =
                keys[at as usize].lerp(keys[(at as usize + 1).min(keys.len() - 1)], at.fract());
            let value =
                if self.property == Property::Rotation { value.normalize_or_zero() } else { value };
            value.distance(self.near(sample, value))
        })
    }

    /// The word of its [`Track`], and its keys.
    fn track(
        &self,
        motion: &Motion,
        joint: usize,
        samples: &[Placement],
        rest: &Placement,
    ) -> (u32, Vec<u32>) {
        let samples: Vec<_> = samples.iter().map(|place| self.value(place)).collect();
        let fits =
            |keys: &[DVec4]| self.errors(keys, &samples).all(|error| error <= self.tolerance);
        let spaced = |spans: usize| {
            let (mut last, spans) = (samples[0], spans.min(Track::KEYS as usize - 1));
            let mut key = |at: usize| {
                last = self
                    .near(self.value(&(motion.at)(joint, at as f64 / spans.max(1) as f64)), last);
                last
            };
            (0..=spans).map(&mut key).collect::<Vec<_>>()
        };
        let frames = motion.frames as usize - 1;
        let (keys, steps) = if fits(&[self.value(rest)]) {
            (Vec::new(), 0)
        } else if fits(&samples[..1]) {
            (spaced(0), 0)
        } else if (motion.steps)(joint, self.property) {
            (spaced(frames), Track::STEPS)
        } else {
            let most = [motion.source_spans.clamp(1, 2 * frames), frames];
            let steps = std::iter::successors(Some(1), |spans| Some(spans + 1 + spans / 2));
            let mut fewer: Vec<_> =
                steps.take_while(|&spans| spans < frames).chain([most[0].min(frames)]).collect();
            fewer.sort_unstable();
            let found = fewer.into_iter().map(spaced).find(|keys| fits(keys));
            // Past the tolerance the closer wins, and within it the shorter.
            let rank = |keys: &Vec<DVec4>| {
                (self.errors(keys, &samples).fold(self.tolerance, f64::max).to_bits(), keys.len())
            };
            (found.or_else(|| most.into_iter().map(spaced).min_by_key(rank)).unwrap_or_default(), 0)
        };
        (keys.len() as u32 | steps, keys.into_iter().flat_map(|value| self.key(value).0).collect())
    }
}
