//! Prepares the model that a manifest's entry describes.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clutch_core::clut::PERMUTED_ROWS;
use clutch_core::model::mesh::MissingTextures;
use clutch_core::model::tmd::Primitive;
use clutch_core::model::tod::MAX_OBJECTS;
use clutch_core::model::{MeshBuilder, ModelError, Pose, Repeat, Shape, Tmd, Tod};
use clutch_core::tim::Tim;

use super::actions::{self, model_ids};
use super::compiled::{build, explain, Clip, ClipData, Compiled, MOST_WORDS};
use super::import::import;
use super::motion::from_tod;
use super::read::read;
use super::settings::Settings;
use super::source::{Mesh, Source};
use super::textures::{self, Texture};
use super::{beside, Import, Kind};
use crate::{extension, read_file, Error, Result};

/// Actions that take more bytes than this in all are worth a note.
const MANY_ACTION_BYTES: usize = 128 << 10;

/// Reads the model that `settings` describe.
pub(crate) fn compile(settings: &Settings, missing: MissingTextures) -> Result<Compiled> {
    let path = &settings.file;
    let bytes = read_file(path)?;
    let is_tmd = !Kind::is_source(Kind::of(&bytes, &extension(path)));
    settings.check(is_tmd)?;
    let mut model = if is_tmd {
        from_tmd(&bytes, settings, missing)
    } else {
        let source = read(path, settings.actions.as_ref().is_some_and(Vec::is_empty))?;
        let scale = settings.scale_for(&source).map_err(|cause| Error::new(cause).in_file(path))?;
        from_source(source, &Settings { scale, ..settings.clone() })
    }?;
    model.sources.insert(0, path.clone());
    for clip in model.clips.iter_mut().filter(|clip| matches!(clip.data, ClipData::Tod(..))) {
        if let Some(keys) = from_tod(&clip.whole_action()) {
            clip.data = ClipData::Keys(keys);
        }
    }
    let total: usize = model.clips.iter().map(Clip::bytes).sum();
    if total > MANY_ACTION_BYTES {
        let costs: Vec<_> =
            model.clips.iter().map(|clip| format!("{} {}", clip.name, clip.bytes())).collect();
        model.notes.push(format!("its {} actions take {total} bytes if all are used; list those that you need under `actions`. In bytes: {}", costs.len(), costs.join(", ")));
    }
    Ok(model)
}

fn from_source(source: Source, settings: &Settings) -> Result<Compiled> {
    let in_file = |error: Error| error.in_file(&settings.file);
    let files = source.files.clone();
    if !is_best_direct(&source, settings) {
        let mut model = Compiled {
            sources: files,
            ..import(source, settings).map_err(|cause| in_file(Error::new(cause)))?
        };
        model.clips = actions::gather(settings, &model.clips, &mut model.sources)?;
        model.check_and_bake(settings).map_err(|error| in_file(explain(error)))?;
        return Ok(model);
    }
    let Import { tmd, tims, actions, animated, parts, scale, notes, .. } =
        Import::of(source, settings).map_err(|cause| in_file(Error::new(cause)))?;
    let mut model =
        Compiled { parts, notes, scale: Some(scale), sources: files, ..Compiled::default() };
    let clips = actions.into_iter().filter(|_| animated).map(|action| Clip {
        name: action.name,
        data: ClipData::Tod(action.tod, None),
        frames: 0..action.loop_frames,
        repeat: Repeat::Loop,
    });
    model.clips = actions::gather(settings, &clips.collect::<Vec<_>>(), &mut model.sources)?;
    model
        .prepare(&tmd, &tims, settings, MissingTextures::Refuse)
        .map_err(|error| in_file(explain(error)))?;
    Ok(model)
}

/// Whether to make direct meshes, as of a TMD. Baking merges those quickest, and a lone box has a loop of its own.
fn is_best_direct(source: &Source, settings: &Settings) -> bool {
    let is_box = |mesh: &Mesh| {
        mesh.faces.len() == 12 && mesh.faces.iter().all(|face| face.surface.texture.is_none())
    };
    let is_small_box = source.nodes.len() == 1
        && source.meshes.iter().all(is_box)
        && source.rest_reach() * settings.scale.unwrap_or(256.0) < 128.0;
    (settings.bake && !source.animations.is_empty() || is_small_box) && !source.bends()
}

fn from_tmd(tmd: &[u8], settings: &Settings, mut missing: MissingTextures) -> Result<Compiled> {
    let (mut model, mut tims, mut found) = (Compiled::default(), Vec::new(), Vec::new());
    if let Some(files) = &settings.textures {
        for path in files.iter().cloned() {
            let bytes = read_file(&path)?;
            Tim::parse(&bytes).map_err(|error| Error::new(error).in_file(&path))?;
            tims.push(bytes);
            model.sources.push(path);
        }
    } else {
        let read = |path: PathBuf| Some((read_file(&path).ok()?, path));
        (tims, found) = beside::files(&settings.file, "tim").into_iter().filter_map(read).unzip();
        // A sprite cannot be untextured, so one with no TIM at all may be meant as a plain mark.
        if tims.is_empty() && Tmd::parse(tmd).is_ok_and(|tmd| only_sprites_are_textured(&tmd)) {
            missing = MissingTextures::White;
            model.notes.push("no TIM lies beside it, so its sprites are white dots".into());
        }
    }
    model.clips = actions::gather(settings, &[], &mut model.sources)?;
    model
        .prepare(tmd, &tims, settings, missing)
        .map_err(|error| explain(error).in_file(&settings.file))?;
    model
        .sources
        .extend(model.textures.iter().filter_map(|texture| found.get(texture.file)).cloned());
    Ok(model)
}

fn only_sprites_are_textured(tmd: &Tmd) -> bool {
    let primitives = tmd.objects().flat_map(|object| object.primitives());
    let mut shapes = primitives.filter_map(|primitive| match primitive {
        Primitive::Polygon(polygon) => polygon.mapping.map(|_| polygon.shape),
        Primitive::Other { .. } => None,
    });
    shapes.next() == Some(Shape::Sprite) && shapes.all(|shape| shape == Shape::Sprite)
}

impl Compiled {
    fn prepare(
        &mut self,
        tmd: &[u8],
        tims: &[Vec<u8>],
        settings: &Settings,
        missing: MissingTextures,
    ) -> std::result::Result<(), ModelError> {
        let tmd = Tmd::parse(tmd)?;
        let add_objects = |builder: &mut MeshBuilder, textures: &[Texture]| {
            let sources: Vec<_> = textures.iter().map(|texture| texture.source).collect();
            builder.add_tmd(&tmd, &sources, missing)
        };
        // A first pass shows which of the candidates the faces really read.
        let candidates =
            textures::candidates(&tmd, tims, settings.spare_rows.unwrap_or(PERMUTED_ROWS));
        self.words = build(|builder| add_objects(builder, &candidates))?;
        let read =
            self.meshes().iter().flat_map(|mesh| mesh.faces()).filter_map(|face| face.texture);
        let read: BTreeSet<_> = read.flat_map(|texture| [texture.texture, texture.clut]).collect();
        self.textures =
            read.into_iter().map(|index| candidates[usize::from(index)].clone()).collect();
        self.words = build(|builder| add_objects(builder, &self.textures))?;
        self.check_and_bake(settings)
    }

    /// Checks that each TOD's parts have meshes, and adds the baked frames if they are wanted.
    fn check_and_bake(&mut self, settings: &Settings) -> std::result::Result<(), ModelError> {
        let (meshes, objects) = (self.meshes(), settings.object_list());
        for clip in &self.clips {
            let ClipData::Tod(tod, setup) = &clip.data else { continue };
            let mut ids = setup.iter().chain([tod]).flat_map(|tod| model_ids(Tod::embedded(tod)));
            if let Some(id) =
                ids.find(|&id| objects.mesh(id).is_none_or(|mesh| mesh >= meshes.count()))
            {
                return Err(ModelError::MissingMesh(id));
            }
        }
        if !settings.bake || self.clips.is_empty() {
            return Ok(());
        }
        let (mut storage, mut pose) = (vec![0; MOST_WORDS], Box::new(Pose::<MAX_OBJECTS>::new()));
        let mut builder = MeshBuilder::new(&mut storage);
        let shared = builder.add_all(meshes)?;
        let bake = |clip| builder.add_action(meshes, objects, &Clip::action(clip), &mut pose);
        let baked = self.clips.iter().map(bake).collect::<std::result::Result<_, _>>()?;
        (self.words, self.baked) = (builder.finish_sharing(shared)?.0.words().to_vec(), baked);
        Ok(())
    }
}
