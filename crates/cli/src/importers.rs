//! Turns on the Cargo features that a game's manifests need, so that an entry takes no other step.

use std::collections::BTreeSet;
use std::process::Stdio;

use clutch_toolchain::{run_cargo, Build, Error, Toolchain};

use crate::lock;

/// Runs `work`, and again after turning on each feature that it asks for.
pub fn as_needed<T>(build: &Build, work: fn(&Build) -> Result<T, Error>) -> anyhow::Result<T> {
    let mut added = BTreeSet::new();
    loop {
        match work(build) {
            Err(Error::NeedsFeatures(features)) if !features.is_subset(&added) => {
                turn_on(build, &features)?;
                added.extend(features);
            }
            outcome => return Ok(outcome?),
        }
    }
}

fn turn_on(build: &Build, features: &BTreeSet<String>) -> anyhow::Result<()> {
    for feature in features {
        if feature == "save" {
            eprintln!("Turning on saves in Cargo.toml, and adding Serde, which encodes them.");
            add(build, &["psx-clutch", "--features", "save"])?;
            add(build, &["serde@1", "--no-default-features", "--features", "derive"])?;
        } else {
            eprintln!(
                "Turning on the `{feature}` importer in Cargo.toml. It is compiled only once."
            );
            add(build, &["--build", "psx-clutch-assets", "--features", feature])?;
        }
    }
    Ok(())
}

/// Runs `cargo add`. It goes in `Cargo.toml`, so that an editor and plain Cargo have it too.
fn add(build: &Build, arguments: &[&str]) -> anyhow::Result<()> {
    let path = build.project()?.root().join("Cargo.lock");
    if let Some(text) = lock::with_new_packages(&path)? {
        clutch_files::write(path, text.as_bytes())?;
    }
    let mut cargo = Toolchain::find_or_install()?.cargo();
    cargo.current_dir(build.package_folder()?).stdout(Stdio::null());
    cargo.args(["add", "--quiet", "--package", build.package_id()?]).args(arguments);
    run_cargo(&mut cargo, "cargo add")?;
    Ok(())
}
