//! Where a Cargo project keeps its things.

use std::fs;
use std::path::{Path, PathBuf};

use clutch_files::at;
use serde::Deserialize;

use crate::error::Error;
use crate::tool::output_of;
use crate::Toolchain;

/// Where in a game its copy of Clutch is.
pub const VENDOR_FOLDER: &str = "vendor/clutch";

/// The Cargo workspace around a folder.
#[derive(Clone, Debug, Deserialize)]
pub struct Project {
    workspace_root: PathBuf,
    target_directory: PathBuf,
    pub(crate) packages: Vec<Package>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Package {
    pub name: String,
    /// Unlike the name, no dependency can share it.
    pub id: String,
    manifest_path: PathBuf,
    pub targets: Vec<Target>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
    /// Whether `cargo test` builds it as a test.
    pub test: bool,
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

    /// The package and name of each target of a `kind`, such as `bin` or `bench`, in or beneath `folder`.
    pub fn targets(&self, kind: &str, folder: &Path) -> Vec<(&str, &str)> {
        let mut found = Vec::new();
        for package in self.packages.iter().filter(|package| package.folder().starts_with(folder)) {
            let targets = package.targets.iter().filter(|target| target.kind == [kind]);
            found.extend(targets.map(|target| (package.name.as_str(), target.name.as_str())));
        }
        found
    }

    /// The folder that Cargo builds in.
    pub fn target_directory(&self) -> &Path {
        &self.target_directory
    }

    /// The package called `name`, or else the innermost one that holds `folder`.
    pub(crate) fn package(&self, name: Option<&str>, folder: &Path) -> Result<&Package, Error> {
        let folder = fs::canonicalize(folder).map_err(at(folder))?;
        let is_at = |package: &Package, parent| {
            fs::canonicalize(package.folder()).is_ok_and(|path| path == parent)
        };
        let found = match name {
            Some(name) => self.packages.iter().find(|package| package.name == name),
            None => folder
                .ancestors()
                .find_map(|parent| self.packages.iter().find(|package| is_at(package, parent))),
        };
        found.ok_or_else(|| {
            let names: Vec<_> = self.packages.iter().map(|package| package.name.as_str()).collect();
            let wanted =
                name.map_or(format!("at {}", folder.display()), |name| format!("called {name}"));
            Error::Selection(format!(
                "there is no package {wanted}; choose one with --package: {}",
                names.join(", ")
            ))
        })
    }
}

impl Package {
    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }
}
