//! Builds and checks PlayStation executables.
//!
//! [`Toolchain`] finds or installs the compiler. [`Build`] links a program once, to an ELF, mends it, and
//! scans it for [`Hazard`]s. The [`Program`] that results holds that ELF and the PS-EXE cut from it.
//!
//! ```no_run
//! let program = clutch_toolchain::Build::new("my-game").program()?;
//! program.save("my-game/dist".as_ref())?;
//! # Ok::<(), clutch_toolchain::Error>(())
//! ```

mod advice;
mod build;
mod code;
mod disc_files;
mod elf;
mod error;
mod far_branch;
mod hazard;
mod host_tests;
mod inputs;
mod install;
mod instruction;
mod link;
mod mend;
mod messages;
mod program;
mod project;
mod source;
mod stack;
mod tool;
mod usage;

pub use build::{Build, OVERFLOW_CHECKS, RUSTFLAGS, TARGET};
pub use disc_files::DiscFiles;
pub use error::Error;
pub use hazard::{Hazard, HazardKind};
pub use install::{Toolchain, NIGHTLY};
pub use link::{is_link, link};
pub use program::Program;
pub use project::{Project, VENDOR_FOLDER};
pub use source::{Place, SourceMap};
pub use stack::Overflow;
pub use tool::run_cargo;
pub use usage::Usage;
