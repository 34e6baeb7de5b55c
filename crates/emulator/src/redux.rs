//! PCSX-Redux's command line, and its GDB server.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::process::{scratch_folder, wait, Process};
use crate::{bios, Emulator, Error, Machine, Video};

/// A command that loads `machine`, with this run's files in `scratch`.
pub(crate) fn command(
    machine: &Machine,
    scratch: &Path,
    options: &[&str],
) -> Result<Command, Error> {
    if machine.video == Video::Pal {
        return Err(Error::Invalid(
            "PCSX-Redux has no option for PAL, and a game cannot see its PAL setting; in place of --pal, \
             give a European BIOS with --bios, or set the game's Config::video_mode"
                .into(),
        ));
    }
    let mut command = Process::command(&Emulator::PcsxRedux.find()?);
    command.arg("-fastboot").args(options);
    let bios = machine.bios.as_deref().map(bios::checked).transpose()?;
    let (disc, exe) = (machine.disc_path(scratch)?, machine.write_exe(scratch)?);
    let card = machine.checked_card_file()?;
    for (option, file) in [("-memcard1", card), ("-bios", bios), ("-iso", disc), ("-exe", exe)] {
        if let Some(file) = file {
            command.arg(option).arg(file);
        }
    }
    Ok(command)
}

/// PCSX-Redux, paused at power-on, with its GDB server on every network interface. Dropping this ends it.
pub struct GdbServer {
    process: Process,
    _settings: TempDir,
}

impl GdbServer {
    /// Waits until the user closes the emulator.
    pub fn wait(mut self) -> Result<(), Error> {
        wait(&mut self.process, Emulator::PcsxRedux, "")
    }
}

impl Machine {
    /// Starts PCSX-Redux for a debugger to attach to on TCP `port`, and gives it names for addresses.
    pub fn serve_gdb<'a>(
        &self,
        port: u16,
        symbols: impl Iterator<Item = (u32, &'a str)>,
    ) -> Result<GdbServer, Error> {
        // PCSX-Redux would say nothing, and the debugger would attach to whatever has the port.
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
            Error::Invalid(format!(
                "port {port} cannot be used: {cause}; choose another with --port"
            ))
        })?;
        let settings = scratch_folder()?;
        let script = settings.path().join("debug.lua");
        let lua = symbols.map(insert_symbol).collect::<String>() + include_str!("pause.lua");
        clutch_files::write(&script, lua.as_bytes())?;
        // The recompiler skips breakpoints. Text goes to the debugger, so `-stdout` would show it twice.
        let options =
            ["-interpreter", "-debugger", "-gdb", "-gdb-port", &port.to_string(), "-noupdate"];
        let mut command = command(self, settings.path(), &options)?;
        // It saves its options on exit. In the user's own settings, `-gdb` would open the port in every later run.
        command.arg("-portable").arg(settings.path()).arg("-dofile").arg(script);
        // Ctrl-C is the debugger's way to pause the game, and must not reach the emulator.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(GdbServer { process: Process::spawn(&mut command)?, _settings: settings })
    }
}

/// A line of Lua. Every byte but letters and digits is escaped, so that no name can end the string.
fn insert_symbol((address, name): (u32, &str)) -> String {
    let escape = |byte: u8| {
        if byte.is_ascii_alphanumeric() {
            char::from(byte).into()
        } else {
            format!("\\{byte:03}")
        }
    };
    format!(
        "PCSX.insertSymbol({address:#x}, \"{}\")\n",
        name.bytes().map(escape).collect::<String>()
    )
}
