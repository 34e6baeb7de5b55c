//! `clutch run`.

mod capture;
mod profile;

use std::path::PathBuf;

use anyhow::ensure;
use clutch_emulator::{has_display, install_mednafen, Emulator, Video};

use crate::game::Game;
use crate::project::Selection;
use capture::Capture;

#[derive(clap::Args)]
pub struct Arguments {
    /// A PS-EXE, an ELF or a disc's cue sheet [default: build the project in the current folder]
    #[arg(conflicts_with = "Selection")]
    file: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    selection: Selection,
}

/// How a game is run, which `clutch view` takes too.
#[derive(clap::Args)]
pub struct Options {
    /// mednafen, duckstation or pcsx-redux [default: CLUTCH_EMULATOR, or else mednafen]
    #[arg(short, long, value_name = "NAME")]
    emulator: Option<Emulator>,
    /// A disc for the executable to read [default: one made of its levels and the project's `disc` folder]
    #[arg(long, value_name = "FILE.cue")]
    disc: Option<PathBuf>,
    /// Your own BIOS image, in place of Clutch's boot ROM
    #[arg(long, value_name = "FILE")]
    bios: Option<PathBuf>,
    /// Emulate a European console
    #[arg(long)]
    pal: bool,
    #[command(flatten)]
    capture: Capture,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        self.options.play(|| match self.file {
            Some(file) => Game::open(file),
            None => self.selection.built(false).map(Game::from_built),
        })
    }
}

impl Options {
    /// Checks the options, and then runs what `game` makes.
    pub fn play(self, game: impl FnOnce() -> anyhow::Result<Game>) -> anyhow::Result<()> {
        let has_window = has_display() && !self.capture.is_wanted();
        let preferred =
            std::env::var("CLUTCH_EMULATOR").ok().filter(|name| has_window && !name.is_empty());
        let emulator = self
            .emulator
            .map_or_else(|| preferred.map_or(Ok(Emulator::Mednafen), |name| name.parse()), Ok)?;
        ensure!(
            has_window || emulator == Emulator::Mednafen,
            "{emulator} needs a display and takes no capture options; leave out --emulator to use Mednafen"
        );

        let mut game = game()?;
        let video = if self.pal { Video::Pal } else { Video::Ntsc };
        game.machine = game.machine.video(video);
        if let Some(cue) = self.disc {
            game.machine = game.machine.disc(cue);
        }
        if let Some(image) = self.bios {
            game.machine = game.machine.bios(image);
        }

        if emulator == Emulator::Mednafen {
            install_mednafen()?;
        }
        if has_window {
            game.machine.play(emulator).map_err(|error| capture::explain(&error, &game))
        } else {
            self.capture.run(&game, video)
        }
    }
}
