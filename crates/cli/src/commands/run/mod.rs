//! `clutch run`.

mod capture;
mod profile;
mod sources;
mod watch;

use std::path::PathBuf;

use anyhow::ensure;
use clutch_emulator::{has_display, install_mednafen, Device, Emulator, Port, Socket, Video};

use crate::game::Game;
use crate::project::Selection;
use capture::Capture;

#[derive(clap::Args)]
pub struct Arguments {
    /// A PS-EXE, an ELF or a disc's cue sheet [default: build the project in the current folder]
    #[arg(conflicts_with = "Selection")]
    file: Option<PathBuf>,
    /// Build and start again whenever code or an asset is saved, until Ctrl-C
    #[arg(short, long, conflicts_with = "file")]
    watch: bool,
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
    /// The memory card to use and update, which is made if it is missing [default: in a window,
    /// NAME.mcr beside the game; with no display, a blank card that is not kept]
    #[arg(long, value_name = "FILE.mcr")]
    card: Option<PathBuf>,
    /// Give Mednafen DualShocks, in place of digital pads
    #[arg(long)]
    dualshock: bool,
    /// Give Mednafen a multitap with four pads in the first port
    #[arg(long)]
    multitap: bool,
    #[command(flatten)]
    capture: Capture,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        if self.watch {
            return watch::run(&self.options, &self.selection);
        }
        self.options.play(|| match self.file {
            Some(file) => Game::open(file),
            None => self.selection.built(false).map(Game::from_built),
        })
    }
}

impl Options {
    /// Checks the options, and then runs what `game` makes.
    pub fn play(self, game: impl FnOnce() -> anyhow::Result<Game>) -> anyhow::Result<()> {
        let emulator = self.emulator()?;
        self.play_while(emulator, game()?, || true)
    }

    fn has_window(&self) -> bool {
        has_display() && !self.capture.is_wanted()
    }

    fn emulator(&self) -> anyhow::Result<Emulator> {
        let has_window = self.has_window();
        let preferred =
            std::env::var("CLUTCH_EMULATOR").ok().filter(|name| has_window && !name.is_empty());
        let emulator = self
            .emulator
            .map_or_else(|| preferred.map_or(Ok(Emulator::Mednafen), |name| name.parse()), Ok)?;
        ensure!(
            has_window || emulator == Emulator::Mednafen,
            "{emulator} needs a display and takes no capture options; leave out --emulator to use Mednafen"
        );
        ensure!(
            emulator == Emulator::Mednafen || !(self.dualshock || self.multitap),
            "{emulator} has its own settings for pads; choose them there"
        );
        ensure!(
            emulator != Emulator::DuckStation || self.card.is_none(),
            "DuckStation keeps a card for each game by itself; leave out --card"
        );
        Ok(emulator)
    }

    /// A window closes once `is_wanted` is false. A run with no display always goes on to its end.
    fn play_while(
        &self,
        emulator: Emulator,
        mut game: Game,
        is_wanted: impl FnMut() -> bool,
    ) -> anyhow::Result<()> {
        let video = if self.pal { Video::Pal } else { Video::Ntsc };
        game.machine = game.machine.video(video);
        if let Some(cue) = &self.disc {
            game.machine = game.machine.disc(cue);
        }
        if let Some(image) = &self.bios {
            game.machine = game.machine.bios(image);
        }
        let pad = if self.dualshock { Device::DualShock } else { Device::Digital };
        let is_filled = |it: &Socket| it.slot() == 0 || self.multitap && it.port() == Port::One;
        for socket in Socket::ALL.into_iter().filter(is_filled) {
            game.machine = game.machine.device(socket, pad);
        }

        if emulator == Emulator::Mednafen {
            install_mednafen()?;
            game.machine = game.machine.with_bios_optional()?;
        }
        if self.has_window() {
            let card = self.card.clone().unwrap_or_else(|| game.path.with_extension("mcr"));
            game.machine = game.machine.card_file(card);
            game.machine
                .play_while(emulator, is_wanted)
                .map_err(|error| capture::explain(&error, &game))
        } else {
            self.capture.clone().run(&game, video, self.card.as_deref())
        }
    }
}
