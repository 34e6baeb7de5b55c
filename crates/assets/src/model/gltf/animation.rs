//! Reads the keys of glTF animations.

use std::collections::HashMap;

use glam::DVec4;
use gltf::json::animation::{self as json, Sampler};
use gltf::json::{Index, Node};

use super::accessor::read;
use super::document::{damaged, known, Document};
use crate::model::source::{Animation, Interpolation, Property, Track};

/// Every animation of the nodes that have these `indices` in the file.
pub(super) fn read_all(
    document: &Document,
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
    if let (Some(name), true) = (morphing.first(), animations.iter().all(|it| it.tracks.is_empty()))
    {
        return Err(format!("animation {name:?}: it morphs a mesh, and only bones and nodes can move; remove the shape keys"));
    } else if !morphing.is_empty() {
        notes.push(format!("shape keys do not move, so {morphing:?} play without theirs"));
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
