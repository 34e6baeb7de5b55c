//! Samples glTF animations at a fixed rate.

use std::collections::HashMap;

use glam::DVec4;
use gltf::json::animation::{Animation, Interpolation, Property, Sampler};

use super::accessor::read;
use super::document::{damaged, known, Document};
use super::nodes::{unit, Node, Placement};

/// Frames times nodes, over all animations. The console's RAM holds far fewer.
const MOST_PLACEMENTS: f64 = 1e6;
/// Key times are 32-bit, so a key meant for a frame may lie just after it.
const KEY_TOLERANCE: f64 = 1e-4;

/// One animation: for each frame, the place of every node.
pub(super) struct Clip {
    pub name: String,
    pub frames: Vec<Vec<Placement>>,
}

/// Every animation, at `rate` frames a second, with a frame at each end.
pub(super) fn sample(document: &Document, nodes: &[Node], rate: f64) -> Result<Vec<Clip>, String> {
    let places: HashMap<_, _> = nodes.iter().zip(0..).map(|(node, at)| (node.source, at)).collect();
    let mut room = MOST_PLACEMENTS;
    let mut clips = Vec::new();
    for (number, animation) in document.root.animations.iter().enumerate() {
        let name = animation.name.clone().unwrap_or_else(|| format!("action{number}"));
        let mut tracks: Vec<(usize, Track)> = Vec::new();
        for channel in &animation.channels {
            if let Some(&node) = places.get(&channel.target.node) {
                let property = known(&channel.target.path, "animation path")?;
                let track = Track::read(document, animation, channel.sampler.value(), property);
                let track = track.map_err(|cause| format!("animation {name:?}: {cause}"))?;
                tracks.extend(track.map(|track| (node, track)));
            }
        }
        let ends = tracks.iter().filter_map(|(_, track)| track.times.last().copied());
        let seconds = ends.fold(0.0, f64::max);
        let last = (seconds * rate).round().max(f64::from(seconds > 0.0));
        room -= (last + 1.0) * nodes.len().max(1) as f64;
        if room < 0.0 {
            return Err(format!(
                "animation {name:?} ({seconds:.0} s) takes the file past {MOST_PLACEMENTS} frames \
                 times nodes; shorten it"
            ));
        }
        let frames = (0..=last as usize).map(|frame| {
            let time = if frame == last as usize { seconds } else { frame as f64 / rate };
            let mut frame: Vec<_> = nodes.iter().map(|node| node.rest).collect();
            for (node, track) in &tracks {
                track.apply(time, &mut frame[*node]);
            }
            frame
        });
        clips.push(Clip { frames: frames.collect(), name });
    }
    Ok(clips)
}

/// The keys of one property of one node.
struct Track {
    property: Property,
    interpolation: Interpolation,
    times: Vec<f64>,
    /// One for each key; for a spline, three: the tangent in, the value and the tangent out.
    values: Vec<DVec4>,
}

impl Track {
    fn read(
        document: &Document,
        animation: &Animation,
        sampler: usize,
        property: Property,
    ) -> Result<Option<Self>, String> {
        let Sampler { input, interpolation, output, .. } =
            animation.samplers.get(sampler).ok_or_else(|| damaged("a sampler is missing"))?;
        if property == Property::MorphTargetWeights {
            // Exporters write a channel even for shape keys that stay at rest.
            if read(document, *output)?.iter().all(|&weight| weight == [0.0]) {
                return Ok(None);
            }
            return Err(
                "it morphs a mesh, and a TOD moves only rigid parts; remove the shape keys".into(),
            );
        }
        let interpolation = known(interpolation, "kind of interpolation")?;
        let times = read::<1>(document, *input)?.into_flattened();
        let values: Vec<_> = read(document, *output)?.into_iter().map(DVec4::from_array).collect();
        let per_key = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if times.is_empty() || values.len() != times.len() * per_key || !times.is_sorted() {
            return Err(damaged("its keys are missing or out of order"));
        }
        Ok(Some(Self { property, interpolation, times, values }))
    }

    fn apply(&self, time: f64, placement: &mut Placement) {
        let value = self.at(time);
        match self.property {
            Property::Rotation => placement.rotation = unit(value.into()),
            Property::Scale => placement.scale = value.truncate(),
            _ => placement.translation = value.truncate(),
        }
    }

    fn at(&self, time: f64) -> DVec4 {
        let value = |key: usize| match self.interpolation {
            Interpolation::CubicSpline => self.values[3 * key + 1],
            _ => self.values[key],
        };
        let next = self.times.partition_point(|&key| key <= time + KEY_TOLERANCE);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return value(key);
        }
        let span = self.times[next] - self.times[key];
        let t = ((time - self.times[key]) / span).max(0.0);
        let (from, to) = (value(key), value(next));
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear if self.property == Property::Rotation => {
                unit(from.into()).slerp(unit(to.into()), t).into()
            }
            Interpolation::Linear => from.lerp(to, t),
            Interpolation::CubicSpline => {
                let (leaving, arriving) = (self.values[3 * key + 2], self.values[3 * next]);
                from.lerp(to, t * t * (3.0 - 2.0 * t))
                    + (leaving * (1.0 - t) - arriving * t) * (span * t * (1.0 - t))
            }
        }
    }
}
