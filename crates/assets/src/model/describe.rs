//! What a model or an animation holds.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use clutch_core::color::Rgb;
use clutch_core::model::tmd::{Polygon, Primitive};
use clutch_core::model::tod::Change;
use clutch_core::model::{ModelError, Shape, Tmd, Tod, Vec3};
use clutch_core::time::Time;
use serde_json::{json, Value};

use super::actions::model_ids;
use super::compiled::{explain, Clip, Compiled, PlacedFace};
use super::Kind;
use crate::{extension, read_file, Result};

/// A JSON object of facts about the model or animation at `path`, whose `kind` is `tmd`, `tod`,
/// `gltf` or `obj`. The last two are described as the console would draw them.
pub fn describe(path: &Path) -> Result<Value> {
    let bytes = read_file(path)?;
    let facts = match Kind::of(&bytes, &extension(path)) {
        Some(Kind::Tod) => describe_tod(&bytes),
        Some(Kind::Gltf) => return describe_source(&Compiled::open(path)?, "gltf"),
        Some(Kind::Obj) => return describe_source(&Compiled::open(path)?, "obj"),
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
                let Polygon { normals, gouraud, gradation, mapping, double_sided, blended, .. } =
                    polygon;
                kind_name(
                    polygon.shape,
                    [
                        normals.is_some(),
                        gouraud,
                        gradation,
                        mapping.is_some(),
                        double_sided,
                        blended,
                    ],
                )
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

fn kind_name(
    shape: Shape,
    [lit, gouraud, gradation, textured, double_sided, blended]: [bool; 6],
) -> String {
    let words = [
        Some(if lit { "lit" } else { "unlit" }),
        Some(if gouraud { "Gouraud" } else { "flat" }),
        gradation.then_some("gradation"),
        textured.then_some("textured"),
        double_sided.then_some("double-sided"),
        blended.then_some("semi-transparent"),
        Some(match shape {
            Shape::Line => "line",
            Shape::Sprite => "sprite",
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

/// The keys are those of a TMD and more. The bounds hold it throughout its actions.
fn describe_source(model: &Compiled, kind: &str) -> Result<Value> {
    let first = model.clips.first().map(|clip| clip.action());
    let faces = model.faces(first.as_ref().map(|action| (action, 0)))?;
    let (mut kinds, mut vertices, mut normals) =
        (BTreeMap::<String, usize>::new(), HashSet::<Vec3>::new(), HashSet::new());
    for PlacedFace { face, points, .. } in &faces {
        let (first, corners) = (face.corners[0], face.used_corners());
        let colors_differ = corners.iter().any(|corner| corner.color != first.color);
        let gouraud = colors_differ || corners.iter().any(|corner| corner.normal != first.normal);
        let traits = [
            face.lit,
            gouraud,
            face.lit && colors_differ,
            face.texture.is_some(),
            false,
            face.blend.is_some(),
        ];
        *kinds.entry(kind_name(face.shape, traits)).or_default() += 1;
        vertices.extend(points);
        normals.extend(corners.iter().filter(|_| face.lit).map(|corner| corner.normal));
    }
    let (mut low, mut high) = ([i32::MAX; 3], [i32::MIN; 3]);
    // This many faces take a few seconds to pose.
    for pose in model.poses(600_000 / faces.len().max(1)) {
        for point in pose?.iter().flat_map(|face| &face.points).map(|point| point.to_array()) {
            (low, high) = (
                [0, 1, 2].map(|axis| low[axis].min(point[axis])),
                [0, 1, 2].map(|axis| high[axis].max(point[axis])),
            );
        }
    }
    let each_action = |fact: fn(&Clip) -> usize| {
        model.clips.iter().map(|clip| (&clip.name, fact(clip))).collect::<BTreeMap<_, _>>()
    };
    let is_white = |face: &&PlacedFace| {
        face.face.used_corners().iter().all(|corner| corner.color == Rgb::WHITE)
    };
    Ok(json!({
        "kind": kind,
        "objects": model.meshes().count(),
        "vertices": vertices.len(),
        "normals": normals.len(),
        "primitives": faces.len(),
        "triangles": faces.iter().map(|face| face.points.len() - 2).sum::<usize>(),
        "primitive_kinds": kinds,
        "white_primitives": faces.iter().filter(is_white).count(),
        "unsupported_primitives": 0,
        "texture_pages": model.textures.iter().map(|it| [it.source.pixels.x & !63, it.source.pixels.y & !255]).collect::<BTreeSet<_>>(),
        "cluts": model.textures.iter().filter(|it| !it.palettes.is_empty()).map(|it| [it.source.clut.x, it.source.clut.y]).collect::<BTreeSet<_>>(),
        "min": low,
        "max": high,
        "bytes": 4 * model.words.len(),
        "textures": model.textures.len(),
        "face_colors": model.meshes().colors().iter().count(),
        "scale": model.scale,
        "joints": model.joints(),
        "parts": model.parts.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        "markers": model.markers.iter().map(|(name, place)| (name, place.position.to_array())).collect::<BTreeMap<_, _>>(),
        "animations": each_action(|clip| clip.whole_action().length() as usize),
        "animation_bytes": each_action(Clip::bytes),
        "notes": model.notes,
    }))
}
