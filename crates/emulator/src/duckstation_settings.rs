//! DuckStation's own folder, and the settings in it.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::Emulator;

const FLATPAK: &str = "org.duckstation.DuckStation";
const SETTINGS: &str = "settings.ini";

/// Where DuckStation looks for BIOS images, whether or not it is installed.
pub(crate) fn bios_folder() -> PathBuf {
    Settings::of(Emulator::DuckStation.find().ok().as_deref()).bios_folder()
}

pub(crate) struct Settings {
    folder: PathBuf,
    text: String,
}

impl Settings {
    pub fn of(program: Option<&Path>) -> Self {
        let folder = program.and_then(own_folder).or_else(users_folder).unwrap_or_default();
        Self { text: fs::read_to_string(folder.join(SETTINGS)).unwrap_or_default(), folder }
    }

    /// Each key that we ask for is in one section only.
    pub fn value(&self, key: &str) -> Option<&str> {
        let mut pairs = self.text.lines().filter_map(|line| line.split_once('='));
        Some(pairs.find(|(name, _)| name.trim() == key)?.1.trim())
    }

    pub fn bios_folder(&self) -> PathBuf {
        self.folder
            .join(self.value("SearchDirectory").filter(|name| !name.is_empty()).unwrap_or("bios"))
    }
}

/// The data folder of a Flatpak or of a portable copy.
fn own_folder(program: &Path) -> Option<PathBuf> {
    if program.ends_with(FLATPAK) {
        return Some(dirs::home_dir()?.join(".var/app").join(FLATPAK).join("config/duckstation"));
    }
    let folder = program.canonicalize().ok()?.parent()?.to_owned();
    ["portable.txt", SETTINGS].iter().any(|mark| folder.join(mark).is_file()).then_some(folder)
}

fn users_folder() -> Option<PathBuf> {
    if cfg!(any(windows, target_os = "macos")) {
        let older = dirs::document_dir().map(|documents| documents.join("DuckStation"));
        let older = older.filter(|folder| cfg!(windows) && folder.is_dir());
        return older.or_else(|| Some(dirs::data_local_dir()?.join("DuckStation")));
    }
    // DuckStation ignores `XDG_DATA_HOME`.
    let chosen =
        env::var_os("XDG_CONFIG_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    Some(chosen.or_else(|| Some(dirs::home_dir()?.join(".local/share")))?.join("duckstation"))
}
