//! `clutch new`.

mod folder;
mod name;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clutch_files::write;
use clutch_toolchain::VENDOR_FOLDER;

use crate::template::{self, TEMPLATE};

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
            folder::add(&folder.join(template::place(path)), &template::filled(bytes, &name))?;
        }
        template::write_vendored(&folder.join(VENDOR_FOLDER))?;
        // Cargo drops the packages that the game does not use.
        write(folder.join("Cargo.lock"), template::tested_versions())?;
        Ok(writeln!(
            io::stdout(),
            "Made the game `{name}`. To play it, go to the folder {shown} and type `clutch run`."
        )?)
    }
}
