//! From a file to a converted map.

use std::path::Path;

use serde_json::{json, Value};

use super::convert::{convert, Map};
use super::document::Document;
use super::pictures::Reader;
use super::{ldtk, tiled, Settings};
use crate::{extension, read_file, Error, Result};

/// Whether `path` is named as the files of Tiled and LDtk are, or is JSON from one of them.
pub fn is_map(path: &Path) -> bool {
    match &*extension(path) {
        "tmx" | "tmj" | "ldtk" | "ldtkl" => true,
        "json" => {
            read_file(path).is_ok_and(|bytes| is_ldtk(&bytes) || has(&bytes, "\"tilewidth\""))
        }
        _ => false,
    }
}

fn has(bytes: &[u8], word: &str) -> bool {
    encoding_rs::UTF_8.decode(bytes).0.contains(word)
}

fn is_ldtk(bytes: &[u8]) -> bool {
    has(bytes, "\"jsonVersion\"")
}

fn read<'a>(settings: &Settings, reader: Reader<'a>) -> Result<Document<'a>> {
    let (path, bytes) = (&settings.file, reader(&settings.file)?);
    match &*extension(path) {
        "ldtkl" => {
            Err(Error::new("this is one level of an LDtk project").help("name the .ldtk file"))
        }
        "ldtk" => ldtk::read(&bytes, settings, reader),
        "json" if is_ldtk(&bytes) => ldtk::read(&bytes, settings, reader),
        _ => tiled::read(&bytes, settings, reader),
    }
    .map_err(|error| error.in_file(path))
}

impl Map {
    /// Reads and converts a map, with the tilesets and images that it names.
    pub fn open(settings: &Settings) -> Result<Self> {
        Self::open_with(settings, &read_file)
    }

    /// As [`Self::open`], where `reader` gives the contents of each file.
    pub fn open_with(
        settings: &Settings,
        reader: &dyn Fn(&Path) -> Result<Vec<u8>>,
    ) -> Result<Self> {
        convert(&read(settings, reader)?, settings).map_err(|error| error.in_file(&settings.file))
    }
}

/// What `clutch inspect` says of a map.
pub fn describe(path: &Path) -> Result<Value> {
    let Document { format, catalog, notes, .. } = read(&Settings::new(path), &read_file)?;
    let level = |level: &super::catalog::Level| json!({ "name": level.name, "width": level.size[0], "height": level.size[1] });
    Ok(json!({
        "kind": "map",
        "format": format,
        "width": catalog.levels[0].size[0],
        "height": catalog.levels[0].size[1],
        "levels": Vec::from_iter(catalog.levels.iter().map(level)),
        "layers": catalog.layers,
        "objects": catalog.objects.len(),
        "notes": notes,
    }))
}
