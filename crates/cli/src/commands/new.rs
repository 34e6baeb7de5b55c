//! `clutch new`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, str};

use anyhow::{bail, ensure, Context};
use clutch_files::write;

include!(concat!(env!("OUT_DIR"), "/files.rs"));

const VENDOR_FOLDER: &str = "vendor/clutch";
const LONGEST_NAME: usize = 64;
/// Names that Cargo refuses for a binary, or that the game's own code needs for something else.
const RESERVED: [&str; 10] =
    ["alloc", "build", "clutch", "core", "deps", "examples", "incremental", "psx", "std", "test"];

#[derive(clap::Args)]
pub struct Arguments {
    /// A new or empty folder
    folder: PathBuf,
    /// The package's name [default: the folder's]
    #[arg(long)]
    name: Option<String>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let shown = self.folder.display();
        let folder = std::path::absolute(&self.folder).with_context(|| shown.to_string())?;
        match fs::read_dir(&folder).map(|mut entries| entries.next()) {
            Ok(Some(_)) => bail!("{shown} already has files in it; choose a new or empty folder"),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                return Err(cause).context(shown.to_string())
            }
            _ => {}
        }
        let name = self.name.unwrap_or_else(|| package_name(&folder));
        check_name(&name)?;

        for &(path, bytes) in TEMPLATE {
            // Cargo would leave a folder with a real Cargo.toml, and hidden files, out of this crate's package.
            let path = folder.join(path.trim_end_matches(".in").replacen("dot-", ".", 1));
            let text = str::from_utf8(bytes).map(|text| {
                text.replace("__NAME__", &name).replace("__CRATE__", &name.replace('-', "_"))
            });
            write(&path, text.as_ref().map_or(bytes, String::as_bytes))?;
        }
        for &(path, bytes) in VENDORED {
            write(folder.join(VENDOR_FOLDER).join(path), bytes)?;
            if path.ends_with("Cargo.lock") {
                // The versions that Clutch is tested with. Cargo drops those that the game does not use.
                write(folder.join("Cargo.lock"), bytes)?;
            }
        }
        Ok(writeln!(
            io::stdout(),
            "Made {name} in {shown}. Go there and type `make run` or `clutch run`."
        )?)
    }
}

/// The folder's name, with a dash for each run of spaces or punctuation.
fn package_name(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words =
        name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-")
}

fn check_name(name: &str) -> anyhow::Result<()> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    ensure!(
        is_plain && name.starts_with(|c: char| c.is_ascii_alphabetic()) && name.len() <= LONGEST_NAME,
        "`{name}` cannot name a package; give --name a letter and then up to 63 of a-z, 0-9, - and _"
    );
    let is_taken = RESERVED.contains(&name) || name.starts_with("psx-clutch");
    ensure!(
        !is_taken,
        "`{name}` is taken by Cargo or by a library that the game uses; give another with --name"
    );
    Ok(())
}
