//! Emulators in their own windows.

use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::process::{Command, Stdio};

use clutch_files::at;
use tempfile::TempDir;

use crate::process::{scratch_folder, Process};
use crate::session::last_lines;
use crate::{bios, mednafen, rom, Emulator, Error, Machine, Video};

/// Whether a window can be opened.
pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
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
    /// Opens the console in an emulator's window until the user closes that. Text output goes to standard
    /// output. A pad script and junk are for [`start`](Self::start) alone.
    pub fn play(&self, emulator: Emulator) -> Result<(), Error> {
        let scratch = scratch_folder()?;
        let mut command = match emulator {
            Emulator::Mednafen => return self.play_in_mednafen(scratch.path()),
            Emulator::DuckStation => self.duckstation(scratch.path())?,
            Emulator::PcsxRedux => self.pcsx_redux(scratch.path(), &["-run"])?,
        };
        wait(&mut Process::spawn(&mut command)?, emulator, "")
    }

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
        let script = settings.path().join("symbols.lua");
        clutch_files::write(&script, symbols.map(insert_symbol).collect::<String>().as_bytes())?;
        // The recompiler skips breakpoints.
        let options =
            ["-interpreter", "-debugger", "-gdb", "-gdb-port", &port.to_string(), "-noupdate"];
        let mut command = self.pcsx_redux(settings.path(), &options)?;
        // It saves its options on exit. In the user's own settings, `-gdb` would open the port in every later run.
        command.arg("-portable").arg(settings.path()).arg("-dofile").arg(script);
        // Ctrl-C is the debugger's way to pause the game, and must not reach the emulator.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(GdbServer { process: Process::spawn(&mut command)?, _settings: settings })
    }

    fn play_in_mednafen(&self, scratch: &Path) -> Result<(), Error> {
        // A home of our own leaves the user's settings alone, and keeps key bindings from run to run.
        let home = dirs::config_dir().unwrap_or(scratch.to_owned()).join("clutch").join("mednafen");
        let mut command = mednafen::command(self, &home, scratch, &[])?;
        command.env("MEDNAFEN_ALLOWMULTI", "1").stdout(Stdio::piped());
        let mut process = Process::spawn(&mut command)?;
        let mut start_up = Vec::new();
        if let Some(mut output) = process.output().map(BufReader::new) {
            if self.uses_boot_rom() {
                output.read_until(rom::STARTED, &mut start_up).map_err(at("Mednafen's output"))?;
            }
            // With nobody left to read the text, the game still goes on.
            for line in output.split(b'\n').map_while(Result::ok) {
                let _ = writeln!(io::stdout(), "{}", String::from_utf8_lossy(&line));
            }
        }
        wait(&mut process, Emulator::Mednafen, &last_lines(&String::from_utf8_lossy(&start_up), 6))
    }

    fn duckstation(&self, scratch: &Path) -> Result<Command, Error> {
        let mut command = self.other_emulator(Emulator::DuckStation)?;
        let folder = bios::duckstation_folder().unwrap_or_default();
        let advice = format!(
            "DuckStation needs a BIOS image in its own folder, normally {}",
            folder.display()
        );
        if self.bios.is_some() {
            return Err(Error::Invalid(format!("{advice}; copy yours there and leave out --bios")));
        }
        if bios::images_in(&folder).is_empty() {
            // Its settings may name another folder, so this is no reason to stop.
            eprintln!("{advice}. There is none: supply one from your own console, or OpenBIOS.");
        }
        command.args(["-batch", "-fastboot"]);
        match (self.write_exe(scratch)?, self.disc_path()?) {
            (Some(exe), Some(disc)) => command.arg("-exe").arg(exe).arg("--").arg(disc),
            (exe, disc) => command.arg("--").args(exe.or(disc)),
        };
        Ok(command)
    }

    fn pcsx_redux(&self, scratch: &Path, options: &[&str]) -> Result<Command, Error> {
        let mut command = self.other_emulator(Emulator::PcsxRedux)?;
        command.args(["-stdout", "-fastboot"]).args(options);
        let bios = self.bios.as_deref().map(bios::checked).transpose()?;
        for (option, file) in
            [("-bios", bios), ("-iso", self.disc_path()?), ("-exe", self.write_exe(scratch)?)]
        {
            if let Some(file) = file {
                command.arg(option).arg(file);
            }
        }
        Ok(command)
    }

    fn other_emulator(&self, emulator: Emulator) -> Result<Command, Error> {
        if self.video == Video::Pal {
            return Err(Error::Invalid(format!(
                "{emulator} has no option for PAL; choose it in its own settings"
            )));
        }
        Ok(Process::command(&emulator.find()?))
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

fn wait(process: &mut Process, emulator: Emulator, messages: &str) -> Result<(), Error> {
    match process.wait().map_err(at(emulator.to_string()))? {
        status if status.success() => Ok(()),
        status => Err(Error::Emulator(
            format!("{emulator} stopped with {status}\n{messages}").trim_end().into(),
        )),
    }
}
