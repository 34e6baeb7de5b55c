//! The commands that build, run and debug, as a user types them. Programs that are not here have stand-ins.

#![cfg(unix)]

mod capture;
mod cards;
mod daily_loop;
mod flags;
mod inputs;
mod launch;
mod levels;
mod maps;
mod new;
mod setup;
mod upgrade;
mod view;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use clutch_toolchain::{Build, Program};
use tempfile::TempDir;

static PROBE: LazyLock<Program> = LazyLock::new(|| {
    let build =
        Build::new(env!("CARGO_MANIFEST_DIR")).argument("--quiet").package("tooling-programs");
    build.program().unwrap_or_else(|error| panic!("{error}"))
});

/// A new user's home, with awkward characters in its name, and no display.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("it's $HOME ").tempdir().unwrap())
    }

    /// A home with `probe.exe` and `probe.elf` in it.
    fn with_probe() -> Self {
        let home = Self::new();
        PROBE.save(home.0.path()).unwrap();
        home
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    /// A shell script that notes its arguments for [`Self::arguments`] and then runs `body`.
    fn stand_in(&self, name: &str, body: &str) -> PathBuf {
        let script = format!(
            "#!/bin/sh\nPATH=/usr/bin:/bin\nprintf '%s\\n' \"$@\" >\"$0.arguments\"\n{body}\n"
        );
        let path = self.write(name, script);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }

    /// A stand-in's last arguments, with each absolute path cut down to `/` and its last part.
    fn arguments(&self, name: &str) -> String {
        let text = fs::read_to_string(self.path(&format!("{name}.arguments"))).unwrap();
        let shorten = |argument: &str| match Path::new(argument)
            .file_name()
            .filter(|_| argument.starts_with('/'))
        {
            Some(file) => format!("/{}", file.to_string_lossy()),
            None => argument.to_owned(),
        };
        text.lines().map(shorten).collect::<Vec<_>>().join(" ")
    }

    /// `clutch` with the words of `line`. Only this home's `bin` is on its `PATH`.
    fn clutch(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clutch"));
        command.args(line.split_whitespace()).current_dir(self.0.path()).env_clear();
        command.env("HOME", self.0.path()).env("PATH", self.path("bin")).env("RUST_BACKTRACE", "1");
        command.env("CLUTCH_MEDNAFEN", clutch_emulator::Emulator::Mednafen.find().unwrap());
        command
    }
}

fn text(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}

/// Everything that the command printed.
#[track_caller]
fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", text(&output));
    text(&output)
}

#[track_caller]
fn fails_with(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && message.contains(cause), "{}", text(&output));
    assert!(!message.contains("panicked") && !message.contains("backtrace"), "{message}");
}
