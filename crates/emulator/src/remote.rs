//! A Mednafen with no display, under our control.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::error::Error;
use crate::netplay::{Link, FLUSH_NOTICE, PATIENCE};
use crate::process::{scratch_folder, Process};
use crate::transcript::last_lines;
use crate::{mednafen, Machine};

/// A Mednafen that has just been powered on, and waits for orders.
pub(crate) struct Remote {
    // Fields drop in order: the process has to go before its link and its folder.
    _process: Process,
    link: Link,
    output: File,
    home: TempDir,
}

const OUTPUT: &str = "output.txt";
const RECORDING: &str = "sound.wav";

impl Remote {
    pub fn start(machine: &Machine) -> Result<Self, Error> {
        let home = scratch_folder()?;
        let broken = |cause| failure(home.path(), cause);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(broken)?;
        let port = listener.local_addr().map_err(broken)?.port().to_string();
        let options = [
            ["-netplay.host", "127.0.0.1"],
            ["-netplay.port", &port],
            ["-sound", if machine.records_sound { "1" } else { "0" }],
            ["-sound.driver", "dummy"],
            ["-sound.rate", "44100"],
            ["-nothrottle", "1"],
            ["-video.driver", "softfb"],
            ["-video.blit_timesync", "0"],
            ["-psx.xscale", "0.25"],
            ["-psx.yscale", "0.25"],
        ];
        let recording = home.path().join(RECORDING);
        let record = ["-soundrecord", &recording.to_string_lossy()];
        let mut command = mednafen::command(
            machine,
            home.path(),
            home.path(),
            &[
                options.as_flattened(),
                if machine.records_sound { &record } else { &[] },
                &["-connect"],
            ]
            .concat(),
        )?;
        // Its messages are read, so they must not be translated.
        command.env("MEDNAFEN_NOPOPUPS", "1").env("LC_ALL", "C");
        command.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
        // A file, not a pipe: nothing has to drain it, and it is complete whenever a frame is.
        let path = home.path().join(OUTPUT);
        let output = File::create_new(path).map_err(broken)?;
        let shared = || output.try_clone().map_err(broken);
        let mut process = Process::spawn(command.stdout(shared()?).stderr(shared()?))?;

        let mut link = accept(&listener, &mut process).map_err(broken)?;
        // Frames may have run while it connected.
        link.power_cycle().map_err(broken)?;
        let mut remote = Self { _process: process, link, output, home };
        remote.new_output()?;
        Ok(remote)
    }

    /// Sends an order, and explains a failure with Mednafen's own messages.
    pub fn order<T>(&mut self, order: impl FnOnce(&mut Link) -> io::Result<T>) -> Result<T, Error> {
        order(&mut self.link).map_err(|cause| failure(self.home.path(), cause))
    }

    /// The file that it records sound to, if its machine asks for that.
    pub fn recording(&self) -> PathBuf {
        self.home.path().join(RECORDING)
    }

    /// What was printed since the last call.
    pub fn new_output(&mut self) -> Result<Vec<u8>, Error> {
        let mut bytes =
            drain(&mut self.output).map_err(|cause| failure(self.home.path(), cause))?;
        let notice = bytes.windows(FLUSH_NOTICE.len()).rposition(|part| part == FLUSH_NOTICE);
        bytes.truncate(notice.unwrap_or(bytes.len()));
        mednafen::remove_chatter(&mut bytes);
        Ok(bytes)
    }
}

/// Empties the file, so that it never holds more than one frame's output. Mednafen shares our position in it.
fn drain(file: &mut File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    file.set_len(0)?;
    file.rewind()?;
    Ok(bytes)
}

fn accept(listener: &TcpListener, process: &mut Process) -> io::Result<Link> {
    listener.set_nonblocking(true)?;
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        match listener.accept() {
            Ok((stream, _)) => return Link::greet(stream),
            Err(cause) if cause.kind() != io::ErrorKind::WouldBlock => return Err(cause),
            Err(_) => std::thread::sleep(Duration::from_millis(2)),
        }
        if let Some(status) = process.status() {
            return Err(io::Error::other(format!("Mednafen stopped with {status}")));
        }
    }
    Err(io::ErrorKind::TimedOut.into())
}

fn failure(home: &Path, cause: io::Error) -> Error {
    let log = fs::read(home.join(OUTPUT)).unwrap_or_default();
    Error::Emulator(format!("{cause}\n{}", last_lines(&String::from_utf8_lossy(&log), 6)))
}
