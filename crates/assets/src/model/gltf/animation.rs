//! Reads the keys of glTF animations.

use std::collections::{HashMap, HashSet};

use glam::DVec4;
use gltf::json::animation::{self as json, Sampler};
use gltf::json::{Index, Node};

use super::accessor::read;
use super::document::{damaged, known, Document};
use crate::model::source::{self, Animation, Interpolation, Property, Track};

/// Every animation of `nodes`, which have these `indices` in the file. There are none if they move only
/// cameras, lights and empties, since that leaves the model still.
pub(super) fn read_all(
    document: &Document,
    nodes: &[source::Node],
    indices: &[Index<Node>],
    notes: &mut Vec<String>,
) -> Result<Vec<Animation>, String> {
    let places: HashMap<_, _> = indices.iter().zip(0..).collect();
    let (mut animations, mut morphing) = (Vec::new(), Vec::new());
    for (number, animation) in document.root.animations.iter().enumerate() {
        let name = animation.name.clone().unwrap_or_else(|| format!("action{number}"));
        let (mut tracks, mut morphs) = (Vec::new(), false);
        let mut add = |channel: &json::Channel| {
            let Some(&node) = places.get(&channel.target.node) else { return Ok(()) };
            let sampler = animation.samplers.get(channel.sampler.value());
            let sampler = sampler.ok_or_else(|| damaged("a sampler is missing"))?;
            let property = match known(&channel.target.path, "animation path")? {
                json::Property::Rotation => Property::Rotation,
                json::Property::Translation => Property::Translation,
                json::Property::Scale => Property::Scale,
                json::Property::MorphTargetWeights => {
                    // Exporters write a channel even for shape keys that stay at rest.
                    morphs |= read(document, sampler.output)?.iter().any(|&weight| weight != [0.0]);
                    return Ok(());
                }
            };
            track(document, sampler, node, property).map(|track| tracks.push(track))
        };
        animation
            .channels
            .iter()
            .try_for_each(&mut add)
            .map_err(|cause| format!("animation {name:?}: {cause}"))?;
        morphing.extend(morphs.then(|| name.clone()));
        animations.push(Animation { name, tracks });
    }
    if !morphing.is_empty() {
        notes.push(format!("shape keys do not move, so {morphing:?} play without theirs"));
    }
    let bones: HashSet<_> = document.root.skins.iter().flat_map(|skin| &skin.joints).collect();
    let mut moves_faces = vec![false; nodes.len()];
    for (place, (node, index)) in nodes.iter().zip(indices).enumerate().rev() {
        moves_faces[place] |= bones.contains(index) || document.get(*index)?.mesh.is_some();
        if let Some(parent) = node.parent {
            moves_faces[parent] |= moves_faces[place];
        }
    }
    if !animations.iter().flat_map(|it| &it.tracks).any(|track| moves_faces[track.node]) {
        animations.clear();
    }
    Ok(animations)
}

fn track(
    document: &Document,
    sampler: &Sampler,
    node: usize,
    property: Property,
) -> Result<Track, String> {
    let (interpolation, per_key) = match known(&sampler.interpolation, "kind of interpolation")? {
        json::Interpolation::Step => (Interpolation::Step, 1),
        json::Interpolation::Linear => (Interpolation::Linear, 1),
        json::Interpolation::CubicSpline => (Interpolation::CubicSpline, 3),
    };
    let times = read::<1>(document, sampler.input)?.into_flattened();
    let values: Vec<_> =
        read(document, sampler.output)?.into_iter().map(DVec4::from_array).collect();
    if times.is_empty() || values.len() != times.len() * per_key || !times.is_sorted() {
        return Err(damaged("its keys are missing or out of order"));
    }
    Ok(Track { node, property, interpolation, times, values })
}
