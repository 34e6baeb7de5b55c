//! One animation of a rig, sampled at each frame.

use clutch_core::time::Time;

use crate::model::source::{Animation, Node, Placement, Track};

/// How long a frame of an action lasts: a thirtieth of a second.
pub const FRAME_TICKS: u32 = Time::TICKS_PER_SECOND / 30;
/// Frames times nodes, over all animations. The console's RAM holds far fewer.
pub const MOST_PLACEMENTS: f64 = 1e6;

/// One animation.
pub struct Take<'a> {
    pub name: String,
    /// The place of each joint in each frame. There is a frame at each end.
    pub frames: Vec<Vec<Placement>>,
    /// The tracks of each joint.
    pub tracks: Vec<Vec<&'a Track>>,
    start: f64,
    seconds: f64,
}

impl<'a> Take<'a> {
    /// `nodes` has the source's node for each of `joints`. Its frames come out of `room`.
    pub(super) fn new(
        animation: &'a Animation,
        joints: &[Node],
        nodes: &[usize],
        starts_at_first_key: bool,
        room: &mut f64,
    ) -> Result<Self, String> {
        let mut tracks = vec![Vec::new(); joints.len()];
        animation.tracks.iter().for_each(|track| {
            nodes.binary_search(&track.node).into_iter().for_each(|joint| tracks[joint].push(track))
        });
        let end = animation
            .tracks
            .iter()
            .filter_map(|track| track.times.last().copied())
            .fold(0.0, f64::max);
        let first = animation.tracks.iter().map(|track| track.times[0]).fold(end, f64::min);
        let start = if starts_at_first_key { first.max(0.0) } else { 0.0 };
        let (name, seconds) = (animation.name.clone(), end - start);
        let last = (seconds * f64::from(Time::TICKS_PER_SECOND / FRAME_TICKS))
            .round()
            .max(f64::from(seconds > 0.0));
        *room -= (last + 1.0) * joints.len().max(1) as f64;
        if *room < 0.0 {
            return Err(format!("animation {name:?} ({seconds:.0} s) takes the file past {MOST_PLACEMENTS} frames times nodes; shorten it"));
        }
        let take = Self { name, frames: Vec::new(), tracks, start, seconds };
        let frame = |number: u32| {
            joints
                .iter()
                .enumerate()
                .map(|(index, joint)| take.at(joint, index, f64::from(number) / last.max(1.0)))
                .collect()
        };
        Ok(Self { frames: (0..=last as u32).map(frame).collect(), ..take })
    }

    pub(super) fn at(&self, joint: &Node, index: usize, moment: f64) -> Placement {
        let mut place = joint.rest;
        self.tracks[index]
            .iter()
            .for_each(|track| track.apply(self.start + moment * self.seconds, &mut place));
        place
    }

    /// How many frames make a loop: all but the last, if that repeats the first to within a unit.
    pub fn loop_frames(&self, units: f64) -> u32 {
        let (first, last) = (&self.frames[0], &self.frames[self.frames.len() - 1]);
        let is_same = |(a, b): (&Placement, &Placement)| {
            a.matrix().matrix3.abs_diff_eq(b.matrix().matrix3, 0.01)
                && a.translation.distance(b.translation) * units < 1.0
        };
        self.frames.len() as u32
            - u32::from(self.frames.len() > 1 && first.iter().zip(last).all(is_same))
    }
}
