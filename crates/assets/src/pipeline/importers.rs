//! Finding every importer that a manifest lacks, so that they are compiled in one build and not in one each.

use std::collections::BTreeSet;

use crate::manifest::{Entry, Importer};
use crate::{font, importer, Result};

/// Fails if any of `entries` needs an importer that is turned off, and names them all.
pub fn check(entries: &[Entry]) -> Result<()> {
    let features = Vec::from_iter(BTreeSet::from_iter(entries.iter().filter_map(missing_feature)));
    match features.is_empty() {
        true => Ok(()),
        false => Err(importer::missing(&features)),
    }
}

fn missing_feature(entry: &Entry) -> Option<&'static str> {
    let (feature, is_on) = match &entry.importer {
        Importer::Font(it) if font::has_outlines(&it.file) => ("font", cfg!(feature = "font")),
        Importer::Map(_) => ("map", cfg!(feature = "map")),
        Importer::Model(_) => ("model", cfg!(feature = "model")),
        Importer::Sound(_) => ("sound", cfg!(feature = "sound")),
        Importer::Art | Importer::Font(_) | Importer::Save(_) => return None,
    };
    (!is_on).then_some(feature)
}
