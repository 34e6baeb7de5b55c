//! Prepares a model for the console, with the same code that the console would use.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clutch_core::clut::PERMUTED_ROWS;
use clutch_core::model::mesh::MissingTextures;
use clutch_core::model::tod::MAX_OBJECTS;
use clutch_core::model::{MeshBuilder, Meshes, ModelError, ObjectList, Pose, Tmd, Tod};
use clutch_core::tim::Tim;

use super::actions::{self, model_ids, Clip};
use super::settings::Settings;
use super::textures::{self, Texture};
use super::{beside, Import, Kind};
use crate::{extension, read_file, Error, Result};

/// The console's whole RAM, in words.
const MOST_WORDS: usize = (2 << 20) / 4;

/// A model as it goes into an executable.
#[derive(Clone, Debug, Default)]
pub struct Compiled {
    /// For [`Meshes::embedded`]: the TMD's objects, and then any baked frames.
    pub words: Vec<u32>,
    /// What its faces read.
    pub textures: Vec<Texture>,
    /// Its actions.
    pub clips: Vec<Clip>,
    /// The mesh for the first frame of each clip, if they are baked.
    pub baked: Vec<usize>,
    /// The named nodes of a glTF, with their object ids.
    pub parts: Vec<(String, u16)>,
    /// Every file that went into it.
    pub sources: Vec<PathBuf>,
    /// What was lost in converting it.
    pub notes: Vec<String>,
}

impl Settings {
    pub fn object_list(&self) -> ObjectList<'_> {
        match (&self.objects, &self.ids) {
            (Some(meshes), _) => ObjectList::Meshes(meshes),
            (None, Some(ids)) => ObjectList::Ids(ids),
            (None, None) => ObjectList::InOrder,
        }
    }

    fn check(&self, is_gltf: bool) -> Result<()> {
        let cause = if self.objects.is_some() && self.ids.is_some() {
            "`objects` and `ids` are two forms of one list"
        } else if is_gltf && self.textures.is_some() {
            "`textures` is for a TMD, since a glTF names its own"
        } else if !is_gltf && self.scale.is_some() {
            "`scale` is for a glTF, since a TMD is already in model units"
        } else {
            return Ok(());
        };
        Err(Error::new(cause).help("remove that key"))
    }
}

/// Reads the model that `settings` describe.
pub(crate) fn compile(settings: &Settings, missing: MissingTextures) -> Result<Compiled> {
    let path = settings.file.clone();
    let mut tmd = read_file(&path)?;
    let is_gltf = Kind::of(&tmd, &extension(&path)) == Some(Kind::Gltf);
    settings.check(is_gltf)?;
    let mut model = Compiled { sources: vec![path.clone()], ..Compiled::default() };
    let (mut tims, mut found, mut imported) = (Vec::new(), Vec::new(), Vec::new());
    if is_gltf {
        let import = Import::open(&path, settings.scale)?;
        (tmd, tims, model.parts, model.notes) =
            (import.tmd, import.tims, import.parts, import.notes);
        model.sources.extend(import.sources);
        imported = if import.animated { import.actions } else { Vec::new() };
    } else if let Some(files) = &settings.textures {
        for path in files.iter().cloned() {
            let bytes = read_file(&path)?;
            Tim::parse(&bytes).map_err(|error| Error::new(error).in_file(&path))?;
            tims.push(bytes);
            model.sources.push(path);
        }
    } else {
        let read = |path: PathBuf| Some((read_file(&path).ok()?, path));
        (tims, found) = beside::files(&path, "tim").into_iter().filter_map(read).unzip();
    }
    model.clips = actions::gather(settings, &imported, &mut model.sources)?;
    model.prepare(&tmd, &tims, settings, missing).map_err(|error| explain(error).in_file(&path))?;
    model
        .sources
        .extend(model.textures.iter().filter_map(|texture| found.get(texture.file)).cloned());
    Ok(model)
}

impl Compiled {
    /// Its meshes, as the console draws them.
    pub fn meshes(&self) -> Meshes<'_> {
        Meshes::embedded(&self.words)
    }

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

        let (objects, mut baked) = (settings.object_list(), Vec::new());
        let mut pose = Pose::<MAX_OBJECTS>::new();
        let words = build(|builder| {
            add_objects(builder, &self.textures)?;
            for clip in &self.clips {
                let mut ids = clip
                    .setup
                    .iter()
                    .chain([&clip.tod])
                    .flat_map(|tod| model_ids(Tod::embedded(tod)));
                if let Some(id) =
                    ids.find(|&id| objects.mesh(id).is_none_or(|mesh| mesh >= tmd.object_count()))
                {
                    return Err(ModelError::MissingMesh(id));
                }
                if settings.bake {
                    let action = clip.action();
                    baked.push(builder.add_action(self.meshes(), objects, &action, &mut pose)?);
                }
            }
            Ok(())
        })?;
        (self.words, self.baked) = (words, baked);
        Ok(())
    }
}

/// The words of the meshes that `add` adds.
pub(super) fn build(
    add: impl FnOnce(&mut MeshBuilder) -> std::result::Result<(), ModelError>,
) -> std::result::Result<Vec<u32>, ModelError> {
    let mut storage = vec![0; MOST_WORDS];
    let mut builder = MeshBuilder::new(&mut storage);
    add(&mut builder)?;
    Ok(builder.finish()?.words().to_vec())
}

pub(super) fn explain(error: ModelError) -> Error {
    match error {
        ModelError::StorageFull => Error::new("its meshes are larger than the console's RAM")
            .help("simplify the model, or bake fewer frames"),
        ModelError::MissingMesh(_) => {
            Error::new(error).help("list each id's mesh in `objects`, or each mesh's id in `ids`")
        }
        ModelError::NotTmd => Error::new(error).help("give a TMD, or export it as glTF (.glb)"),
        ModelError::Truncated(_) => Error::new(error).help("copy it again"),
        _ => Error::new(error),
    }
}
