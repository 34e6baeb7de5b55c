//! What a `build.rs` calls.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clutch_files::receipt;

use super::{Cache, Gallery, Pack, Unit};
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
    generate(&Entry::stem(manifest), |cache| {
        let pack = Pack::new(manifest, Some(cache), |_, _| {})?;
        pack.notes.iter().for_each(|note| tell_cargo("warning", note));
        show_notes(&pack.units);
        Ok((pack.to_rust(cache), pack.sources))
    });
}

/// Writes `gallery.rs` in `OUT_DIR`: `GALLERY`, a slice with an `Exhibit` for the file at `path` or
/// for each image in that folder. With no path it is empty.
///
/// A fault in a lone file fails the build, as does art of more than `budget` bytes. In a folder,
/// what is not art is left out with a warning. It returns the bytes that the art takes.
pub fn gallery(path: Option<&Path>, budget: usize) -> usize {
    let mut bytes = 0;
    generate("gallery", |cache| {
        let gallery = path.map(|path| Gallery::new(path, budget, cache)).transpose()?;
        let gallery = gallery.unwrap_or_default();
        gallery.skipped.iter().for_each(|why| tell_cargo("warning", format!("skipped {why}")));
        show_notes(&gallery.units);
        bytes = gallery.units.iter().map(Unit::data_bytes).sum();
        Ok((gallery.to_rust(cache), gallery.sources))
    });
    bytes
}

/// Writes `showpiece.rs` in `OUT_DIR`, for a viewer of the TMD or glTF at `path`: `SHOWPIECE` and
/// `SHOWPIECE_ACTIONS`, with the TIMs and TODs that lie beside a TMD, and its `_NAME`, `_TINT`,
/// `_CENTER`, `_RADIUS`, `_FACES` and `_PARTS`.
///
/// A model of more than `budget` bytes fails the build. It returns the bytes that it takes.
pub fn showpiece(path: &Path, budget: usize) -> usize {
    let mut bytes = 0;
    generate("showpiece", |cache| {
        let (units, source) = super::model::showpiece(path, budget, cache)?;
        show_notes(&units);
        bytes = units.iter().map(Unit::data_bytes).sum();
        Ok((source, units[0].sources.clone()))
    });
    bytes
}

/// Writes `STEM.rs` in `OUT_DIR`. `make` returns its text, and the files and folders that it read.
fn generate(stem: &str, make: impl FnOnce(&Cache) -> Result<(String, Vec<PathBuf>)>) {
    let write = || {
        let out_dir = std::env::var_os("OUT_DIR").map(PathBuf::from);
        let out_dir =
            out_dir.ok_or(Error::new("OUT_DIR is not set").help("call this in build.rs"))?;
        let path = out_dir.join(format!("{stem}.rs"));
        let (text, sources) = make(&Cache::new(&out_dir)?)?;
        clutch_files::write(&path, text.as_bytes())?;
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

fn show_notes(units: &[Unit]) {
    units.iter().flat_map(|unit| &unit.notes).for_each(|note| tell_cargo("warning", note));
}

/// A line break in a file's name must not start an instruction of its own.
fn tell_cargo(key: &str, value: impl Display) {
    println!("cargo::{key}={}", value.to_string().replace(['\n', '\r'], " "));
}
