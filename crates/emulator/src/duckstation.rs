//! DuckStation's command line, and what its own folder says about it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::process::Process;
use crate::{bios, Emulator, Error, Machine, Video};

const FLATPAK: &str = "org.duckstation.DuckStation";
const SETTINGS: &str = "settings.ini";

/// The switches that the text output needs: each one's key, and where DuckStation's window has it.
const TEXT_SWITCHES: [(&str, &str); 2] = [
    ("TTYLogging", "Settings > BIOS > Enable TTY Logging"),
    ("LogToConsole", "Settings > Advanced > Log To System Console"),
];

/// A command that plays `machine`. What DuckStation's own settings lack is said on standard error.
pub(crate) fn command(machine: &Machine, scratch: &Path) -> Result<Command, Error> {
    if machine.video == Video::Pal {
        return Err(Error::Invalid(
            "DuckStation has no option for PAL; leave out --pal, and set Settings > Console > Region to PAL".into(),
        ));
    }
    let program = Emulator::DuckStation.find()?;
    let settings = Settings::of(Some(&program));
    let folder = settings.bios_folder();
    let advice = format!("DuckStation needs a BIOS image in {}", folder.display());
    if machine.bios.is_some() {
        return Err(Error::Invalid(format!("{advice}; copy yours there and leave out --bios")));
    }
    // A launcher script can give it another folder, so neither of these is a reason to stop.
    if bios::images_in(&folder).is_empty() {
        eprintln!("{advice}. There is none: supply one from your own console, or OpenBIOS.");
    }
    let off = TEXT_SWITCHES.iter().filter(|(key, _)| settings.value(key) != Some("true"));
    let off: Vec<_> = off.map(|&(_, place)| place).collect();
    if !off.is_empty() {
        eprintln!("To see the game's text here, turn on DuckStation's {}.", off.join(" and "));
    }

    let mut command = Process::command(&program);
    command.args(["-batch", "-fastboot"]);
    let mut exe = machine.write_exe(scratch)?;
    // DuckStation keeps a card for each title, and an executable's title is its file's name.
    if let (Some(exe), Some(name)) =
        (&mut exe, machine.card_file.as_deref().and_then(Path::file_name))
    {
        let named = exe.with_file_name(name).with_extension("exe");
        fs::rename(&exe, &named).map_err(clutch_files::at(&named))?;
        *exe = named;
    }
    match (exe, machine.disc_path(scratch)?) {
        (Some(exe), Some(disc)) => command.arg("-exe").arg(exe).arg("--").arg(disc),
        (exe, disc) => command.arg("--").args(exe.or(disc)),
    };
    Ok(command)
}

/// Where DuckStation looks for BIOS images, whether or not it is installed.
pub(crate) fn bios_folder() -> PathBuf {
    Settings::of(Emulator::DuckStation.find().ok().as_deref()).bios_folder()
}

struct Settings {
    folder: PathBuf,
    text: String,
}

impl Settings {
    fn of(program: Option<&Path>) -> Self {
        let folder = program.and_then(own_folder).or_else(users_folder).unwrap_or_default();
        Self { text: fs::read_to_string(folder.join(SETTINGS)).unwrap_or_default(), folder }
    }

    /// Each key that we ask for is in one section only.
    fn value(&self, key: &str) -> Option<&str> {
        let mut pairs = self.text.lines().filter_map(|line| line.split_once('='));
        Some(pairs.find(|(name, _)| name.trim() == key)?.1.trim())
    }

    fn bios_folder(&self) -> PathBuf {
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
