//! Emulators in their own windows.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use crate::fault::Fault;
use crate::process::{scratch_folder, wait, Process};
use crate::transcript::last_lines;
use crate::{duckstation, mednafen, redux, rom, Emulator, Error, Machine, CRASH};

/// Longer lines are passed on in pieces.
const LONGEST_LINE: u64 = 64 << 10;
/// How long to wait between looks at a running emulator.
const PAUSE: Duration = Duration::from_millis(50);

/// Whether a window can be opened.
pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

impl Machine {
    /// Opens the console in an emulator's window until the user closes that. Text output goes to standard
    /// output. A pad script and junk are for [`start`](Self::start) alone. Only a
    /// [`card_file`](Self::card_file) outlasts the run.
    ///
    /// In Mednafen, a CPU exception or an access to unmapped memory ends the run with [`Error::CrashedInWindow`].
    /// A panic gives the same when the window is closed, so that its screen can be read.
    pub fn play(&self, emulator: Emulator) -> Result<(), Error> {
        self.play_while(emulator, || true)
    }

    /// As [`play`](Self::play), but closes the window once `is_wanted` is false. That is asked several times a
    /// second, and the game goes on while it works out its answer.
    pub fn play_while(
        &self,
        emulator: Emulator,
        mut is_wanted: impl FnMut() -> bool,
    ) -> Result<(), Error> {
        let scratch = scratch_folder()?;
        let mut process = Process::spawn(&mut self.window_command(emulator, scratch.path())?)?;
        let (sender, receiver) = mpsc::channel();
        let (output, skips_start_up) = (process.output(), self.uses_boot_rom());
        thread::spawn(move || {
            let Some(mut output) = output.map(BufReader::new) else { return };
            let mut start_up = Vec::new();
            if skips_start_up {
                // An emulator that ends before the program starts has said why.
                let _ = output.read_until(rom::STARTED, &mut start_up);
            }
            let _ = sender.send(relay(output).map(|crash| (start_up, crash)));
        });

        let mut ending = None;
        while process.status().is_none() {
            ending = ending.or(receiver.try_recv().ok().transpose()?);
            if !is_wanted() {
                return Ok(());
            }
            thread::sleep(PAUSE);
        }
        let (start_up, crash) = ending.or(receiver.recv().ok().transpose()?).unwrap_or_default();
        wait(&mut process, emulator, &last_lines(&String::from_utf8_lossy(&start_up), 6))?;
        crash.map_or(Ok(()), |cause| Err(Error::CrashedInWindow(cause)))
    }

    /// Only Mednafen's output is piped.
    fn window_command(&self, emulator: Emulator, scratch: &Path) -> Result<Command, Error> {
        match emulator {
            Emulator::DuckStation => duckstation::command(self, scratch),
            Emulator::PcsxRedux => redux::command(self, scratch, &["-stdout", "-run"]),
            Emulator::Mednafen => {
                // A home of our own leaves the user's settings alone, and keeps key bindings from run to run.
                let home = dirs::config_dir().unwrap_or(scratch.to_owned()).join("clutch/mednafen");
                // On Linux its own choice is the sound card itself, which a desktop's sound server holds.
                let driver = if cfg!(target_os = "linux") { "sdl" } else { "default" };
                let options = ["-sound", "1", "-sound.driver", driver];
                let mut command = mednafen::command(self, &home, scratch, &options)?;
                command.env("MEDNAFEN_ALLOWMULTI", "1").stdout(Stdio::piped());
                Ok(command)
            }
        }
    }
}

/// Prints Mednafen's output until it ends, and returns any crash that the program reported. A fault is an error.
fn relay(mut output: impl BufRead) -> Result<Option<String>, Error> {
    let (mut bytes, mut crash) = (Vec::new(), None);
    while output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).unwrap_or(0) > 0 {
        mednafen::remove_chatter(&mut bytes);
        let line = String::from_utf8_lossy(&bytes);
        if let Some((_, fault)) = Fault::in_line(&line) {
            return Err(Error::CrashedInWindow(fault.to_string()));
        }
        if let Some((_, cause)) = line.split_once(CRASH) {
            crash.get_or_insert(cause.trim_start_matches(':').trim().to_owned());
        }
        // With nobody left to read the text, the game still goes on.
        let _ = io::stdout().write_all(&bytes);
        bytes.clear();
    }
    Ok(crash)
}
