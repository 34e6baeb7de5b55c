//! Embeds what `clutch new` writes: the template, and the source of every Clutch crate.
//!
//! The crates are beside this one, as `core` in a checkout or as `psx-clutch-core-0.1.0` where Cargo unpacks
//! packages.

mod manifest;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Context;

const CRATES: [&str; 9] =
    ["assets", "cli", "core", "disc", "emulator", "files", "runtime", "toolchain", "viewer"];
/// What a crate builds without.
const LEFT_OUT: [&str; 7] =
    ["Cargo.lock", "Cargo.toml", "Cargo.toml.orig", "benches", "examples", "target", "tests"];

fn main() -> anyhow::Result<()> {
    let here = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").context("run this through Cargo")?);
    let out = PathBuf::from(env::var_os("OUT_DIR").context("run this through Cargo")?);
    // A package has its own lock file, and needs no workspace.
    let root = here
        .ancestors()
        .find(|folder| folder.join("Cargo.lock").is_file())
        .context("no Cargo.lock")?;
    let workspace = manifest::read(root)?;

    let mut template = Vec::new();
    collect(&here.join("template"), "", &[], &mut template)?;

    let lock = out.join("pinned.lock");
    fs::write(&lock, manifest::lock(root)?)?;
    let mut vendored = vec![("cli/Cargo.lock".to_owned(), lock)];
    let licences = ["LICENSE-APACHE", "LICENSE-MIT"];
    vendored.extend(licences.map(|name| (name.to_owned(), here.join(name))));
    for name in CRATES {
        let folder = if name == "cli" { here.clone() } else { sibling(&here, name)? };
        collect(&folder, &format!("{name}/"), &LEFT_OUT, &mut vendored)?;
        let standalone = out.join(format!("{name}.toml"));
        let mut own = manifest::read(&folder)?;
        // A game's Makefile builds the command unoptimised, but for the libraries that these name.
        if let Some(profiles) = workspace.get("profile").filter(|_| name == "cli") {
            own.insert("profile".into(), profiles.clone());
        }
        fs::write(&standalone, manifest::standalone(own, &workspace)?)?;
        vendored.push((format!("{name}/Cargo.toml"), standalone));
    }

    let mut code = String::new();
    for (constant, files) in [("TEMPLATE", template), ("VENDORED", vendored)] {
        writeln!(code, "pub const {constant}: &[(&str, &[u8])] = &[")?;
        for (name, path) in files {
            writeln!(code, "    ({name:?}, include_bytes!({path:?})),")?;
        }
        writeln!(code, "];")?;
    }
    Ok(fs::write(out.join("files.rs"), code)?)
}

fn sibling(here: &Path, name: &str) -> anyhow::Result<PathBuf> {
    let packaged = format!("{}-{}", manifest::package_name(name), env!("CARGO_PKG_VERSION"));
    let places =
        [&packaged, &manifest::package_name(name), name].map(|folder| here.with_file_name(folder));
    let found = places.into_iter().find(|folder| folder.join("Cargo.toml").is_file());
    found.with_context(|| {
        format!("the source of {packaged} is not beside {}; unpack it there", here.display())
    })
}

/// Adds the name and path of each file beneath `folder`, and has Cargo watch them.
fn collect(
    folder: &Path,
    prefix: &str,
    left_out: &[&str],
    files: &mut Vec<(String, PathBuf)>,
) -> anyhow::Result<()> {
    let mut entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>)?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        if name.starts_with('.') || left_out.contains(&name.as_str()) {
            continue;
        }
        println!("cargo:rerun-if-changed={}", path.display());
        if path.is_dir() {
            collect(&path, &format!("{prefix}{name}/"), &[], files)?;
        } else {
            files.push((format!("{prefix}{name}"), path));
        }
    }
    Ok(())
}
