//! A model that no manifest describes.

use std::path::{Path, PathBuf};

use clutch_core::model::mesh::MissingTextures;
use clutch_core::model::{Face, Tmd};

use super::compile::compile;
use super::compiled::{build, explain, Compiled};
use super::settings::{ActionSettings, Settings};
use super::{beside, Kind};
use crate::{extension, read_file, Error, Result};

impl Compiled {
    /// Reads a glTF, an OBJ, or a TMD with the TIMs and TODs beside it that fit it. A face whose TIM is
    /// missing is plain, with a note.
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = read_file(path)?;
        let mut settings = Settings { file: path.into(), ..Settings::default() };
        if Kind::of(&bytes, &extension(path)) == Some(Kind::Tod) {
            let error = Error::new("this is an animation, which has no meshes").in_file(path);
            return Err(error.help("choose its TMD, and the TODs beside that will play"));
        }
        if Kind::is_source(Kind::of(&bytes, &extension(path))) {
            return compile(&settings, MissingTextures::Refuse);
        } else if let Ok(tmd) = Tmd::parse(&bytes) {
            let action = |file: PathBuf| ActionSettings {
                name: beside::stem(&file),
                file: Some(file),
                ..ActionSettings::default()
            };
            let files = beside::animations(path, tmd.object_count());
            settings.actions = Some(files.into_iter().map(action).collect());
        }
        compile(&settings, MissingTextures::Refuse).or_else(|error| {
            let mut model = compile(&settings, MissingTextures::White)?;
            model.notes.push(format!("faces with no TIM beside the model are plain: {error}"));
            Ok(model)
        })
    }

    /// Reads a model as a manifest's entry with these other `keys` would.
    #[doc(hidden)]
    pub fn open_with(path: &Path, keys: &str) -> Result<Self> {
        let settings = toml::from_str(&format!("file = ''\n{keys}")).map_err(Error::new)?;
        compile(&Settings { file: path.into(), ..settings }, MissingTextures::Refuse)
    }

    /// Replaces each face of each mesh with what `change` makes of it.
    pub fn map_faces(&mut self, change: impl Fn(Face) -> Face) -> Result<()> {
        let meshes = self.meshes();
        let words = build(|builder| {
            meshes.iter().try_for_each(|mesh| builder.add(mesh.faces().map(&change)).map(drop))
        });
        self.words = words.map_err(explain)?;
        Ok(())
    }
}
