//! Where a Cargo project keeps its things.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::{at, output_of, Error};
use crate::Toolchain;

/// The Cargo workspace around a folder.
#[derive(Debug, Deserialize)]
pub struct Project {
    workspace_root: PathBuf,
    target_directory: PathBuf,
    packages: Vec<Package>,
}

#[derive(Debug, Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
}

impl Project {
    /// Asks Cargo about the workspace that `folder` is in.
    pub fn around(folder: &Path, toolchain: &Toolchain) -> Result<Self, Error> {
        let folder = std::path::absolute(folder).map_err(at(folder))?;
        if !folder.ancestors().any(|parent| parent.join("Cargo.toml").is_file()) {
            return Err(Error::Selection(format!(
                "there is no Cargo.toml in {} or above it; go to your game's folder, or start one with `clutch new`",
                folder.display()
            )));
        }
        let mut cargo = toolchain.cargo();
        cargo.current_dir(&folder).args(["metadata", "--no-deps", "--format-version=1"]);
        serde_json::from_slice(&output_of(&mut cargo, "reading Cargo.toml")?).map_err(|cause| {
            Error::Selection(format!("Cargo's description of the project is unreadable: {cause}"))
        })
    }

    /// The folder of the workspace's `Cargo.toml`.
    pub fn root(&self) -> &Path {
        &self.workspace_root
    }

    /// The names of the packages in or beneath `folder`.
    pub fn packages_under(&self, folder: &Path) -> Vec<&str> {
        let inside =
            self.packages.iter().filter(|package| package.manifest_path.starts_with(folder));
        inside.map(|package| package.name.as_str()).collect()
    }

    pub(crate) fn target_directory(&self) -> &Path {
        &self.target_directory
    }

    /// The name of the innermost package that holds `folder`.
    pub(crate) fn package_at(&self, folder: &Path) -> Result<&str, Error> {
        let folder = fs::canonicalize(folder).map_err(at(folder))?;
        let owner = folder.ancestors().find_map(|parent| {
            let manifest = fs::canonicalize(parent.join("Cargo.toml")).ok()?;
            let is_it = |package: &&Package| {
                fs::canonicalize(&package.manifest_path).is_ok_and(|path| path == manifest)
            };
            self.packages.iter().find(is_it)
        });
        owner.map(|package| package.name.as_str()).ok_or_else(|| {
            Error::Selection(format!(
                "{} is not in a package; name one with --package",
                folder.display()
            ))
        })
    }
}
