//! A Mednafen with no display, under our control.

use std::fs::{self, File};
use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::error::Error;
use crate::netplay::{Link, PATIENCE};
use crate::process::{scratch_folder, Process};
use crate::session::last_lines;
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
const ERRORS: &str = "errors.txt";

impl Remote {
    pub fn start(machine: &Machine) -> Result<Self, Error> {
        let home = scratch_folder()?;
        let broken = |cause| failure(home.path(), cause);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(broken)?;
        let port = listener.local_addr().map_err(broken)?.port().to_string();
        let options = [
            ["-netplay.host", "127.0.0.1"],
            ["-netplay.port", &port],
            ["-sound", "0"],
            ["-nothrottle", "1"],
            ["-video.driver", "softfb"],
            ["-video.blit_timesync", "0"],
            ["-psx.xscale", "0.25"],
            ["-psx.yscale", "0.25"],
        ];
        let mut command = mednafen::command(
            machine,
            home.path(),
            home.path(),
            &[options.as_flattened(), &["-connect"]].concat(),
        )?;
        command.env("MEDNAFEN_NOPOPUPS", "1");
        command.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
        // Files, not pipes: nothing has to drain them, and they are complete whenever a frame is.
        let log = |name| File::create(home.path().join(name)).map_err(broken);
        let mut process = Process::spawn(command.stdout(log(OUTPUT)?).stderr(log(ERRORS)?))?;

        let mut link = accept(&listener, &mut process).map_err(broken)?;
        // Frames may have run while it connected.
        link.power_cycle().map_err(broken)?;
        let output = File::open(home.path().join(OUTPUT)).map_err(broken)?;
        let mut remote = Self { _process: process, link, output, home };
        remote.new_output()?;
        Ok(remote)
    }

    /// Sends an order, and explains a failure with Mednafen's own messages.
    pub fn order<T>(&mut self, order: impl FnOnce(&mut Link) -> io::Result<T>) -> Result<T, Error> {
        order(&mut self.link).map_err(|cause| failure(self.home.path(), cause))
    }

    /// What was printed since the last call.
    pub fn new_output(&mut self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.output.read_to_end(&mut bytes).map_err(|cause| failure(self.home.path(), cause))?;
        Ok(bytes)
    }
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
    let log = [OUTPUT, ERRORS].map(|name| fs::read(home.join(name)).unwrap_or_default()).concat();
    Error::Emulator(format!("{cause}\n{}", last_lines(&String::from_utf8_lossy(&log), 6)))
}
