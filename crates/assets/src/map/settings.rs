//! The keys of a `[[map]]`.

use std::path::PathBuf;

use serde::Deserialize;

use crate::layout::Taken;

/// A map, and what to make of it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// The map from Tiled, or the project from LDtk.
    pub file: PathBuf,
    /// The name of its constant, if not the file's.
    pub name: Option<String>,
    /// Classes of tile that go to VRAM though no layer shows them, for the game to place.
    #[serde(default)]
    pub keep: Vec<String>,
    /// Layers whose translucent pixels are blended half and half, whatever lies beneath them.
    #[serde(default)]
    pub see_through: Vec<String>,
    /// The rows to reserve beneath each palette.
    #[serde(default)]
    pub spare_rows: u8,
    /// The VRAM that it must fit beside, if that is not just a usual screen's.
    #[serde(skip)]
    pub taken: Option<Vec<Taken>>,
}

impl Settings {
    /// A file with every default.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self { file: file.into(), ..Self::default() }
    }
}
