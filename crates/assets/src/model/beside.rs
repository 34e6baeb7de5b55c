//! Finds the files that go with a TMD, which names none of them.

use std::fs;
use std::path::{Path, PathBuf};

use clutch_core::model::Tod;

use super::actions::model_ids;
use crate::read_file;

/// The files in `model`'s folder that end in `extension`, in either case, with those named most
/// like the model last.
pub(super) fn files(model: &Path, extension: &str) -> Vec<PathBuf> {
    let folder = model.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = (entries.map(|entry| entry.path()))
        .filter(|path| crate::extension(path) == extension && path.is_file())
        .collect();
    let own = stem(model);
    paths.sort_by_cached_key(|path| {
        let name = stem(path);
        let alike = name.chars().zip(own.chars()).take_while(|(a, b)| a == b).count();
        (alike, name == own, path.clone())
    });
    paths
}

/// The TODs beside a TMD of `objects` objects that move it: those named after it or, if there are
/// none, those whose model ids run up to its last object.
pub(super) fn animations(model: &Path, objects: usize) -> Vec<PathBuf> {
    let highest_id = |path: &PathBuf| {
        let bytes = read_file(path).ok()?;
        model_ids(Tod::parse(&bytes).ok()?).max().map(usize::from)
    };
    let own = stem(model);
    let is_named = |path: &PathBuf| {
        stem(path).strip_prefix(&own).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    let (mut named, mut others): (Vec<_>, _) = files(model, "tod").into_iter().partition(is_named);
    named.retain(|path| highest_id(path).is_some_and(|id| id <= objects));
    if named.is_empty() && objects > 1 {
        others.retain(|path| highest_id(path) == Some(objects));
        return others;
    }
    named
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
