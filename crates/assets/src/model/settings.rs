//! The keys of a manifest's `[[model]]` entry.

use std::path::PathBuf;

use serde::Deserialize;

/// A model to prepare at build time.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// A TMD, glTF or GLB file.
    pub file: PathBuf,
    /// The name of its constants. The default is the file's stem.
    pub name: Option<String>,
    /// For glTF, model units in a metre.
    pub scale: Option<f64>,
    /// For a TMD, its TIMs. The default is those in its folder that it reads.
    pub textures: Option<Vec<PathBuf>>,
    /// Rows to reserve beneath each palette, which a TMD's polygons may name too.
    pub spare_rows: Option<u16>,
    /// The mesh, from 0, for model id 1, for id 2, and so on.
    pub objects: Option<Vec<u16>>,
    /// The model id of the first mesh, of the second, and so on.
    pub ids: Option<Vec<u16>>,
    /// For glTF, the default is every animation, under its own name.
    pub actions: Option<Vec<ActionSettings>>,
    /// The actions that play once. The others loop.
    #[serde(default)]
    pub once: Vec<String>,
    /// Whether to add one mesh for each frame of each action.
    #[serde(default)]
    pub bake: bool,
    /// Whether to make collision data. The default is to, if it has no animation.
    pub collision: Option<bool>,
}

impl Settings {
    /// Every path, for the manifest to make relative to itself.
    pub fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let actions = self.actions.iter_mut().flatten();
        let tods = actions.flat_map(|action| action.file.iter_mut().chain(&mut action.after));
        tods.chain(self.textures.iter_mut().flatten()).chain([&mut self.file])
    }
}

/// One named action.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ActionSettings {
    pub name: String,
    /// A TOD to play.
    pub file: Option<PathBuf>,
    /// The glTF animation to play, if it is not called `name`.
    pub animation: Option<String>,
    /// The first and the last frame to play, counted from 0.
    pub frames: Option<[u32; 2]>,
    /// A TOD that sets the parts up, for a `file` that only moves them.
    pub after: Option<PathBuf>,
}
