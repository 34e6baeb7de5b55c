//! The files that a build read, so that the command which ran it cannot write over one.

use std::fs;
use std::path::Path;

use clutch_files::add_input;

/// What Cargo, the linker and the disc's writer read without listing it.
const UNLISTED: [&str; 6] =
    ["Cargo.toml", "Cargo.lock", "linker.ld", "Makefile", ".cargo/config.toml", "disc"];

/// Adds the sources of `executable`, which belongs to the package and the workspace in `folders`.
pub(crate) fn add_sources(executable: &Path, folders: [&Path; 2]) {
    for folder in folders {
        UNLISTED.iter().for_each(|name| add_input(&folder.join(name)));
    }
    // Cargo lists them in a rule for Make, with the files that build scripts watch.
    let rule = fs::read_to_string(executable.with_extension("d")).unwrap_or_default();
    for word in rule.trim_end().replace("\\ ", "\0").split(' ').skip(1) {
        add_input(word.replace('\0', " ").as_ref());
    }
}
