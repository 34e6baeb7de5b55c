//! Debian's PCSXR, which has a BIOS of its own that boots discs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(40);

/// A process whose output is piped, and which ends when this is dropped.
struct Running(Child);

impl Running {
    fn start(command: &mut Command, package: &str) -> Self {
        let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        Self(child.spawn().unwrap_or_else(|error| panic!("{error}: install {package}")))
    }

    fn lines(&mut self) -> impl Iterator<Item = String> {
        let lines = BufReader::new(self.0.stdout.take().unwrap()).split(b'\n');
        lines.map_while(Result::ok).map(|line| String::from_utf8_lossy(&line).into_owned())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn configure(home: &Path) {
    let settings = [
        ("Bios", "HLE"),
        ("Net", "Disabled"),
        ("Dbg", "0"),
        ("Cpu", "1"),
        ("PluginsDir", &format!("/usr/lib/{}-linux-gnu/psemu", std::env::consts::ARCH)),
        // The software plugin needs XVideo, which Xvfb lacks.
        ("Gpu", "libpeopsxgl.so"),
        ("Spu", "libDFSound.so"),
        ("Cdr", "libDFCdrom.so"),
        ("Sio1", "libBladeSio1.so"),
        ("Pad1", "libDFInput.so"),
        ("Pad2", "libDFInput.so"),
        ("Mcd1", &home.join("1.mcd").display().to_string()),
        ("Mcd2", &home.join("2.mcd").display().to_string()),
    ]
    .map(|(key, value)| format!("{key} = {value}\n"));
    fs::create_dir(home.join(".pcsxr")).unwrap();
    fs::write(home.join(".pcsxr/pcsxr.cfg"), settings.concat()).unwrap();
}

/// Boots the disc, and returns the text output up to the line that holds `marker`.
pub fn boot(cue: &Path, marker: &str) -> String {
    let home = tempfile::TempDir::new().unwrap();
    configure(home.path());
    let arguments = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "640x480x24"];
    let mut screen = Running::start(Command::new("Xvfb").args(arguments), "xvfb");
    let display = screen.lines().next().expect("Xvfb did not start");

    let mut command = Command::new("stdbuf");
    command.args(["-oL", "pcsxr", "-nogui", "-psxout", "-cdfile"]).arg(cue);
    command.env("HOME", home.path()).env("DISPLAY", format!(":{display}"));
    command.env("PATH", format!("{}:/usr/games", std::env::var("PATH").unwrap()));
    let mut emulator = Running::start(command.env("SDL_AUDIODRIVER", "dummy"), "coreutils");

    let (sender, lines) = mpsc::channel();
    let mut output = emulator.lines();
    std::thread::spawn(move || output.try_for_each(|line| sender.send(line)));
    let (mut text, deadline) = (String::new(), Instant::now() + PATIENCE);
    while !text.contains(marker) {
        match lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) => text += &(line + "\n"),
            Err(_) => panic!("pcsxr is missing, or never printed {marker:?}. It printed:\n{text}"),
        }
    }
    text
}
