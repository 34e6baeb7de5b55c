//! Turns on the importers that a game's manifests need, so that a file takes one line and no option.

use std::process::Stdio;

use clutch_toolchain::{run_cargo, Build, Error, Toolchain};

use crate::lock;

/// Runs `work`, and again after turning on each importer that it asks for.
pub fn as_needed<T>(build: &Build, work: fn(&Build) -> Result<T, Error>) -> anyhow::Result<T> {
    let mut added = Vec::new();
    loop {
        match work(build) {
            Err(Error::NeedsImporter(feature)) if !added.contains(&feature) => {
                turn_on(build, &feature)?;
                added.push(feature);
            }
            outcome => return Ok(outcome?),
        }
    }
}

/// It goes in `Cargo.toml`, so that an editor and plain Cargo have it too.
fn turn_on(build: &Build, feature: &str) -> anyhow::Result<()> {
    eprintln!("Turning on the `{feature}` importer in Cargo.toml. It is compiled only once.");
    let path = build.project()?.root().join("Cargo.lock");
    if let Some(text) = lock::with_new_packages(&path)? {
        clutch_files::write(path, text.as_bytes())?;
    }
    let mut cargo = Toolchain::find_or_install()?.cargo();
    cargo.current_dir(build.package_folder()?).stdout(Stdio::null());
    cargo.args(["add", "--quiet", "--build", "psx-clutch-assets", "--features", feature]);
    cargo.args(["--package", build.package_id()?]);
    run_cargo(&mut cargo, "cargo add")?;
    Ok(())
}
