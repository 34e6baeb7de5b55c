//! Mednafen's command line, and a Mednafen with no display under our control.

use std::fs::{self, File};
use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::error::{at, Error};
use crate::machine::{entry_point, with_entry_point};
use crate::netplay::{Link, PATIENCE};
use crate::process::Process;
use crate::session::last_lines;
use crate::{rom, Device, Machine, Video};

fn find() -> Result<PathBuf, Error> {
    which::which("mednafen")
        .or_else(|_| which::which("/usr/games/mednafen"))
        .map_err(|_| Error::Missing("Mednafen is not installed".into()))
}

/// A command that plays `machine`, whose files it writes in `scratch`.
fn command(machine: &Machine, scratch: &Path, options: &[&str]) -> Result<Command, Error> {
    let write = |name: &str, bytes: &[u8]| {
        let path = scratch.join(name);
        fs::write(&path, bytes).map_err(at(&path)).map(|()| path)
    };
    let existing =
        |file: &PathBuf| File::open(file).and_then(|_| path::absolute(file)).map_err(at(file));
    let disc = machine.disc.as_ref().map(existing).transpose()?;
    let (bios, game, disc) =
        match (&machine.exe, machine.bios.as_ref().map(existing).transpose()?, disc) {
            (Some(exe), None, disc) => {
                let bios = write("boot.rom", &rom::generate(machine.video, entry_point(exe)?))?;
                (bios, write("program.exe", &with_entry_point(exe, rom::ANNOUNCE))?, disc)
            }
            (Some(exe), Some(bios), disc) => {
                (bios, entry_point(exe).and_then(|_| write("program.exe", exe))?, disc)
            }
            (None, Some(bios), Some(disc)) => (bios, disc, None),
            (None, ..) => {
                return Err(Error::Missing("booting a disc in Mednafen takes a BIOS image".into()))
            }
        };

    let mut command = Process::command(&find()?);
    for setting in ["-psx.bios_jp", "-psx.bios_na", "-psx.bios_eu"] {
        command.arg(setting).arg(&bios);
    }
    command.arg("-psx.dbg_exe_cdpath").arg(disc.unwrap_or_default());
    let [one, two] = machine.devices.map(|device| match device {
        Device::Absent => "none",
        Device::Digital => "gamepad",
        Device::Analog => "dualanalog",
    });
    let common = [
        ["-force_module", "psx"],
        ["-psx.bios_sanity", "0"],
        ["-psx.dbg_level", "2"],
        ["-psx.region_autodetect", "0"],
        ["-psx.region_default", if machine.video == Video::Pal { "eu" } else { "na" }],
        ["-psx.input.port1", one],
        ["-psx.input.port2", two],
    ];
    command.args(common.as_flattened()).args(options).arg(game);
    Ok(command)
}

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
        let home = tempfile::Builder::new()
            .prefix("clutch-")
            .tempdir()
            .map_err(at(std::env::temp_dir()))?;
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
        let mut command =
            command(machine, home.path(), &[options.as_flattened(), &["-connect"]].concat())?;
        command.env("MEDNAFEN_HOME", home.path()).env("MEDNAFEN_NOPOPUPS", "1");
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
