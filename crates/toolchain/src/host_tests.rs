//! Which of a project's tests can run on the host.

use std::fs;
use std::path::{Path, PathBuf};

use crate::project::Target;
use crate::{Error, Project};

impl Project {
    /// The arguments of each `cargo test` that it takes to run every test of the workspace.
    ///
    /// A program that is always `no_main` cannot be built as a test, so it is left out, or is an error if it has
    /// tests.
    pub fn test_selections(&self) -> Result<Vec<Vec<String>>, Error> {
        let (mut whole, mut libraries) = (Vec::new(), Vec::new());
        for package in &self.packages {
            let has_library = package.targets.iter().any(|target| target.kind == ["lib"]);
            let programs: Vec<_> =
                package.targets.iter().filter(|it| is_console_only(it)).collect();
            for Target { src_path, .. } in &programs {
                // Beside a library, the other files are most likely that library's.
                let sources = src_path.parent().filter(|_| !has_library).unwrap_or(src_path);
                if let Some(file) = file_with_tests(sources) {
                    return Err(Error::Selection(format!(
                        "the tests in {} cannot run. In {}, replace `#![no_std]` and `#![no_main]` with \
                         `#![cfg_attr(not(test), no_std, no_main)]`, and see that Cargo.toml has \
                         `autotests = false` under [package]",
                        file.display(),
                        src_path.display()
                    )));
                }
            }
            let selection = format!("--package={}", package.id);
            if programs.is_empty() {
                whole.push(selection);
            } else if has_library {
                libraries.push(selection);
            }
        }
        if !libraries.is_empty() {
            libraries.push("--lib".into());
        }
        Ok([libraries, whole].into_iter().filter(|arguments| !arguments.is_empty()).collect())
    }
}

fn is_console_only(target: &Target) -> bool {
    target.kind == ["bin"] && target.test && has_line(&target.src_path, "#![no_main]")
}

/// The file `path`, or one in that folder, if it has a test. Other packages' folders are left out.
fn file_with_tests(path: &Path) -> Option<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else {
        let is_source = path.extension().is_some_and(|extension| extension == "rs");
        return (is_source && has_line(path, "#[test]")).then(|| path.to_owned());
    };
    let own = entries.flatten().map(|entry| entry.path());
    own.filter(|path| !path.is_symlink() && !path.join("Cargo.toml").exists())
        .find_map(|path| file_with_tests(&path))
}

fn has_line(file: &Path, start: &str) -> bool {
    let text = fs::read_to_string(file).unwrap_or_default();
    text.lines().any(|line| line.trim_start().starts_with(start))
}
