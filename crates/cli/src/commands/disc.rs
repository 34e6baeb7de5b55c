//! `clutch disc`.

use std::io::{self, Write};
use std::path::PathBuf;

use clutch_assets::sound::{self, Purpose, Settings};
use clutch_disc::{Disc, Region};
use clutch_toolchain::DiscFiles;
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};

use crate::game::open_elf;
use crate::project::{Built, Selection};

#[derive(clap::Args)]
pub struct Arguments {
    /// The PS-EXE or ELF to boot [default: build the project in the current folder]
    #[arg(conflicts_with = "Selection")]
    executable: Option<PathBuf>,
    /// The cue sheet to write; the .bin goes beside it [default: beside the executable]
    #[arg(short, long, value_name = "FILE.cue")]
    output: Option<PathBuf>,
    /// A file or folder to put at the top of the disc, under its own name (repeatable)
    #[arg(short, long, value_name = "PATH")]
    add: Vec<PathBuf>,
    /// A folder whose contents go at the top of the disc [default: a built project's disc/]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// A recording to add as the next CD audio track, after any of the manifests' (repeatable)
    #[arg(short, long, alias = "audio", value_name = "FILE")]
    track: Vec<PathBuf>,
    /// america, europe or japan [default: the licence's, or else america]
    #[arg(long)]
    region: Option<Region>,
    /// Your own licence data: a .DAT file, or the image of a disc
    #[arg(long, alias = "license", value_name = "FILE")]
    licence: Option<PathBuf>,
    /// The volume's name: up to 32 letters, digits or underscores [default: GAME]
    #[arg(long)]
    label: Option<String>,
    #[command(flatten)]
    selection: Selection,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let (executable, program, mut files) = match self.executable {
            Some(path) => (path.clone(), open_elf(&path)?, DiscFiles::beside(&path)?),
            None => {
                let Built { exe, program } = self.selection.built(false)?;
                let files = program.disc_files().clone();
                (exe, Some(program), files)
            }
        };
        let mut disc = match program {
            Some(program) => Disc::with_executable(&executable, program.exe().to_vec())?,
            None => Disc::new(&executable)?,
        };
        files.folder = self.root.or(files.folder);
        files.add_to(&mut disc)?;
        for path in &self.add {
            disc.add(path)?;
        }
        for path in &self.track {
            let purpose = Purpose::Track(disc.audio_tracks().saturating_add(2).min(99) as u8);
            disc.add_track(sound::compile(path, &Settings { purpose, ..Default::default() })?.data);
        }
        if let Some(region) = self.region {
            disc.region(region);
        }
        if let Some(licence) = &self.licence {
            disc.licence(licence)?;
        }
        if let Some(label) = &self.label {
            disc.label(label)?;
        }

        let style = ProgressStyle::with_template("{wide_bar} {bytes} of {total_bytes}")?;
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        let output = self.output.unwrap_or_else(|| executable.with_extension("cue"));
        let image = disc.write(output, |progress| {
            bar.set_length(progress.total);
            bar.set_position(progress.done);
        })?;
        let size = HumanBytes(u64::from(image.sectors) * 2352);
        bar.finish_and_clear();

        let (cue, bin) = (image.cue.display(), image.bin.display());
        let (files, region) = (image.files, image.region);
        let tracks = match image.audio_tracks {
            0 => String::new(),
            1 => "audio track 2, ".into(),
            count => format!("audio tracks 2 to {}, ", count + 1),
        };
        Ok(writeln!(
            io::stdout(),
            "wrote {cue} and {bin}: {files} files, {tracks}{size}, for {region}"
        )?)
    }
}
