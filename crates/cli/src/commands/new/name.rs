//! The name of a new game's package.

use std::path::Path;

use anyhow::{bail, ensure};

const LONGEST: usize = 64;

/// Who needs which names, in lower case and with `_` for `-`. A game may share the name of any other dependency.
const TAKEN: [(&str, &str); 5] = [
    ("Cargo", "build build_script_build deps examples incremental"),
    ("a library that the game uses", "clutch psx"),
    (
        "a crate that comes with Rust",
        "alloc compiler_builtins core panic_abort panic_unwind proc_macro std test",
    ),
    (
        "a keyword of Rust",
        "abstract as async await become box break const continue crate do dyn else enum extern false final \
         fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
         struct super trait true try type typeof unsafe unsized use virtual where while yield",
    ),
    (
        "a device of Windows",
        "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
         lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9",
    ),
];

/// The folder's name, with a dash for each run of spaces or punctuation.
pub fn of_folder(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words =
        name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

/// Refuses a name under which a game would not build.
pub fn check(name: &str) -> anyhow::Result<()> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    ensure!(
        is_plain && name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.len() <= LONGEST,
        "`{name}` cannot name a package; give --name a letter and then up to 63 of a-z, 0-9, - and _"
    );
    let folded = name.to_ascii_lowercase().replace('-', "_");
    let listed = TAKEN.iter().find(|(_, names)| names.split(' ').any(|taken| taken == folded));
    let owner = listed.map(|&(owner, _)| owner);
    match owner.or(folded.starts_with("psx_clutch").then_some("Clutch")) {
        Some(owner) => bail!("`{name}` is taken by {owner}; give another with --name"),
        None => Ok(()),
    }
}
