//! Reads a glTF or an OBJ, and chooses its scale.

use std::path::Path;

use super::source::Source;
use super::{gltf, obj, Kind};
use crate::{extension, read_file, Error, Result};

/// The usual model units in a metre: 4 mm steps, and 128 m either way.
const UNITS: f64 = 256.0;
/// A model that reaches fewer units than this would lose its shape to rounding.
const TOO_SMALL: f64 = 16.0;

/// It leaves out the animations of a model that `is_still`.
pub fn read(path: &Path, is_still: bool) -> Result<Source> {
    let bytes = read_file(path)?;
    let source = match Kind::of(&bytes, &extension(path)) {
        Some(Kind::Obj) => obj::read(path, &bytes),
        _ => gltf::read(path, &bytes, is_still).map_err(Error::new),
    };
    let has_faces = |source: &Source| source.meshes.iter().any(|mesh| !mesh.faces.is_empty());
    let source = source.and_then(|source| {
        Some(source).filter(has_faces).ok_or_else(|| Error::new("its scene has no mesh to convert"))
    });
    source.map_err(|error| error.in_file(path))
}

/// The units in a metre, for a model that stays within `reach` metres of its origin.
pub fn choose_scale(
    reach: f64,
    wanted: Option<f64>,
    notes: &mut Vec<String>,
) -> std::result::Result<f64, String> {
    let most = f64::from(i16::MAX) / reach;
    if !most.is_normal() {
        return Err("its size is zero or infinite".into());
    }
    let power_below = |limit: f64| limit.log2().floor().exp2();
    let scale = match wanted {
        Some(scale) if scale > 0.0 && scale <= most => return Ok(scale),
        Some(scale) => {
            return Err(format!("a scale of {scale} does not fit its {reach:.2} m in 16 bits; use one above 0 and up to {}", power_below(most)))
        }
        None if most < UNITS => power_below(most),
        None if reach * UNITS < TOO_SMALL => power_below(2.0 * UNITS / reach),
        None => return Ok(UNITS),
    };
    notes.push(format!("it reaches {reach:.3} m, so a metre is {scale} units instead of {UNITS}"));
    Ok(scale)
}

/// The cause for a model of which rounding leaves nothing.
pub fn vanished(scale: f64) -> String {
    format!("every face rounds to nothing at {scale} units a metre; move the model to the origin, or raise its scale")
}

/// The cause for a model with more joints than a pose holds.
pub fn too_many_joints(count: usize) -> String {
    format!(
        "it has {count} joints, and a pose holds {}; join some",
        clutch_core::model::tod::MAX_OBJECTS
    )
}
