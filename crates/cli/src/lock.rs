//! The game's `Cargo.lock`.

use std::fs;
use std::path::Path;

use anyhow::Context;
use clutch_files::at;
use toml::{Table, Value};

use crate::template;

/// The lock file at `path` with the tested version of each crate that it does not name, if there are any. The
/// game's own choices stay, and Cargo drops what the game does not use.
#[allow(clippy::disallowed_methods, reason = "the file is read in order to be replaced")]
pub fn with_new_packages(path: &Path) -> anyhow::Result<Option<String>> {
    let tested = String::from_utf8_lossy(template::tested_versions());
    if !path.exists() {
        return Ok(Some(tested.into()));
    }
    let text = fs::read_to_string(path).map_err(at(path))?;
    let own: Table = text.parse().with_context(|| path.display().to_string())?;
    let is_new = |package: &&Value| {
        let is_named = packages(&own).any(|own| own.get("name") == package.get("name"));
        package.get("source").is_some() && !is_named
    };
    let new: Vec<Value> = packages(&tested.parse()?).filter(is_new).cloned().collect();
    let has_any = !new.is_empty();
    Ok(has_any.then(|| format!("{text}\n{}", Table::from_iter([("package".into(), new.into())]))))
}

fn packages(lock: &Table) -> impl Iterator<Item = &Value> {
    lock.get("package").and_then(Value::as_array).into_iter().flatten()
}
