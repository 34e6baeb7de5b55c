//! From a manifest to packed art and the Rust source that names it.

mod art;
mod cache;
mod clips;
mod codegen;
mod compile;
mod data;
mod folder;
mod font;
mod importers;
mod level;
#[cfg(feature = "map")]
mod map;
#[cfg(feature = "map")]
mod map_levels;
mod meshes;
#[cfg(feature = "model")]
mod model;
mod names;
mod neighbors;
mod pack;
mod pieces;
mod save;
mod save_unit;
mod script;
mod sound;
mod unit;
mod usage;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clutch_core::rect::Rect;

use crate::manifest::{Entry, Importer, Manifest, Source};
use crate::{Error, Result};
pub use art::Art;
use cache::cached;
pub use cache::Cache;
pub use folder::Listing;
pub use level::Level;
use neighbors::Neighbors;
#[cfg(feature = "map")]
pub use script::build_together;
pub use script::{build, generate, Generated};
pub use sound::SoundUse;
pub use unit::Unit;

/// The art of one manifest, converted and given its places in VRAM.
#[derive(Debug)]
pub struct Pack {
    /// Each entry, in the manifest's order.
    pub units: Vec<Unit>,
    /// The VRAM that was not free: frame buffers, the font, and what the manifest reserves.
    pub reserved: Vec<(&'static str, Rect)>,
    /// The bytes of VRAM that are left.
    pub free_bytes: usize,
    /// The use of sound RAM, with that of the manifests beside it.
    pub sound: SoundUse,
    /// Every file and folder that it was made from.
    pub sources: Vec<PathBuf>,
    /// What was left out of its folders, and why.
    pub notes: Vec<String>,
    /// Its file for the disc, if the manifest has `disc = true`.
    pub level: Option<Level>,
}

impl Pack {
    /// Converts and packs what `manifest` lists, but for what `cache` has already. `progress` is
    /// told how many entries are done, of how many.
    pub fn new(
        manifest: &Path,
        cache: Option<&Cache>,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Self> {
        let manifest = Manifest::open(manifest)?;
        let mut pack = Self::placed(&manifest, cache, &mut Neighbors::new(), &mut progress)?;
        pack.level = manifest.is_on_disc.then(|| Level::new(&manifest.path, &pack.units));
        Ok(pack)
    }

    fn placed(
        manifest: &Manifest,
        cache: Option<&Cache>,
        neighbors: &mut Neighbors<Self>,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<Self> {
        let located = |line, error: Error| Error::new(error).in_file(&manifest.path).at_line(line);
        let (mut sources, mut entries) = (vec![manifest.path.clone()], Vec::new());
        let mut notes = Vec::new();
        for entry in &manifest.entries {
            match &entry.source {
                Source::Folder(path) => {
                    let list = match entry.importer {
                        Importer::Sound(_) => Listing::of_sounds,
                        _ => Listing::of_images,
                    };
                    let images = list(path).map_err(|e| located(entry.line, e))?;
                    entries.extend(images.entries(entry, path));
                    notes.extend(images.skipped.iter().map(|why| format!("skipped {why}")));
                    sources.extend(images.folders);
                }
                _ => entries.push(entry.clone()),
            }
        }
        importers::check(&entries).map_err(|error| error.in_file(&manifest.path))?;
        let (mut units, mut names) = (Vec::new(), names::Names::default());
        for (done, entry) in entries.iter().enumerate() {
            progress(done, entries.len());
            let located = |error| located(entry.line, error);
            for unit in units_of(entry, cache).map_err(located)? {
                units.push(names.claim(unit, entry.line).map_err(located)?);
            }
        }
        sources.extend(units.iter().flat_map(|unit| unit.sources.clone()));
        #[cfg(feature = "model")]
        model::share_textures(&mut units);
        let mut reserved = crate::layout::taken(manifest.screen_width, &manifest.reserved);
        let mut sound = SoundUse::of(&units, &manifest.path);
        for (path, line) in &manifest.beside {
            let place =
                |it: &_, neighbors: &mut _| Self::placed(it, cache, neighbors, &mut |_, _| {});
            let other =
                neighbors.get(path, manifest, place).map_err(|error| located(*line, error))?;
            let arts = other.units.iter().filter_map(Unit::art);
            let rects = arts.flat_map(|art| art.texture_rects().chain([art.clut_rect()]));
            reserved.extend(rects.filter(|rect| rect.is_valid()).map(|rect| ("beside", rect)));
            reserved.extend(&other.reserved);
            sound.join(other.sound.clone());
            // A manifest that is named by several routes is told of once.
            sources.append(&mut other.sources);
            // The cache has these units now, so their own build would not warn of them.
            other.units.iter_mut().for_each(|unit| notes.append(&mut unit.notes));
            notes.append(&mut other.notes);
        }
        let mut seen = HashSet::new();
        reserved.retain(|&(name, it)| seen.insert((name, [it.x, it.y, it.width, it.height])));
        sound.check().map_err(|error| error.in_file(&manifest.path))?;
        let free_bytes =
            pack::place(&mut units, &reserved).map_err(|e| e.in_file(&manifest.path))?;
        Ok(Self { units, reserved, free_bytes, sound, sources, notes, level: None })
    }

    /// A constant for each unit, as Rust source that finds their bytes in `cache`.
    pub fn to_rust(&self, cache: &Cache) -> String {
        #[cfg(feature = "map")]
        if let Some(types) = map::Types::of(&self.units) {
            let module = format!(
                "/// The types of the maps.\npub mod map {{\n{}}}\n\n",
                types.declarations()
            );
            return self.constants(cache) + &module + &types.tables(&self.units);
        }
        self.constants(cache)
    }

    /// All of [`Self::to_rust`] but what needs the types of maps.
    fn constants(&self, cache: &Cache) -> String {
        let constants = match &self.level {
            Some(level) => level.source.clone(),
            None => self.units.iter().map(|unit| codegen::constants(unit, cache)).collect(),
        };
        constants + &pack::reservation(&self.reserved).unwrap_or_default()
    }
}

fn units_of(entry: &Entry, cache: Option<&Cache>) -> Result<Vec<Unit>> {
    let one = |make: &dyn Fn() -> Result<Unit>| Ok(vec![cached(cache, entry, &entry.name, make)?]);
    match &entry.importer {
        Importer::Art => one(&|| compile::compile(entry)),
        Importer::Font(settings) => one(&|| font::unit(entry, settings)),
        #[cfg(feature = "map")]
        Importer::Map(settings) => map::units(entry, settings, cache),
        #[cfg(not(feature = "map"))]
        Importer::Map(_settings) => Err(crate::importer::missing(&["map"])),
        #[cfg(feature = "model")]
        Importer::Model(settings) => model::units(entry, settings, cache),
        #[cfg(not(feature = "model"))]
        Importer::Model(_settings) => Err(crate::importer::missing(&["model"])),
        Importer::Save(settings) => one(&|| save_unit::unit(entry, settings)),
        Importer::Sound(settings) => one(&|| sound::unit(entry, settings)),
    }
}
