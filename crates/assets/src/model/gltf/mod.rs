//! Converts glTF 2.0 to TMD, TOD and TIM.

mod accessor;
mod animation;
mod attach;
mod container;
mod document;
mod material;
mod mesh;
mod nodes;
mod primitives;
mod quads;
mod rig;
mod texture;
mod tiling;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clutch_core::model::tod::MAX_OBJECTS;

use self::document::Document;
use self::rig::Rig;
use self::texture::Textures;
use super::write_tmd::write_tmd;
use super::write_tod::{write_tod, Part};
use crate::{read_file, Error, Result};

/// The usual model units in a metre: 4 mm steps, and 128 m either way.
const UNITS: f64 = 256.0;
/// A model that reaches fewer units than this would lose its shape to rounding.
const TOO_SMALL: f64 = 16.0;
/// How many sixtieths of a second lie between the frames of an animation.
const SIXTIETHS: u16 = 2;

/// A glTF file in the console's formats.
#[derive(Clone, Debug)]
pub struct Import {
    /// The meshes. If nothing is animated, they are already in their places.
    pub tmd: Vec<u8>,
    /// The textures, at the places in VRAM that the TMD names.
    pub tims: Vec<Vec<u8>>,
    /// The animations. A file with none has one, of one frame, that holds its hierarchy, unless
    /// that has more nodes than a TOD can.
    pub actions: Vec<ImportedAction>,
    /// Whether the file has animations.
    pub animated: bool,
    /// The name of each node that has one, with its object id in the TODs.
    pub parts: Vec<(String, u16)>,
    /// Model units in a metre.
    pub scale: f64,
    /// What had to be changed to fit.
    pub notes: Vec<String>,
    /// The buffers and images that were read from beside it.
    pub sources: Vec<PathBuf>,
}

/// One glTF animation.
#[derive(Clone, Debug)]
pub struct ImportedAction {
    /// Its name in the file.
    pub name: String,
    /// A TOD that sets up every part, at 30 frames a second.
    pub tod: Vec<u8>,
    /// How many frames make a loop: all but the last, if that repeats the first.
    pub loop_frames: u32,
}

impl Import {
    /// Converts a `.gltf` or `.glb` file, with `scale` model units to a metre. Without one it is
    /// 256, or the nearest power of two at which the model fits and keeps its shape.
    pub fn open(path: &Path, scale: Option<f64>) -> Result<Self> {
        let bytes = read_file(path)?;
        let document = Document::parse(path, &bytes);
        let import = document.and_then(|document| Self::convert(document, scale));
        import.map_err(|cause| Error::new(cause).in_file(path))
    }

    fn convert(mut document: Document, scale: Option<f64>) -> std::result::Result<Self, String> {
        let nodes = nodes::walk(&document)?;
        let mut textures = Textures::default();
        let faces = attach::faces(&document, &nodes, &mut textures)?;
        let clips = animation::sample(&document, &nodes, f64::from(60 / SIXTIETHS))?;
        let animated = !clips.is_empty();
        let rig = Rig::new(&nodes, faces, clips)?;
        let count = rig.parents.len();
        if animated && count > MAX_OBJECTS {
            return Err(format!("it has {count} parts, and a TOD moves {MAX_OBJECTS}; join some"));
        }

        let mut notes = Vec::new();
        let scale = choose_scale(rig.reach(), scale, &mut notes)?;
        let textures = textures.convert(&mut document, &mut notes)?;
        let (mut objects, mut known) = (Vec::new(), HashMap::new());
        let mut parts = Vec::new();
        for (faces, &parent) in rig.faces.iter().zip(&rig.parents) {
            let primitives = primitives::round(faces, scale, &textures);
            let object = (!primitives.is_empty()).then(|| {
                *known.entry(primitives).or_insert_with_key(|primitives| {
                    objects.push(primitives.clone());
                    objects.len() - 1
                })
            });
            parts.push(Part { parent, object });
        }
        if objects.is_empty() {
            return Err(format!(
                "every face rounds to nothing at {scale} units a metre; move the model to the \
                 origin, or raise its scale"
            ));
        }

        let action = |clip: &animation::Clip| {
            let frames: Vec<Vec<_>> = (clip.frames.iter())
                .map(|frame| frame.iter().map(|&place| rig::coordinate(place, scale)).collect())
                .collect();
            let repeats = frames.len() > 1 && rig::same_pose(&frames[0], &frames[frames.len() - 1]);
            ImportedAction {
                name: clip.name.clone(),
                tod: write_tod(&parts, &frames, SIXTIETHS),
                loop_frames: frames.len() as u32 - u32::from(repeats),
            }
        };
        let name = |&source| document.root.get::<gltf::json::Node>(source)?.name.clone();
        let names = rig.sources.iter().map(name).zip(1..=MAX_OBJECTS as u16);
        Ok(Self {
            tmd: write_tmd(&objects)?,
            tims: textures.into_iter().map(|texture| texture.tim).collect(),
            actions: rig.clips.iter().filter(|_| count <= MAX_OBJECTS).map(action).collect(),
            animated,
            parts: names.filter_map(|(name, id)| Some((name?, id))).collect(),
            scale,
            notes,
            sources: document.files,
        })
    }
}

/// The units in a metre, for a model that stays within `reach` metres of its origin.
fn choose_scale(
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
            return Err(format!(
                "a scale of {scale} does not fit its {reach:.2} m in 16 bits; use one above 0 and \
                 up to {}",
                power_below(most)
            ))
        }
        None if most < UNITS => power_below(most),
        None if reach * UNITS < TOO_SMALL => power_below(2.0 * UNITS / reach),
        None => return Ok(UNITS),
    };
    notes.push(format!("it reaches {reach:.3} m, so a metre is {scale} units instead of {UNITS}"));
    Ok(scale)
}
