//! A source as a TMD, with its TODs and TIMs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clutch_core::model::tod::MAX_OBJECTS;
use clutch_core::time::Time;
use glam::{DAffine3, DVec3};

use super::tmd::{write_tmd, Page, Primitive};
use super::tod::{write_tod, Coordinate, Part};
use crate::model::motion::{Rig, Rigging, FRAME_TICKS};
use crate::model::read::{choose_scale, read, too_many_joints, vanished};
use crate::model::settings::Settings;
use crate::model::shape::{self, Polygon, TexelGrid};
use crate::model::sheets::{self, Sheet};
use crate::model::source::{transform, Placement, Source, Surface};
use crate::{Error, Result};

/// A glTF or an OBJ in Sony's formats.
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

/// One animation.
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
    /// Converts a glTF or an OBJ, with `scale` model units to a metre. Without one it is 256, or the
    /// nearest power of two at which the model fits and keeps its shape.
    pub fn open(path: &Path, scale: Option<f64>) -> Result<Self> {
        Self::of(read(path, false)?, &Settings { scale, ..Settings::default() })
            .map_err(|cause| Error::new(cause).in_file(path))
    }

    pub(in crate::model) fn of(
        mut source: Source,
        settings: &Settings,
    ) -> std::result::Result<Self, String> {
        let (mut notes, animated) =
            (std::mem::take(&mut source.notes), !source.animations.is_empty());
        if source.bends() {
            notes.push("a TOD moves only rigid parts, so the skin opens at its joints; name the file itself in the manifest to keep it whole".into());
        }
        let still_reach = source.rest_reach();
        if !animated {
            put_in_place(&mut source);
        }
        let rig = Rig::new(
            &source,
            Rigging { is_rigid: true, starts_at_first_key: settings.starts_at_first_key() },
        )?;
        if animated && rig.joints.len() > MAX_OBJECTS {
            return Err(too_many_joints(rig.joints.len()));
        }
        let scale = choose_scale(
            if animated { rig.reach() } else { still_reach },
            settings.scale,
            &mut notes,
        )?;
        let images = source.materials.paint()?;
        let sheets = sheets::convert(&images, settings.wishes()?, &mut notes)?;
        let grids: Vec<_> = sheets
            .iter()
            .map(|sheet| TexelGrid {
                size: sheet.size,
                is_padded: [false; 2],
                blended: sheet.blended,
            })
            .collect();
        let wraps: Vec<_> = images.iter().map(|image| image.wrap).collect();
        let total = rig
            .joints
            .iter()
            .filter_map(|joint| joint.mesh)
            .map(|mesh| rig.meshes[mesh].faces.len())
            .sum();

        let (mut objects, mut known, mut numbers) = (Vec::new(), HashMap::new(), Vec::new());
        for mesh in &rig.meshes {
            let mut faces = mesh.faces.clone();
            transform(&mut faces, DAffine3::from_scale(DVec3::splat(scale)));
            settings.choose_sides(&mut faces, &images, &[]);
            if let Some(share) = settings.triangle_shares(total)?.first() {
                faces = shape::simplify(&faces, (share * faces.len() as f64) as usize).0;
            }
            let polygons =
                shape::round(&shape::cut(shape::join(faces), &wraps, None)?, &[], &grids);
            let primitives: Vec<_> =
                polygons.into_iter().map(|polygon| primitive(polygon, &sheets)).collect();
            numbers.push((!primitives.is_empty()).then(|| {
                *known.entry(primitives).or_insert_with_key(|primitives| {
                    objects.push(primitives.clone());
                    objects.len() - 1
                })
            }));
        }
        if objects.is_empty() {
            return Err(vanished(scale));
        }

        let parts: Vec<_> = rig
            .joints
            .iter()
            .map(|joint| Part {
                parent: joint.parent,
                object: joint.mesh.and_then(|mesh| numbers[mesh]),
            })
            .collect();
        let action = |name: &str, frames: &[Vec<Placement>], loop_frames| {
            let frames: Vec<Vec<_>> = frames
                .iter()
                .map(|frame| {
                    frame.iter().map(|place| Coordinate::of(place.on_console(scale))).collect()
                })
                .collect();
            let sixtieths = (FRAME_TICKS * 60 / Time::TICKS_PER_SECOND) as u16;
            ImportedAction {
                name: name.into(),
                tod: write_tod(&parts, &frames, sixtieths),
                loop_frames,
            }
        };
        let mut actions: Vec<_> = rig
            .takes
            .iter()
            .map(|take| action(&take.name, &take.frames, take.loop_frames(scale)))
            .collect();
        if !animated && parts.len() <= MAX_OBJECTS {
            actions.push(action("rest", &[vec![Placement::IDENTITY; parts.len()]], 1));
        }
        let names = rig
            .joints
            .iter()
            .zip(1..=MAX_OBJECTS as u16)
            .filter_map(|(joint, id)| Some((joint.name.clone()?, id)));
        let tims = sheets.into_iter().map(|sheet| sheet.tim).collect();
        Ok(Self {
            tmd: write_tmd(&objects)?,
            tims,
            actions,
            animated,
            parts: names.collect(),
            scale,
            notes,
            sources: source.files.clone(),
        })
    }
}

/// Moves each node's faces into the scene's space, so that a TMD is whole by itself.
fn put_in_place(source: &mut Source) {
    let (matrices, meshes) = (source.rest_matrices(), std::mem::take(&mut source.meshes));
    for (node, matrix) in source.nodes.iter_mut().zip(matrices) {
        node.rest = Placement::IDENTITY;
        if let Some(index) = &mut node.mesh {
            let mut mesh = meshes[std::mem::replace(index, source.meshes.len())].clone();
            transform(&mut mesh.faces, matrix);
            source.meshes.push(mesh);
        }
    }
}

fn primitive(Polygon { mut corners, surface, .. }: Polygon, sheets: &[Sheet]) -> Primitive {
    let Surface { lit, double_sided, blended, texture } = surface;
    let sheet = texture.map(|index| &sheets[index]);
    let origin = sheet.map_or([0; 2], |sheet| sheet.origin);
    corners
        .iter_mut()
        .for_each(|corner| corner.uv = [0, 1].map(|axis| origin[axis] + corner.uv[axis]));
    let texture = sheet.map(|sheet| Page { page: sheet.page, clut: sheet.clut });
    Primitive { corners, surface: Surface { lit, double_sided, blended, texture } }
}
