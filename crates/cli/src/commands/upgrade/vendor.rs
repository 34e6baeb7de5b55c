//! The game's copy of Clutch.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clutch_files::at;
use clutch_toolchain::VENDOR_FOLDER;

use crate::project::OUTPUT_FOLDER;
use crate::template::{self, VENDORED};

pub fn is_current(folder: &Path) -> bool {
    // Cargo rewrites the command's lock file when a game's Makefile builds it, and Git may change line ends.
    let mut sources = VENDORED.iter().filter(|(path, _)| !path.ends_with("Cargo.lock"));
    let is_kept = |&byte: &u8| byte != b'\r';
    sources.all(|&(path, bytes)| {
        let own = fs::read(folder.join(path));
        own.is_ok_and(|own| {
            own.into_iter().filter(is_kept).eq(bytes.iter().copied().filter(is_kept))
        })
    })
}

/// Refuses a copy that is kept somewhere else, and so may be more than this game's.
pub fn check(folder: &Path) -> anyhow::Result<()> {
    ensure!(
        !folder.is_symlink() && !folder.join(".git").exists(),
        "{} is a link or a repository of its own; update it there, or put a plain copy in its place",
        folder.display()
    );
    Ok(())
}

/// Puts a whole new copy in place of the old one, and returns where in `game` that has gone.
pub fn replace(game: &Path) -> anyhow::Result<PathBuf> {
    let folder = game.join(VENDOR_FOLDER);
    let beside = folder.parent().unwrap_or(game);
    let draft =
        tempfile::Builder::new().prefix(".clutch-").tempdir_in(beside).map_err(at(beside))?;
    let new = draft.path().join("clutch");
    template::write_vendored(&new)?;

    let place =
        |number: u32| Path::new(OUTPUT_FOLDER).join(format!("clutch-before-upgrade-{number}"));
    let old =
        (1..).map(place).find(|old| game.join(old).symlink_metadata().is_err()).unwrap_or_default();
    let kept = game.join(&old);
    clutch_files::make_way(&kept)?;
    fs::rename(&folder, &kept).map_err(at(&kept))?;
    fs::rename(&new, &folder)
        .inspect_err(|_| drop(fs::rename(&kept, &folder)))
        .map_err(at(&folder))?;
    Ok(old)
}
