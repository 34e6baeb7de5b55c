//! `clutch upgrade`.
//!
//! A game's copy of Clutch holds the template that the game was made from. So a file that still equals that
//! template is known to be Clutch's, and any other is the user's.

#![allow(clippy::disallowed_methods, reason = "it reads files in order to replace them")]

mod vendor;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context};
use clutch_files::at;
use clutch_toolchain::VENDOR_FOLDER;
use toml::Table;

use crate::template::{self, TEMPLATE};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Where a copy of Clutch has its template.
const TEMPLATE_FOLDER: &str = "cli/template";
/// The parts of the template that are the game itself from the first day, changed or not.
const THE_GAME: [&str; 3] = ["assets/", "src/", "tests/game.rs"];

#[derive(clap::Args)]
pub struct Arguments {
    /// The game's folder, or one inside it
    #[arg(default_value = ".")]
    folder: PathBuf,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let game = game_around(&self.folder)?;
        let vendored = game.join(VENDOR_FOLDER);
        let theirs = package_key(&vendored.join("runtime"), "version")?.unwrap_or_default();
        ensure!(
            numbers(&theirs) <= numbers(VERSION),
            "the game has Clutch {theirs}, and this command is the older {VERSION}; install a newer one"
        );
        if vendor::is_current(&vendored) {
            return Ok(writeln!(io::stdout(), "The game is up to date, with Clutch {VERSION}.")?);
        }
        vendor::check(&vendored)?;
        let name = package_key(&game, "name")?.unwrap_or_default();
        let (mut files, mut news) = own_files(&game, &name);
        let lock = game.join("Cargo.lock");
        files.extend(crate::lock::with_new_packages(&lock)?.map(|text| (lock, text.into())));

        // The old template goes last, so that a second try after a failure can still tell whose each file is.
        files.iter().try_for_each(|(path, _)| clutch_files::make_way(path))?;
        clutch_files::write_all(&files)?;
        let old = vendor::replace(&game)?;
        news.push(format!(
            "Replaced {VENDOR_FOLDER} with Clutch {VERSION}. The old copy is in {}, in case you had changed it.",
            old.display()
        ));
        news.push(
            "See \"Upgrading\" in Clutch's CHANGELOG.md for any change to your own code.".into(),
        );
        Ok(writeln!(io::stdout(), "{}", news.join("\n"))?)
    }
}

fn game_around(folder: &Path) -> anyhow::Result<PathBuf> {
    let folder = fs::canonicalize(folder).map_err(at(folder))?;
    let is_game = |it: &&Path| it.join(VENDOR_FOLDER).join("runtime/Cargo.toml").is_file();
    folder.ancestors().find(is_game).map(Path::to_owned).with_context(|| {
        format!(
            "there is no {VENDOR_FOLDER} in {} or above it; go to a game that `clutch new` made",
            folder.display()
        )
    })
}

/// The files of the template that are to be written anew, and a line for the user on each that has changed.
fn own_files(game: &Path, name: &str) -> (Vec<(PathBuf, Vec<u8>)>, Vec<String>) {
    let (mut files, mut news) = (Vec::new(), Vec::new());
    // Git may have changed the line ends.
    let read =
        |path: PathBuf| Some(fs::read_to_string(path).ok()?.replace("\r\n", "\n").into_bytes());
    for &(path, bytes) in TEMPLATE {
        let (place, new) = (template::place(path), template::filled(bytes, name));
        let source = format!("{VENDOR_FOLDER}/{TEMPLATE_FOLDER}/{path}");
        let old = read(game.join(&source)).map(|old| template::filled(&old, name));
        let (present, is_there) =
            (read(game.join(&place)), game.join(&place).symlink_metadata().is_ok());
        let is_unchanged = [&old, &present].iter().any(|it| it.as_ref() == Some(&new));
        let was_deleted = old.is_some() && !is_there;
        if is_unchanged || was_deleted || THE_GAME.iter().any(|part| path.starts_with(part)) {
            continue;
        }
        if !is_there || old.is_some() && present == old {
            news.push(format!("Updated {place}."));
            files.push((game.join(place), new));
        } else {
            news.push(format!("Kept your {place}. Compare it with Clutch's new one, {source}."));
        }
    }
    (files, news)
}

/// A string in the `[package]` of the `Cargo.toml` in `folder`.
fn package_key(folder: &Path, key: &str) -> anyhow::Result<Option<String>> {
    let path = folder.join("Cargo.toml");
    let text = fs::read_to_string(&path).map_err(at(&path))?;
    let manifest: Table = text.parse().with_context(|| path.display().to_string())?;
    Ok(manifest.get("package").and_then(|package| Some(package.get(key)?.as_str()?.to_owned())))
}

fn numbers(version: &str) -> Vec<u64> {
    version.split(['.', '-', '+']).take(3).map(|part| part.parse().unwrap_or(0)).collect()
}
