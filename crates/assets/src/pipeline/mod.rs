//! From a manifest to packed art and the Rust source that names it.

mod art;
mod cache;
mod clips;
mod codegen;
mod compile;
mod data;
mod folder;
mod font;
mod level;
#[cfg(feature = "map")]
mod map;
#[cfg(feature = "map")]
mod map_levels;
mod meshes;
#[cfg(feature = "model")]
mod model;
mod names;
mod pack;
mod pieces;
mod save;
mod script;
mod sound;
mod unit;
mod usage;

use std::path::{Path, PathBuf};

use clutch_core::rect::Rect;

use crate::manifest::{Entry, Manifest, Source};
use crate::{Error, Result};
pub use art::Art;
pub use cache::Cache;
pub use folder::Listing;
pub use level::Level;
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
        progress: impl FnMut(usize, usize),
    ) -> Result<Self> {
        let manifest = Manifest::open(manifest)?;
        let mut pack = Self::placed(&manifest, cache, progress, &[])?;
        pack.level = manifest.is_on_disc.then(|| Level::new(&manifest.path, &pack.units));
        Ok(pack)
    }

    /// `later` has the real paths of the manifests whose `beside` led here.
    fn placed(
        manifest: &Manifest,
        cache: Option<&Cache>,
        mut progress: impl FnMut(usize, usize),
        later: &[PathBuf],
    ) -> Result<Self> {
        let located = |line, error: Error| Error::new(error).in_file(&manifest.path).at_line(line);
        let (mut sources, mut entries) = (vec![manifest.path.clone()], Vec::new());
        let mut notes = Vec::new();
        for entry in &manifest.entries {
            match &entry.source {
                Source::Folder(path) => {
                    let list =
                        if entry.sound.is_some() { Listing::of_sounds } else { Listing::of_images };
                    let images = list(path).map_err(|e| located(entry.line, e))?;
                    entries.extend(images.entries(entry, path));
                    notes.extend(images.skipped.iter().map(|why| format!("skipped {why}")));
                    sources.extend(images.folders);
                }
                _ => entries.push(entry.clone()),
            }
        }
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
        let mut reserved = pack::reserved(manifest.screen_width, &manifest.reserved);
        let mut sound = SoundUse::of(&units);
        for (path, line) in &manifest.beside {
            let other = Self::beside(path, manifest, cache, later)
                .map_err(|error| located(*line, error))?;
            let arts = other.units.iter().filter_map(Unit::art);
            let rects = arts.flat_map(|art| art.texture_rects().chain([art.clut_rect()]));
            reserved.extend(rects.filter(|rect| rect.is_valid()).map(|rect| ("beside", rect)));
            reserved.extend(other.reserved);
            sound.join(other.sound);
            sources.extend(other.sources);
            // The cache has these units now, so their own build would not warn of them.
            notes.extend(other.units.into_iter().flat_map(|unit| unit.notes));
        }
        sound.check().map_err(|error| error.in_file(&manifest.path))?;
        let free_bytes =
            pack::place(&mut units, &reserved).map_err(|e| e.in_file(&manifest.path))?;
        Ok(Self { units, reserved, free_bytes, sound, sources, notes, level: None })
    }

    /// The manifest at `path`, which `from` names under `beside`.
    fn beside(
        path: &Path,
        from: &Manifest,
        cache: Option<&Cache>,
        later: &[PathBuf],
    ) -> Result<Self> {
        let manifest = Manifest::open(path)?;
        let real = |path: &Path| path.canonicalize().map_err(Error::io(path));
        let later = [later, &[real(&from.path)?]].concat();
        if later.contains(&real(path)?) {
            let cause = "manifests name each other under `beside`";
            return Err(Error::new(cause).help("keep the key only in the one that loads later"));
        }
        let ignore: fn(usize, usize) = |_, _| {};
        Self::placed(&manifest, cache, ignore, &later)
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
    if let Some(_settings) = &entry.map {
        #[cfg(feature = "map")]
        return map::units(entry, _settings, cache);
        #[cfg(not(feature = "map"))]
        return Err(crate::importer::missing("map"));
    }
    #[cfg(feature = "model")]
    if let Some(settings) = &entry.model {
        return model::units(entry, settings, cache);
    }
    let make = || match (&entry.sound, &entry.font) {
        (Some(settings), _) => sound::unit(entry, settings),
        (_, Some(settings)) => font::unit(entry, settings),
        _ => compile::compile(entry),
    };
    Ok(vec![cache.map_or_else(make, |cache| cache.get_or_make(entry, make))?])
}
