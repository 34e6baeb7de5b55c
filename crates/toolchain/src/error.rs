//! What can go wrong, each with its remedy.

use clutch_files::FileError;

use crate::Overflow;

/// Why a toolchain could not be had, or a program could not be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or program could not be read, written or started.
    #[error(transparent)]
    Io(#[from] FileError),
    /// A program's files do not go on a disc.
    #[error(transparent)]
    Disc(#[from] clutch_disc::Error),
    /// A tool failed, after printing its own messages.
    #[error("{0} failed; see its messages above")]
    Failed(String),
    /// The console's compiler is missing, and could not be installed.
    #[error("{0}")]
    NoToolchain(String),
    /// The manifests need these Cargo features: `save` of `psx-clutch`, or importers of `psx-clutch-assets`.
    #[error("the features {0:?} are not turned on; `clutch build` turns them on")]
    NeedsFeatures(std::collections::BTreeSet<String>),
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
         In inline assembly, part them with `nop`, or read a result of the GTE's; \
         for compiled code, build with `clutch build`"
    )]
    Hazards {
        /// The program's name.
        name: String,
        /// One line for each hazard, with its function.
        list: String,
    },
    /// The program's functions take more stack than it has.
    #[error("{name} {overflow}")]
    Stack {
        /// The program's name.
        name: String,
        /// The chain of calls that is too deep.
        overflow: Overflow,
    },
}
