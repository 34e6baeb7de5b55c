//! `clutch new`.

mod folder;
mod name;

use std::io::{self, Write};
use std::path::PathBuf;
use std::str;

use anyhow::Context;
use clutch_files::write;

include!(concat!(env!("OUT_DIR"), "/files.rs"));

const VENDOR_FOLDER: &str = "vendor/clutch";

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that is new, empty or a fresh repository
    folder: PathBuf,
    /// The package's name [default: the folder's]
    #[arg(long)]
    name: Option<String>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let shown = self.folder.display();
        let folder = std::path::absolute(&self.folder).with_context(|| shown.to_string())?;
        folder::check(&self.folder)?;
        let name = self.name.unwrap_or_else(|| name::of_folder(&folder));
        name::check(&name)?;

        for &(path, bytes) in TEMPLATE {
            // Cargo would leave a folder with a real Cargo.toml, and hidden files, out of this crate's package.
            let path = folder.join(path.trim_end_matches(".in").replacen("dot-", ".", 1));
            let text = str::from_utf8(bytes).map(|text| {
                text.replace("__NAME__", &name).replace("__CRATE__", &name.replace('-', "_"))
            });
            folder::add(&path, text.as_ref().map_or(bytes, String::as_bytes))?;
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
