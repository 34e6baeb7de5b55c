//! What a `build.rs` calls.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clutch_core::level::{FOLDER, VARIABLE_PREFIX};
use clutch_files::receipt;

use super::{usage, Cache, Level, Pack};
use crate::manifest::Entry;
use crate::{Error, Result};

/// Turns a manifest into typed constants, and has Cargo run again when any source changes.
///
/// For `assets.toml` they are in `assets.rs` in `OUT_DIR`. A fault fails the build with its file,
/// line and cause.
///
/// ```no_run
/// clutch_assets::build("assets/assets.toml");
/// ```
pub fn build(manifest: impl AsRef<Path>) {
    let manifest = manifest.as_ref();
    generate(&Entry::stem(manifest), |out_dir| {
        let cache = &Cache::new(out_dir)?;
        let pack = Pack::new(manifest, Some(cache), |_, _| {})?;
        finish(&pack, pack.to_rust(cache), manifest, out_dir)
    });
}

/// As [`build`] for each manifest, but their maps share one set of types, so that one function can
/// spawn the objects of any level.
///
/// The types are in `map.rs` in `OUT_DIR`. Include that as a module called `map`, beside the modules
/// of the manifests.
///
/// ```no_run
/// clutch_assets::build_together(&["assets/town.toml", "assets/caves.toml"]);
/// ```
#[cfg(feature = "map")]
pub fn build_together(manifests: &[impl AsRef<Path>]) {
    generate("map", |out_dir| {
        let (cache, manifests) = (&Cache::new(out_dir)?, manifests.iter().map(AsRef::as_ref));
        if let Some(path) = manifests.clone().find(|path| Entry::stem(path) == "map") {
            return Err(Error::new("map.rs is to hold the types")
                .in_file(path)
                .help("rename this"));
        }
        let packs = manifests.clone().map(|path| Pack::new(path, Some(cache), |_, _| {}));
        let packs = packs.collect::<Result<Vec<_>>>()?;
        let types = super::map::Types::of(packs.iter().flat_map(|pack| &pack.units));
        let types = types
            .ok_or_else(|| Error::new("none of these manifests has a map").help("use `build`"))?;
        for (manifest, pack) in manifests.zip(&packs) {
            let constants = pack.constants(cache) + &types.tables(&pack.units);
            let text = constants + "#[allow(unused_imports)]\nuse super::map;\n";
            generate(&Entry::stem(manifest), |out_dir| finish(pack, text, manifest, out_dir));
        }
        let sources = packs.into_iter().flat_map(|pack| pack.sources).collect();
        Ok(Generated { text: types.declarations(), sources, notes: Vec::new() })
    });
}

/// What a manifest generates, whose source is `text`.
fn finish(pack: &Pack, text: String, manifest: &Path, out_dir: &Path) -> Result<Generated> {
    pack.level.iter().try_for_each(|level| hand_over(level, manifest, out_dir))?;
    let report = out_dir.join(format!("{}.usage.json", Entry::stem(manifest)));
    let json = usage::as_json(manifest, &pack.units, pack.free_bytes);
    write_out(&report, json.as_bytes())?;
    tell_cargo("rustc-env", format!("CLUTCH_USAGE={}", report.display()));
    for unit in &pack.units {
        if let Some(name) = unit.audio().and_then(|audio| audio.disc_name(&unit.name)) {
            // Two tracks of one number stay apart until the disc's maker compares them.
            let folder = out_dir.join(&unit.key);
            announce(&folder.join(&name), bytemuck::cast_slice(&unit.data.0), &unit.key)?;
        }
    }
    let notes = pack.notes.iter().chain(pack.units.iter().flat_map(|unit| &unit.notes));
    Ok(Generated { text, sources: pack.sources.clone(), notes: notes.cloned().collect() })
}

/// Writes the file of a level in `out_dir`, and tells the command that makes the disc where it is.
fn hand_over(level: &Level, manifest: &Path, out_dir: &Path) -> Result<()> {
    static OWNERS: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut owners = OWNERS.lock().unwrap_or_else(PoisonError::into_inner);
    let owner = owners.entry(level.name.clone()).or_insert_with(|| manifest.into());
    if owner != manifest {
        let (other, name) = (owner.display(), &level.name);
        let cause = format!("this and {other} would both be {FOLDER}/{name} on the disc");
        return Err(Error::new(cause).in_file(manifest).help("rename one"));
    }
    announce(&out_dir.join(FOLDER).join(&level.name), &level.bytes, &level.name.replace('.', "_"))
}

fn announce(path: &Path, bytes: &[u8], label: &str) -> Result<()> {
    write_out(path, bytes)?;
    tell_cargo("rustc-env", format!("{VARIABLE_PREFIX}{label}={}", path.display()));
    Ok(())
}

/// Cargo runs a script again if it was stopped, so a file in its folder needs no draft.
#[allow(clippy::disallowed_methods)]
fn write_out(path: &Path, bytes: &[u8]) -> Result<()> {
    clutch_files::make_way(path)?;
    std::fs::write(path, bytes).map_err(Error::io(path))
}

/// Rust source that a build script has made.
#[derive(Debug)]
pub struct Generated {
    /// The source.
    pub text: String,
    /// The files and folders that it was made from.
    pub sources: Vec<PathBuf>,
    /// What the user should be warned of.
    pub notes: Vec<String>,
}

/// Writes `STEM.rs` in `OUT_DIR`, which `make` is given, and has Cargo run again when one of its
/// sources changes. An error fails the build. [`build`] is made of this.
pub fn generate(stem: &str, make: impl FnOnce(&Path) -> Result<Generated>) {
    let write = || {
        let out_dir = std::env::var_os("OUT_DIR").map(PathBuf::from);
        let out_dir =
            out_dir.ok_or(Error::new("OUT_DIR is not set").help("call this in build.rs"))?;
        let path = out_dir.join(format!("{stem}.rs"));
        let Generated { text, sources, notes } = make(&out_dir)?;
        notes.iter().for_each(|note| tell_cargo("warning", note));
        write_out(&path, text.as_bytes())?;
        watch(&path, sources)
    };
    write().unwrap_or_else(|error: Error| tell_cargo("error", error));
}

/// Has Cargo make `product` again when one of `sources` changes, whatever date it then has.
fn watch(product: &Path, mut sources: Vec<PathBuf>) -> Result<()> {
    sources.sort();
    sources.dedup();
    tell_cargo("rerun-if-env-changed", receipt::FOLDER_VARIABLE);
    let is_for_console = std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "psx");
    match std::env::var_os(receipt::FOLDER_VARIABLE) {
        Some(folder) => sources.push(receipt::write(folder.as_ref(), product, &sources)?),
        // Plain Cargo checks no receipts. A file that is never there has it run this every time.
        None if is_for_console => sources.push(product.with_extension("always")),
        None => {}
    }
    sources.iter().for_each(|path| tell_cargo("rerun-if-changed", path.display()));
    Ok(())
}

/// A line break in a file's name must not start an instruction of its own.
fn tell_cargo(key: &str, value: impl Display) {
    println!("cargo::{key}={}", value.to_string().replace(['\n', '\r'], " "));
}
