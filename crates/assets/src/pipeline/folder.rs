//! The files in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::manifest::{Entry, Source};
use crate::{extension, Error, Format, Result};

/// Every file in `folder` and beneath it, in order, but for hidden ones.
pub fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = fs::read_dir(folder).and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
    let mut listing = listing.map_err(Error::io(folder))?;
    listing.retain(|item| !item.file_name().to_string_lossy().starts_with('.'));
    listing.sort_by_key(fs::DirEntry::file_name);
    let mut found = Vec::new();
    for item in listing {
        // Links to folders are not followed, so that a loop of them cannot trap us.
        match item.file_type().map_err(Error::io(folder))?.is_dir() {
            true => found.extend(files(&item.path())?),
            false => found.push(item.path()),
        }
    }
    Ok(found)
}

pub fn is_image(path: &Path) -> bool {
    Format::IMAGE_EXTENSIONS.contains(&extension(path).as_str())
}

/// A copy of `entry` for each image in `folder`, named by its path within it.
pub fn entries(entry: &Entry, folder: &Path) -> Result<Vec<Entry>> {
    let copy = |path: PathBuf| {
        let within = path.strip_prefix(folder).unwrap_or(&path).with_extension("");
        let name = format!("{} {}", entry.name, within.display());
        Entry { name, source: Source::File(path), ..entry.clone() }
    };
    let entries: Vec<_> = files(folder)?.into_iter().filter(|p| is_image(p)).map(copy).collect();
    match entries.is_empty() {
        true => Err(Error::new("there are no images in this folder").in_file(folder)),
        false => Ok(entries),
    }
}
