//! Child processes that never outlive us.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};

use clutch_files::at;
use tempfile::TempDir;

use crate::{Emulator, Error};

/// Becomes the program, beside a watcher that kills it if our end of the pipe closes without a line. That
/// covers what `Drop` cannot: a signal or an abort in this process.
const WATCHDOG: &str =
    r#"exec 3<&0; (read -r _ <&3 || kill -KILL $$) >/dev/null 2>&1 & exec "$@" 3<&- </dev/null"#;

/// The same, but it asks the program to end, and gives it ten seconds.
const PATIENT_WATCHDOG: &str = r#"exec 3<&0; (read -r _ <&3 || {
    kill -TERM $$; turns=0
    while kill -0 $$; do [ $((turns += 1)) -le 100 ] || { kill -KILL $$; break; }; sleep 0.1; done
}) >/dev/null 2>&1 & exec "$@" 3<&- </dev/null"#;

/// A running program, which is ended when this is dropped.
pub(crate) struct Process {
    child: Child,
    /// Present if the program gets time to end. See [`start_drain`].
    drain: Option<Child>,
}

impl Process {
    /// A command for [`spawn`](Self::spawn) that runs `program`.
    pub fn command(program: &Path) -> Command {
        Self::watched(program, WATCHDOG)
    }

    /// As [`command`](Self::command), for a program that has files to write as it ends. Its
    /// output must be piped.
    pub fn patient_command(program: &Path) -> Command {
        Self::watched(program, PATIENT_WATCHDOG)
    }

    fn watched(program: &Path, watchdog: &str) -> Command {
        if cfg!(unix) {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", watchdog, "sh"]).arg(program);
            shell
        } else {
            Command::new(program)
        }
    }

    pub fn spawn(command: &mut Command) -> Result<Self, Error> {
        let is_patient = command.get_args().any(|argument| argument == PATIENT_WATCHDOG);
        let child = command.stdin(Stdio::piped()).spawn().map_err(at(command.get_program()))?;
        let drain = child.stdout.as_ref().filter(|_| is_patient).map(start_drain).transpose();
        Ok(Self { child, drain: drain.map_err(at(command.get_program()))? })
    }

    /// The program's standard output, if that was piped.
    pub fn output(&mut self) -> Option<ChildStdout> {
        self.child.stdout.take()
    }

    /// Waits for the program to end by itself.
    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        // `Child::wait` would close the pipe, and so have the program killed.
        let watchdog = self.child.stdin.take();
        let status = self.child.wait();
        self.child.stdin = watchdog;
        status
    }

    /// How the program ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Waiting closes the pipe, which leaves a program that is still there to its watchdog.
        if self.drain.is_none() || self.status().is_some() {
            let _ = self.child.kill();
            if let Some(watchdog) = &mut self.child.stdin {
                let _ = watchdog.write_all(b"\n");
            }
        }
        self.drain.iter_mut().for_each(|drain| drain.stdin = None);
        let _ = self.child.wait();
        if let Some(drain) = &mut self.drain {
            let _ = (drain.kill(), drain.wait());
        }
    }
}

/// Starts a process that takes over reading `output` once our end of its own input closes. Mednafen
/// prints as it ends, and a broken pipe would stop it before it has written its files.
#[cfg(unix)]
fn start_drain(output: &ChildStdout) -> io::Result<Child> {
    use std::os::fd::AsFd;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "trap '' INT HUP; read -r _; while read -r _; do :; done <&1"]);
    shell.stdin(Stdio::piped()).stdout(output.as_fd().try_clone_to_owned()?);
    shell.stderr(Stdio::null()).spawn()
}

#[cfg(not(unix))]
fn start_drain(_: &ChildStdout) -> io::Result<Child> {
    unreachable!("only Unix has a watchdog")
}

/// A folder for one run of an emulator, which is removed when it is dropped.
pub(crate) fn scratch_folder() -> Result<TempDir, Error> {
    Ok(tempfile::Builder::new().prefix("clutch-").tempdir().map_err(at(std::env::temp_dir()))?)
}

/// Waits for an emulator to end, and reports `messages` if it failed.
pub(crate) fn wait(process: &mut Process, emulator: Emulator, messages: &str) -> Result<(), Error> {
    match process.wait().map_err(at(emulator.to_string()))? {
        status if status.success() => Ok(()),
        status => Err(Error::Emulator(
            format!("{emulator} stopped with {status}\n{messages}").trim_end().into(),
        )),
    }
}
