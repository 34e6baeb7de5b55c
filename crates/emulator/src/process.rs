//! Child processes that never outlive us.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};

use clutch_files::at;
use tempfile::TempDir;

use crate::error::Error;

/// Becomes the program, beside a watcher that kills it if our end of the pipe closes without a line. That
/// covers what `Drop` cannot: a signal or an abort in this process.
const WATCHDOG: &str =
    r#"exec 3<&0; (read -r _ <&3 || kill -KILL $$) >/dev/null 2>&1 & exec "$@" 3<&- </dev/null"#;

/// A running program, which is killed when this is dropped.
pub(crate) struct Process(Child);

impl Process {
    /// A command for [`spawn`](Self::spawn) that runs `program`.
    pub fn command(program: &Path) -> Command {
        if cfg!(unix) {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", WATCHDOG, "sh"]).arg(program);
            shell
        } else {
            Command::new(program)
        }
    }

    pub fn spawn(command: &mut Command) -> Result<Self, Error> {
        Ok(Self(command.stdin(Stdio::piped()).spawn().map_err(at(command.get_program()))?))
    }

    /// The program's standard output, if that was piped.
    pub fn output(&mut self) -> Option<ChildStdout> {
        self.0.stdout.take()
    }

    /// Waits for the program to end by itself.
    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        // `Child::wait` would close the pipe, and so have the program killed.
        let watchdog = self.0.stdin.take();
        let status = self.0.wait();
        self.0.stdin = watchdog;
        status
    }

    /// How the program ended, if it has.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        if let Some(watchdog) = &mut self.0.stdin {
            let _ = watchdog.write_all(b"\n");
        }
        let _ = self.0.wait();
    }
}

/// A folder for one run of an emulator, which is removed when it is dropped.
pub(crate) fn scratch_folder() -> Result<TempDir, Error> {
    Ok(tempfile::Builder::new().prefix("clutch-").tempdir().map_err(at(std::env::temp_dir()))?)
}
