//! Stands in for the linker, so that a build by cargo-psx is mended and scanned as Clutch's own are.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use clutch_files::at;

use crate::tool::output_of;
use crate::{Error, Program};

/// rustc puts this on the `PATH` of whatever it calls to link.
pub(crate) const LINKER: &str = "rust-lld";
/// Promises Clutch's linker script that the program will be mended. It must come before the script.
pub(crate) const WILL_BE_MENDED: &str = "--defsym=__clutch_will_mend=1";

/// Whether `arguments`, without the program's name, are those that rustc gives a linker.
pub fn is_link(arguments: &[OsString]) -> bool {
    arguments.first().is_some_and(|first| first == "-flavor")
}

/// Links as rustc's `arguments` say, and replaces the output with that of a [`Program`].
pub fn link(arguments: &[OsString]) -> Result<(), Error> {
    let output = arguments.iter().skip_while(|&argument| argument != "-o").nth(1).map(Path::new);
    let (output, (flavor, rest)) = output
        .zip(arguments.split_at_checked(2))
        .ok_or_else(|| Error::Selection("the linker was given no output file".into()))?;
    let mut linker = Command::new(LINKER);
    output_of(linker.args(flavor).arg(WILL_BE_MENDED).args(rest).arg("--oformat=elf"), "linking")?;

    // A program that is refused must not be left for someone to run.
    let program = Program::open(output);
    fs::remove_file(output).map_err(at(output))?;
    let (program, is_flat) = (program?, rest.iter().any(|it| it == "--oformat=binary"));
    Ok(clutch_files::write(output, if is_flat { program.exe() } else { program.elf() })?)
}
