//! Converted entries on disc, so that a rebuild converts only what changed.

// The files here are the cache's own, which it both reads and replaces.
#![allow(clippy::disallowed_methods)]

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clutch_files::receipt::digest;

use super::unit::Unit;
use crate::manifest::Entry;
use crate::{Error, Result};

const FOLDER: &str = "clutch-art";

/// A file's length and time of change.
type Stamp = Option<(u64, SystemTime)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

/// Sources go by their contents, since other art can come with the same length and date.
fn digests(unit: &Unit) -> Vec<u64> {
    unit.sources.iter().map(|path| digest(path)).collect()
}

/// The unit of `entry` that is called `name`. It is made only if `cache` lacks it.
pub(super) fn cached(
    cache: Option<&Cache>,
    entry: &Entry,
    name: &str,
    make: &dyn Fn() -> Result<Unit>,
) -> Result<Unit> {
    cache.map_or_else(make, |cache| cache.get_or_make(entry, name, make))
}

/// The folder that holds the bytes which generated code includes.
#[derive(Debug)]
pub struct Cache {
    folder: PathBuf,
    /// Another build of the converter may convert differently.
    converter: Stamp,
}

impl Cache {
    /// Opens or makes the cache for generated code that is written to `out_dir`.
    pub fn new(out_dir: &Path) -> Result<Self> {
        let folder = out_dir.join(FOLDER);
        fs::create_dir_all(&folder).map_err(Error::io(&folder))?;
        Ok(Self { folder, converter: std::env::current_exe().ok().and_then(|path| stamp(&path)) })
    }

    /// The path of a unit's data, from the generated code.
    pub(super) fn data_path(&self, unit: &Unit) -> String {
        format!("{FOLDER}/{}.bin", unit.key)
    }

    fn get_or_make(
        &self,
        entry: &Entry,
        name: &str,
        make: &dyn Fn() -> Result<Unit>,
    ) -> Result<Unit> {
        let mut hasher = DefaultHasher::new();
        format!("{:?}", Entry { line: 0, name: name.into(), ..entry.clone() }).hash(&mut hasher);
        let key = format!("{:016x}", hasher.finish());
        let [record, data] = ["json", "bin"].map(|kind| self.folder.join(format!("{key}.{kind}")));
        let kept = fs::read(&record).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let is_fresh = |(converter, sources, unit): &(Stamp, Vec<u64>, Unit)| {
            *converter == self.converter && *sources == digests(unit)
        };
        if let (Some((_, _, mut unit)), Ok(bytes)) = (kept.filter(is_fresh), fs::read(&data)) {
            unit.data.store_bytes(&bytes);
            return Ok(unit);
        }
        let started = SystemTime::now();
        let unit = Unit { key, ..make()? };
        let _ = fs::remove_file(&record);
        fs::write(&data, bytemuck::cast_slice(&unit.data.0)).map_err(Error::io(&data))?;
        // A source that was saved while it was read is converted again next time, and so is one
        // whose path is not text.
        let json = serde_json::to_vec(&(self.converter, digests(&unit), &unit));
        let mut stamps = unit.sources.iter().filter_map(|path| stamp(path));
        if let (true, Ok(json)) = (stamps.all(|(_, changed)| changed < started), json) {
            fs::write(&record, json).map_err(Error::io(&record))?;
        }
        Ok(unit)
    }
}
