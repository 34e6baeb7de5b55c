//! DuckStation's command line.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::duckstation_settings::Settings;
use crate::process::Process;
use crate::{bios, Emulator, Error, Machine, Video};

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
