//! What can go wrong, each with its remedy.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Why a toolchain could not be had, or a program could not be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or program could not be read, written or started.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file or program.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A tool failed, after printing its own messages.
    #[error("{0} failed; see its messages above")]
    Failed(String),
    /// The console's compiler is missing, and could not be installed.
    #[error("{0}")]
    NoToolchain(String),
    /// The folder, package or target does not name one program.
    #[error("{0}")]
    Selection(String),
    /// An ELF file is not a linked PlayStation program.
    #[error("{name} is not a PlayStation program: {cause}")]
    NotAProgram {
        /// The program's name.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The code would run wrongly on a console.
    #[error(
        "{name} would run wrongly on a console:\n{list}\
         Put a `nop` after the load or before the GTE command in inline assembly; \
         for compiled code, build with `clutch build`"
    )]
    Hazards {
        /// The program's name.
        name: String,
        /// One line for each hazard, with its function.
        list: String,
    },
}

/// For `map_err`: names the file that an I/O error is about.
pub(crate) fn at(path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { path: path.as_ref().to_owned(), cause }
}

/// Runs a tool for its standard output. Its messages go to the user.
pub(crate) fn output_of(command: &mut Command, what: &str) -> Result<Vec<u8>, Error> {
    let output = command.stderr(Stdio::inherit()).output().map_err(at(command.get_program()))?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(Error::Failed(what.to_owned()))
    }
}
