//! The game that a command works on: a file that the user names, or the project in the current folder.

use std::path::{Path, PathBuf};

use anyhow::{bail, Context};
use clutch_emulator::Machine;
use clutch_files::{at, FileError};
use clutch_toolchain::{DiscFiles, Program};

use crate::project::Built;

/// Something to put in an emulator.
pub struct Game {
    pub path: PathBuf,
    pub machine: Machine,
    /// The symbols, where there is an ELF.
    pub program: Option<Program>,
}

impl Game {
    /// A built program, with a disc of its files in the drive.
    pub fn from_built(Built { program, exe }: Built) -> Self {
        Self { path: exe, machine: Machine::of(&program), program: Some(program) }
    }

    /// Tells a PS-EXE, an ELF and a disc apart by their contents, since `cargo psx` calls both of the first `.exe`.
    pub fn open(path: PathBuf) -> anyhow::Result<Self> {
        let name = || path.display().to_string();
        let has_extension = |wanted| clutch_assets::extension(&path) == wanted;
        let (machine, program) = if let Some(program) = open_elf(&path)? {
            (Machine::of(&program), Some(program))
        } else if starts_with(&path, clutch_core::exe::SIGNATURE)? {
            let exe = clutch_files::read(&path).with_context(name)?;
            let program = symbols_beside(&path, &exe);
            let machine = Machine::new(exe).files(DiscFiles::beside(&path)?);
            machine.check().with_context(name)?;
            (machine, program)
        } else if has_extension("cue") {
            (Machine::booting(&path), None)
        } else if has_extension("bin") && path.with_extension("cue").is_file() {
            (Machine::booting(path.with_extension("cue")), None)
        } else {
            bail!("{} is not a PS-EXE, an ELF or a disc's cue sheet; `clutch build` and `clutch disc` make those", name())
        };
        Ok(Self { path, machine, program })
    }
}

/// The program at `path`, if that is an ELF.
pub fn open_elf(path: &Path) -> anyhow::Result<Option<Program>> {
    let program = starts_with(path, b"\x7fELF")?.then(|| Program::open(path));
    program.transpose().with_context(|| path.display().to_string())
}

fn starts_with(path: &Path, signature: &[u8]) -> Result<bool, FileError> {
    Ok(clutch_files::read_start(path, signature.len() as u64).map_err(at(path))? == signature)
}

/// The ELF beside a PS-EXE, if it is the very one that this was cut from.
fn symbols_beside(path: &Path, exe: &[u8]) -> Option<Program> {
    Program::open(&path.with_extension("elf")).ok().filter(|program| program.exe() == exe)
}
