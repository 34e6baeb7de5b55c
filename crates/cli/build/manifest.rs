//! Makes a crate's `Cargo.toml` stand alone, in a folder beside the other crates.

use std::fs;
use std::path::Path;

use anyhow::Context;
use toml::{Table, Value};

use crate::CRATES;

pub fn package_name(folder: &str) -> String {
    if folder == "runtime" {
        "psx-clutch".into()
    } else {
        format!("psx-clutch-{folder}")
    }
}

pub fn read(folder: &Path) -> anyhow::Result<Table> {
    parse(&folder.join("Cargo.toml"))
}

/// The lock file in `root`, less the workspace's packages that are not handed on.
pub fn lock(root: &Path) -> anyhow::Result<String> {
    let mut lock = parse(&root.join("Cargo.lock"))?;
    let names = CRATES.map(|folder| Value::from(package_name(folder)));
    let packages = lock.get_mut("package").and_then(Value::as_array_mut).context("no packages")?;
    packages.retain(|package| package.get("source").is_some() || names.contains(&package["name"]));
    Ok(lock.to_string())
}

fn parse(path: &Path) -> anyhow::Result<Table> {
    println!("cargo:rerun-if-changed={}", path.display());
    Ok(fs::read_to_string(path).with_context(|| path.display().to_string())?.parse()?)
}

/// Fills in what `manifest` inherits from `root`, and drops what only Clutch's own tests need.
pub fn standalone(mut manifest: Table, root: &Table) -> anyhow::Result<String> {
    let shared = |section: &str, key: &str| {
        let value = root.get("workspace").and_then(|workspace| workspace.get(section)?.get(key));
        value.cloned().with_context(|| format!("the workspace has no {section}.{key}"))
    };
    for key in ["bench", "dev-dependencies", "example", "lints", "test"] {
        manifest.remove(key);
    }
    for (key, value) in entries(manifest.get_mut("package")) {
        if value.get("workspace").is_some() {
            *value = shared("package", key)?;
        }
    }

    let link = |table: &mut Table| {
        let lists = table.iter_mut().filter(|(key, _)| key.ends_with("dependencies"));
        for (name, dependency) in lists.flat_map(|(_, list)| entries(Some(list))) {
            let Some(dependency) = dependency.as_table_mut() else { continue };
            if dependency.remove("workspace").is_some() {
                inherit(dependency, shared("dependencies", name)?);
            }
            if let Some(folder) = CRATES.iter().find(|folder| package_name(folder) == *name) {
                dependency.insert("path".into(), format!("../{folder}").into());
            }
        }
        anyhow::Ok(())
    };
    link(&mut manifest)?;
    entries(manifest.get_mut("target"))
        .filter_map(|(_, target)| target.as_table_mut())
        .try_for_each(link)?;
    Ok(manifest.to_string())
}

fn entries(table: Option<&mut Value>) -> impl Iterator<Item = (&String, &mut Value)> {
    table.and_then(Value::as_table_mut).into_iter().flatten()
}

/// Features add up, and everything else is the workspace's.
fn inherit(dependency: &mut Table, shared: Value) {
    let shared = match shared {
        Value::Table(table) => table,
        version => Table::from_iter([("version".into(), version)]),
    };
    for (key, value) in shared {
        match (dependency.get_mut(&key), value) {
            (Some(Value::Array(own)), Value::Array(more)) => own.extend(more),
            (_, value) => drop(dependency.insert(key, value)),
        }
    }
}
