//! `clutch run --watch`.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, SystemTime};

use super::sources::Sources;
use super::Options;
use crate::commands::show_error;
use crate::game::Game;
use crate::project::Selection;

const PAUSE: Duration = Duration::from_millis(50);

/// Goes on until the user ends it. A game keeps running until the next one has been built.
pub fn run(options: &Options, selection: &Selection) -> anyhow::Result<()> {
    let emulator = options.emulator()?;
    let mut sources = Sources::new(&selection.build())?;
    let mut next = build(selection, &mut sources);
    loop {
        if let Some(game) = next.take() {
            let is_latest = || {
                next = rebuild(selection, &mut sources);
                next.is_none()
            };
            options.play_while(emulator, game, is_latest).unwrap_or_else(|it| show_error(&it));
        }
        if next.is_none() {
            writeln!(io::stderr(), "Waiting for a change. Ctrl-C ends this.")?;
        }
        while next.is_none() {
            thread::sleep(PAUSE);
            next = rebuild(selection, &mut sources);
        }
    }
}

fn rebuild(selection: &Selection, sources: &mut Sources) -> Option<Game> {
    let changed = sources.changed()?;
    let _ = writeln!(io::stderr(), "{} has changed.", changed.display());
    build(selection, sources)
}

fn build(selection: &Selection, sources: &mut Sources) -> Option<Game> {
    // The last run read what this build writes.
    clutch_files::take_inputs();
    let started = SystemTime::now();
    let game = selection.built(false).map(Game::from_built);
    let inputs = clutch_files::take_inputs();
    inputs.iter().for_each(|input| clutch_files::add_input(input));
    sources.follow(inputs, game.is_ok(), started);
    game.inspect_err(show_error).ok()
}
