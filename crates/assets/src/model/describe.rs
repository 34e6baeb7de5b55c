//! What a TMD, a TOD or a glTF holds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use clutch_core::color::Rgb;
use clutch_core::model::tmd::{Polygon, Primitive};
use clutch_core::model::tod::Change;
use clutch_core::model::{ModelError, Shape, Tmd, Tod};
use clutch_core::time::Time;
use serde_json::{json, Value};

use super::actions::model_ids;
use super::compile::explain;
use super::{Import, Kind};
use crate::{extension, read_file, Result};

/// A JSON object of facts about the model or animation at `path`, whose `kind` is `tmd`, `tod` or
/// `gltf`. A glTF is described as it would be converted.
pub fn describe(path: &Path) -> Result<Value> {
    let bytes = read_file(path)?;
    let facts = match Kind::of(&bytes, &extension(path)) {
        Some(Kind::Tod) => describe_tod(&bytes),
        Some(Kind::Gltf) => describe_gltf(&Import::open(path, None)?),
        Some(Kind::Tmd) | None => describe_tmd(&bytes),
    };
    facts.map_err(|error| explain(error).in_file(path))
}

fn describe_tmd(bytes: &[u8]) -> std::result::Result<Value, ModelError> {
    let tmd = Tmd::parse(bytes)?;
    let mut kinds = BTreeMap::<String, usize>::new();
    let (mut white, mut unsupported) = (0, 0);
    let (mut pages, mut cluts) = (BTreeSet::new(), BTreeSet::new());
    for primitive in tmd.objects().flat_map(|object| object.primitives()) {
        let name = match primitive {
            Primitive::Polygon(polygon) => {
                if let Some(mapping) = polygon.mapping {
                    pages.insert([(mapping.page & 15) * 64, (mapping.page & 16) * 16]);
                    // A 16-bit texture has no CLUT.
                    cluts.extend(
                        (mapping.page & 0x100 == 0)
                            .then_some([(mapping.clut & 63) * 16, mapping.clut >> 6]),
                    );
                }
                let colors = &polygon.colors[..polygon.shape.corners()];
                white += usize::from(colors.iter().all(|&color| color == Rgb::WHITE));
                kind_name(&polygon)
            }
            Primitive::Other { mode } => {
                unsupported += 1;
                format!("unsupported mode {mode:#04x}")
            }
        };
        *kinds.entry(name).or_default() += 1;
    }
    let vertices = || {
        tmd.objects().flat_map(|object| (0..=u16::MAX).map_while(move |index| object.vertex(index)))
    };
    let along = |axis: usize| vertices().map(move |vertex| vertex[axis]);
    Ok(json!({
        "kind": "tmd",
        "objects": tmd.object_count(),
        "vertices": tmd.objects().map(|object| object.vertex_count()).sum::<usize>(),
        "normals": tmd.objects().map(|object| object.normal_count()).sum::<usize>(),
        "primitives": kinds.values().sum::<usize>(),
        "primitive_kinds": kinds,
        "white_primitives": white,
        "unsupported_primitives": unsupported,
        "texture_pages": pages,
        "cluts": cluts,
        "min": ([0, 1, 2].map(|axis| along(axis).min().unwrap_or(0))),
        "max": ([0, 1, 2].map(|axis| along(axis).max().unwrap_or(0))),
    }))
}

fn kind_name(polygon: &Polygon) -> String {
    let words = [
        Some(if polygon.normals.is_some() { "lit" } else { "unlit" }),
        Some(if polygon.gouraud { "Gouraud" } else { "flat" }),
        polygon.gradation.then_some("gradation"),
        polygon.mapping.map(|_| "textured"),
        polygon.double_sided.then_some("double-sided"),
        polygon.blended.then_some("semi-transparent"),
        Some(match polygon.shape {
            Shape::Line => "line",
            Shape::Triangle => "triangle",
            Shape::Quad => "quad",
        }),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn describe_tod(bytes: &[u8]) -> std::result::Result<Value, ModelError> {
    let tod = Tod::parse(bytes)?;
    let (mut kinds, mut objects) = (BTreeMap::<&str, usize>::new(), BTreeSet::new());
    for packet in tod.frames().flat_map(|frame| frame.packets()) {
        let name = match packet.change {
            Change::Attributes { .. } => "attribute",
            Change::Coordinate(coordinate) if coordinate.differential => "differential coordinate",
            Change::Coordinate(_) => "absolute coordinate",
            Change::Model(_) => "model id",
            Change::Parent(_) => "parent",
            Change::Matrix { .. } => "matrix",
            Change::Create => "create",
            Change::Remove => "remove",
            Change::Other(_) => "skipped",
        };
        *kinds.entry(name).or_default() += 1;
        objects.extend((!matches!(packet.change, Change::Other(_))).then_some(packet.object));
    }
    let frame_seconds = f64::from(tod.frame_time().ticks()) / f64::from(Time::TICKS_PER_SECOND);
    Ok(json!({
        "kind": "tod",
        "frames": tod.frame_count(),
        "seconds": (frame_seconds * f64::from(tod.length()) * 1000.0).round() / 1000.0,
        "objects": objects.len(),
        "model_ids": model_ids(tod).collect::<BTreeSet<_>>(),
        "packets": kinds,
    }))
}

fn describe_gltf(import: &Import) -> std::result::Result<Value, ModelError> {
    let animations = import.actions.iter().filter(|_| import.animated);
    let frames = animations.map(|action| (&action.name, Tod::embedded(&action.tod).length()));
    let mut facts = describe_tmd(&import.tmd)?;
    facts["kind"] = json!("gltf");
    facts["textures"] = json!(import.tims.len());
    facts["scale"] = json!(import.scale);
    facts["animations"] = json!(frames.collect::<BTreeMap<_, _>>());
    facts["notes"] = json!(import.notes);
    Ok(facts)
}
