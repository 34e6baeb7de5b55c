//! `clutch view`. It builds a project of its own in the user's cache folder, from the sources that
//! `clutch new` hands on, so only the first use compiles more than the asset.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clutch_files::with_lock;
use clutch_toolchain::{Build, DiscFiles, Program};
use clutch_viewer::{Layout, Prepared};

use super::art::{show_notes, Coloring};
use super::run::Options;
use crate::game::Game;
use crate::project::Built;
use crate::template::{TEMPLATE, VENDORED};

/// What the console's RAM has left beside the kernel, the viewer's code and the stack.
const RAM: usize = 1600 * 1024;

const EXAMPLES: &str = "Examples:
  clutch view hero.aseprite
  clutch view sprites/
  clutch view photo.jpg --cell 16
  clutch view shield.png --normals shield-normal.png
  clutch view robot.glb --bare --screenshot robot.png
  clutch view theme.xm --frames 600 --wav theme.wav";

const MANIFEST: &str = r#"[package]
name = "view"
version = "0.0.0"
edition = "2021"
rust-version = "1.85"

[dependencies]
psx-clutch = { path = "vendor/runtime" }
psx-clutch-viewer = { path = "vendor/viewer" }

[workspace]
resolver = "3"
exclude = ["vendor"]
"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// An image, an animation, a palette, a folder of images, a map, a font, a glTF, a TMD, a sound or a module
    file: PathBuf,
    /// Draw no captions; a model fills the picture, on a plain background
    #[arg(long)]
    bare: bool,
    #[command(flatten)]
    coloring: Coloring,
    #[command(flatten)]
    options: Options,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let layout = if self.bare { Layout::Bare } else { Layout::CloseUp };
        self.options.play(|| {
            let mut prepared = match (self.coloring.cells(), &self.coloring.normals) {
                (Some(options), _) => Prepared::with_cells(&self.file, options),
                (_, Some(map)) => Prepared::with_normals(&self.file, map, self.coloring.green),
                _ if self.coloring.dither => anyhow::bail!("--dither goes with --cell here"),
                _ => Prepared::open(&self.file, RAM),
            }?;
            let mut files = DiscFiles::default();
            if let Some((name, bytes)) = prepared.disc_file.take() {
                files.insert(name, bytes);
            }
            show_notes(&prepared.notes)?;
            let cache = dirs::cache_dir().context("this user has no cache folder; set HOME")?;
            let folder = cache.join(concat!("clutch/viewer-", env!("CARGO_PKG_VERSION")));
            let program = with_lock(&folder.join("lock"), || build(&folder, prepared, layout))?;
            // With no display, the screenshot is named after this.
            let mut name = self.file.file_stem().unwrap_or("folder".as_ref()).to_owned();
            name.push("-view.exe");
            let game = Game::from_built(Built { program, exe: name.into() });
            Ok(Game { machine: game.machine.files(files), ..game })
        })
    }
}

fn build(folder: &Path, prepared: Prepared, layout: Layout) -> anyhow::Result<Program> {
    if !folder.join("Cargo.toml").exists() {
        eprintln!("Building the viewer in {}, once for this version of Clutch", folder.display());
    }
    for &(path, bytes) in VENDORED {
        let is_new = refresh(&folder.join("vendor").join(path), bytes)?;
        if is_new && path.ends_with("Cargo.lock") {
            clutch_files::write(folder.join("Cargo.lock"), bytes)?;
        }
    }
    for &(path, bytes) in TEMPLATE.iter().filter(|&&(path, _)| path == "linker.ld") {
        refresh(&folder.join(path), bytes)?;
    }
    refresh(&folder.join("Cargo.toml"), MANIFEST.as_bytes())?;
    let subject = prepared.save(&folder.join("src"), "main")?.text;
    let main = format!(
        "#![no_std]
#![no_main]

{subject}
clutch::entry!(main);

fn main() -> Result<(), clutch::Error> {{
    let layout = clutch_viewer::Layout::{layout:?};
    clutch_viewer::run(SUBJECT, layout, clutch::packet_space!(PACKET_BYTES))
}}
"
    );
    clutch_files::write(folder.join("src/main.rs"), main.as_bytes())?;
    Ok(Build::new(folder).argument("--quiet").program()?)
}

/// Writes a file unless it holds `bytes` already, since a new date has Cargo compile it again.
/// Returns whether it did.
#[allow(clippy::disallowed_methods, reason = "the file is the cache's own")]
fn refresh(path: &Path, bytes: &[u8]) -> anyhow::Result<bool> {
    let is_stale = std::fs::read(path).ok().as_deref() != Some(bytes);
    if is_stale {
        clutch_files::write(path, bytes)?;
    }
    Ok(is_stale)
}
