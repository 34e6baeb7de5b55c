//! The folder of a new game, which may already be a repository.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{ensure, Context};
use clutch_files::{at, write};

/// What version control, editors and file managers put in a folder that holds no work yet, in lower case.
const HOUSEKEEPING: &str =
    ".directory .ds_store .editorconfig .git .gitattributes .github .gitignore \
    .gitkeep .hg .hgignore .idea .jj .svn .vscode .zed desktop.ini thumbs.db";
/// What a hosting site puts in a new repository, with any extension.
const PAPERS: [&str; 5] = ["copying", "licence", "license", "readme", "unlicense"];

/// Refuses a folder that has work in it.
pub fn check(folder: &Path) -> anyhow::Result<()> {
    let shown = folder.display();
    let entries = match fs::read_dir(folder) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(()),
        entries => entries.with_context(|| shown.to_string())?,
    };
    for entry in entries {
        let name = entry.map_err(at(folder))?.file_name();
        let name = name.to_string_lossy();
        ensure!(
            is_harmless(&name.to_lowercase()),
            "{shown} already has files in it, such as {name}; choose a new or empty folder"
        );
    }
    Ok(())
}

fn is_harmless(name: &str) -> bool {
    let stem = name.split(['.', '-']).next().unwrap_or_default();
    HOUSEKEEPING.split(' ').any(|known| known == name) || PAPERS.contains(&stem)
}

/// Writes a file of the template. One that is there already is kept, and a `.gitignore` gains what it lacks.
#[allow(clippy::disallowed_methods, reason = "a `.gitignore` is read in order to add to it")]
pub fn add(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if path.symlink_metadata().is_err() {
        return Ok(write(path, bytes)?);
    }
    if !path.ends_with(".gitignore") {
        return Ok(writeln!(io::stderr(), "Kept your {}.", path.display())?);
    }
    let mut rules = fs::read(path).map_err(at(path))?;
    for wanted in bytes.split_inclusive(|&byte| byte == b'\n') {
        if !rules.split(|&byte| byte == b'\n').any(|rule| rule.trim_ascii() == wanted.trim_ascii())
        {
            if rules.last().is_some_and(|&last| last != b'\n') {
                rules.push(b'\n');
            }
            rules.extend(wanted);
        }
    }
    Ok(write(path, &rules)?)
}
