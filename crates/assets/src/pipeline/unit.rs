//! One thing that a manifest lists, converted.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::art::Art;
use super::data::{Data, Span};
use super::meshes::Model;
use super::save::Save;
use crate::sound::Audio;

/// One thing that a manifest lists, converted: its data, and what kind of thing that is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unit {
    /// The name of its constant.
    pub name: String,
    /// What was lost in converting it; empty if it came from the cache.
    #[serde(skip)]
    pub notes: Vec<String>,
    pub(crate) kind: Kind,
    /// The cache keeps this in a file of its own, which generated code includes.
    #[serde(skip)]
    pub(crate) data: Data,
    /// The name of its files in the cache.
    pub(crate) key: String,
    pub(crate) extras: Vec<Extra>,
    pub(crate) sources: Vec<PathBuf>,
}

/// What a unit is, and where in its data each part lies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Kind {
    Art(Art),
    /// Its pages, and the table of its glyphs.
    Font {
        art: Art,
        table: Span,
    },
    Model(Model),
    Save(Save),
    #[cfg(feature = "map")]
    Map(Box<super::map_levels::Levels>),
    Audio(Audio),
}

/// A further constant that needs none of the data, such as a clip or the number of a row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Extra {
    /// What follows the unit's name, before it is made an identifier.
    pub suffix: String,
    pub doc: String,
    pub type_name: String,
    pub value: String,
}

impl Unit {
    /// Art with nothing in it yet.
    pub(crate) fn named(name: String) -> Self {
        let (notes, data, key, extras, sources) = Default::default();
        Self { name, notes, kind: Kind::Art(Art::default()), data, key, extras, sources }
    }

    /// Its textures and palettes, if it is of a kind that goes in VRAM.
    pub fn art(&self) -> Option<&Art> {
        match &self.kind {
            Kind::Art(art) | Kind::Font { art, .. } => Some(art),
            Kind::Model(_) => None,
            Kind::Save(_) => None,
            Kind::Audio(_) => None,
            #[cfg(feature = "map")]
            Kind::Map(_) => None,
        }
    }

    /// What converting it saved, if it is a map.
    #[cfg(feature = "map")]
    pub fn map_summary(&self) -> Option<crate::map::Summary> {
        match &self.kind {
            Kind::Map(levels) => Some(levels.summary),
            _ => None,
        }
    }

    /// What it is, if it is a sound or music.
    pub fn audio(&self) -> Option<&Audio> {
        let Kind::Audio(audio) = &self.kind else { return None };
        Some(audio)
    }

    /// What follows its name in each of its further constants.
    pub(crate) fn suffixes(&self) -> Vec<&str> {
        let own = match &self.kind {
            Kind::Art(_) | Kind::Font { .. } => Vec::new(),
            Kind::Audio(_) => Vec::new(),
            Kind::Model(model) => model.suffixes().collect(),
            Kind::Save(_) => Vec::new(),
            #[cfg(feature = "map")]
            Kind::Map(_) => super::map_levels::TABLES.into(),
        };
        own.into_iter().chain(self.extras.iter().map(|extra| &*extra.suffix)).collect()
    }

    /// The bytes that it takes in VRAM.
    pub fn vram_bytes(&self) -> usize {
        self.art().map_or(0, Art::vram_bytes)
    }

    /// The bytes of its data, which go in the executable or on the disc.
    pub fn data_bytes(&self) -> usize {
        self.data.0.len() * 2
    }
}
