//! Readies any model for a viewer: finds its files, measures it and gives it something to tint.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use clutch_core::color::Rgb;
use clutch_core::model::mesh::MissingTextures;
use clutch_core::model::tod::MAX_OBJECTS;
use clutch_core::model::{Face, ModelError, ObjectList, Pose, Tmd, Tod, Transform, Vec3};
use glam::DVec3;

use super::compile::{build, explain};
use super::settings::{ActionSettings, Settings};
use super::{beside, compile, Clip, Compiled, Kind};
use crate::{extension, read_file, Error, Result};

/// How many frames of each action are measured.
const SAMPLES: u32 = 32;

/// A model, and what a viewer must know of it.
#[derive(Clone, Debug)]
pub(crate) struct Showpiece {
    pub model: Compiled,
    /// The tint that shows it as it was made.
    pub tint: Rgb,
    /// The middle of a sphere that holds it throughout its actions.
    pub center: [i32; 3],
    pub radius: i32,
    /// The most faces in one copy.
    pub faces: usize,
}

impl Showpiece {
    /// The size of a pose that can play each of its actions.
    pub fn parts(&self) -> usize {
        let objects = |clip: &Clip| {
            let packets = Tod::embedded(&clip.tod).frames().flat_map(|frame| frame.packets());
            packets.map(|packet| packet.object).collect::<HashSet<_>>().len()
        };
        self.model.clips.iter().map(objects).max().unwrap_or(0).clamp(1, MAX_OBJECTS)
    }

    pub fn open(path: &Path) -> Result<Self> {
        let bytes = read_file(path)?;
        let mut settings = Settings { file: path.into(), ..Settings::default() };
        if Kind::of(&bytes, &extension(path)) == Some(Kind::Tod) {
            let error = Error::new("this is an animation, which has no meshes").in_file(path);
            return Err(error.help("choose its TMD, and the TODs beside that will play"));
        }
        if let Ok(tmd) = Tmd::parse(&bytes) {
            let action = |file: std::path::PathBuf| ActionSettings {
                name: beside::stem(&file),
                file: Some(file),
                ..ActionSettings::default()
            };
            let files = beside::animations(path, tmd.object_count());
            settings.actions = Some(files.into_iter().map(action).collect());
        }
        let model = compile(&settings, MissingTextures::Refuse).or_else(|error| {
            let mut model = compile(&settings, MissingTextures::White)?;
            model.notes.push(format!("faces with no TIM beside the model are plain: {error}"));
            Ok::<_, Error>(model)
        })?;
        let mut piece = Self { model, tint: Rgb::WHITE, center: [0; 3], radius: 0, faces: 0 };
        piece
            .whiten()
            .and_then(|()| piece.measure())
            .map_err(|error| explain(error).in_file(path))?;
        if piece.faces == 0 {
            return Err(Error::new("it has no faces to show").in_file(path));
        }
        Ok(piece)
    }

    /// Makes the colour that covers most of the model white, so that tints replace it.
    fn whiten(&mut self) -> std::result::Result<(), ModelError> {
        let meshes = self.model.meshes();
        let plain = |face: &Face| {
            let color = face.corners[0].color;
            let is_even = face.used_corners().iter().all(|corner| corner.color == color);
            (face.texture.is_none() && is_even).then_some(color)
        };
        let mut areas = HashMap::<Rgb, f64>::new();
        for face in meshes.iter().flat_map(|mesh| mesh.faces()) {
            let [a, b, c] = [0, 1, 2].map(|corner| point(face.corners[corner].position.into()));
            if let Some(color) = plain(&face) {
                *areas.entry(color).or_default() += (b - a).cross(c - a).length();
            }
        }
        let widest = areas.iter().max_by_key(|&(color, &area)| (area as u64, color.word()));
        let Some((&tint, _)) = widest.filter(|_| !areas.contains_key(&Rgb::WHITE)) else {
            return Ok(());
        };
        let whiten =
            |face: Face| if plain(&face) == Some(tint) { face.colored(Rgb::WHITE) } else { face };
        self.model.words = build(|builder| {
            meshes.iter().try_for_each(|mesh| builder.add(mesh.faces().map(whiten)).map(drop))
        })?;
        self.tint = tint;
        Ok(())
    }

    fn measure(&mut self) -> std::result::Result<(), ModelError> {
        let meshes = self.model.meshes();
        let mut poses: Vec<Vec<(usize, Transform)>> = Vec::new();
        let mut pose = Pose::<MAX_OBJECTS>::new();
        for action in self.model.clips.iter().map(|clip| clip.action()) {
            for frame in (0..action.length()).step_by(action.length().div_ceil(SAMPLES) as usize) {
                pose.seek(&action, frame)?;
                let parts = pose.parts().filter(|part| part.is_drawn());
                let placed = parts.filter_map(|part| {
                    Some((ObjectList::InOrder.mesh(part.model_id)?, part.transform))
                });
                poses.push(placed.collect());
            }
        }
        if poses.is_empty() {
            poses.push((0..meshes.count()).map(|mesh| (mesh, Transform::IDENTITY)).collect());
        }
        let faces: Vec<Vec<Face>> = meshes.iter().map(|mesh| mesh.faces().collect()).collect();
        let count = |pose: &Vec<(usize, _)>| pose.iter().map(|&(mesh, _)| faces[mesh].len()).sum();
        self.faces = poses.iter().map(count).max().unwrap_or(0);
        let points = poses.iter().flatten().flat_map(|&(mesh, transform)| {
            let corners = faces[mesh].iter().flat_map(Face::used_corners);
            corners.map(move |corner| point(transform * Vec3::from(corner.position)))
        });
        let (low, high) = (points.clone())
            .fold((DVec3::MAX, DVec3::MIN), |(low, high), point| (low.min(point), high.max(point)));
        let center = low.midpoint(high).round();
        self.center = center.to_array().map(|value| value as i32);
        self.radius = points.map(|point| point.distance(center)).fold(1.0, f64::max).ceil() as i32;
        Ok(())
    }
}

fn point(vector: Vec3) -> DVec3 {
    vector.to_array().map(f64::from).into()
}
