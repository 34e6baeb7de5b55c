//! Installs Mednafen.

use std::process::{Command, Stdio};

use clutch_files::at;

use crate::error::Error;
use crate::packages::{manager, needs_sudo};
use crate::Emulator;

/// Installs Mednafen from the system's packages, unless it is there. Where that would take a password, fails
/// with the command to run.
pub fn install_mednafen() -> Result<(), Error> {
    let (Err(missing @ Error::Missing(_)), Some(manager)) = (Emulator::Mednafen.find(), manager())
    else {
        return Emulator::Mednafen.find().map(drop);
    };
    let sudo: &[&str] = if needs_sudo(manager) { &["sudo", "-n"] } else { &[] };
    let run = |words: &[&str]| {
        let words = [sudo, words].concat();
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::null())
            .stdout(std::io::stderr())
            .status()
            .map_err(at(words[0]))
    };
    if !sudo.is_empty() && !run(&["true"]).is_ok_and(|status| status.success()) {
        return Err(missing);
    }
    eprintln!("Installing Mednafen with {}", manager[0]);
    if manager[0] == "apt-get" {
        // A new machine has no package lists yet.
        run(&["apt-get", "update", "-qq"])?;
    }
    run(&[manager, &["mednafen"]].concat())?;
    Emulator::Mednafen.find().map(drop)
}
