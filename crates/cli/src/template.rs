//! What a game is given: the template's files, and the source of every Clutch crate.

use std::path::Path;
use std::str;

use clutch_files::FileError;

include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Where a file of the template goes in a game. Cargo would leave a folder with a real `Cargo.toml`, and hidden
/// files, out of this crate's package.
pub fn place(path: &str) -> String {
    path.trim_end_matches(".in").replacen("dot-", ".", 1)
}

/// A file of the template, for the game called `name`.
pub fn filled(bytes: &[u8], name: &str) -> Vec<u8> {
    let Ok(text) = str::from_utf8(bytes) else { return bytes.to_vec() };
    text.replace("__NAME__", name).replace("__CRATE__", &name.replace('-', "_")).into()
}

pub fn write_vendored(folder: &Path) -> Result<(), FileError> {
    VENDORED.iter().try_for_each(|&(path, bytes)| clutch_files::write(folder.join(path), bytes))
}

/// A lock file with the versions of other people's crates that Clutch is tested with.
pub fn tested_versions() -> &'static [u8] {
    let lock = VENDORED.iter().find(|(path, _)| path.ends_with("Cargo.lock"));
    lock.map_or(&[], |&(_, bytes)| bytes)
}
