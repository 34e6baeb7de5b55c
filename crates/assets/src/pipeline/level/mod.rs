//! A manifest's data as one file for the disc, and the Rust source that loads it.

mod compress;
mod kinds;
mod layout;
mod sectors;
mod source;

use std::path::Path;

use clutch_core::iso::SECTOR_BYTES;
use clutch_core::level::FOLDER;

use super::names::identifier;
use super::Unit;
use crate::manifest::Entry;

/// ISO 9660 allows 30 characters, the extension's included.
const LONGEST_STEM: usize = 26;

/// The units of one manifest, ready for the disc.
#[derive(Debug)]
pub struct Level {
    /// The name of its file in the disc's `CLUTCH` folder.
    pub name: String,
    /// That file.
    pub bytes: Vec<u8>,
    /// The type `Level`, and a constant for each unit.
    pub source: String,
}

impl Level {
    /// `units` have their places in VRAM, and their variants baked.
    pub(super) fn new(manifest: &Path, units: &[Unit]) -> Self {
        let mut name = identifier(&Entry::stem(manifest));
        name.truncate(LONGEST_STEM);
        name += ".DAT";
        let (mut layout, source) = kinds::add_all(units);
        layout.sort();
        let checksum = layout.checksum();
        let bytes = sectors::write(&layout, checksum);
        let (path, sectors) = (format!("{FOLDER}/{name}"), bytes.len() / SECTOR_BYTES);
        Self { source: source.finish(&layout, &path, checksum, sectors), name, bytes }
    }
}
