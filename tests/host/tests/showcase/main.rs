//! The showcase and the example game, as a user sees and drives them.

mod abuse;
mod crowd;
mod game;
mod model;
mod music;
mod own_art;
mod platformer;
mod reference;
mod scenes;
mod soak;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use clutch_core::font;
use clutch_toolchain::Build;
use emulated_tests::*;

/// Builds the showcase with `ART` set to `art`; an empty path is none.
fn build(art: &Path) -> Result<Vec<u8>, String> {
    build_by(workspace(), art).map(|program| program.exe().to_vec())
}

fn build_by(build: Build, art: &Path) -> Result<Program, String> {
    // Builds with different art write the same files.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let program = build.package("showcase").bin("showcase").env("ART", art).program();
    program.map_err(|error| error.to_string())
}

/// Builds a package's one program, so that any arithmetic that overflows panics, in Clutch too.
fn checked(package: &str) -> Program {
    built(workspace().package(package).overflow_checks(true))
}

fn showcase() -> Machine {
    Machine::new(build(Path::new("")).unwrap()).junk()
}

fn ready(machine: Machine) -> Session {
    let mut session = machine.start().unwrap();
    session.run_until(READY).unwrap();
    session
}

fn screen(session: &mut Session) -> Picture {
    session.snapshot().unwrap().picture()
}

/// The names of the scenes entered so far.
fn visited(session: &Session) -> Vec<&str> {
    session.text().lines().filter_map(|line| line.strip_prefix("scene: ")).collect()
}

/// Picks the scene `steps` down the menu, waits for it to fade in, and returns its name.
fn go_down(session: &mut Session, steps: usize) -> String {
    session.tap(Button::Start).unwrap();
    (0..steps).for_each(|_| session.tap(Button::Down).unwrap());
    session.tap(Button::Cross).unwrap();
    let name = session.run_until("scene: ").unwrap().replace("scene: ", "");
    session.run_frames(40).unwrap();
    name
}

/// Whether `text` stands in one colour, in the built-in font, within the TV-safe area.
fn shows_text(picture: &Picture, text: &str) -> bool {
    let glyphs: Vec<_> = text.bytes().map(|c| font::GLYPHS[usize::from(c - font::FIRST)]).collect();
    let width = 6 * glyphs.len();
    let is_ink = |(x, y): (usize, usize)| glyphs[x / 6][y] >> (x % 6) & 1 == 1;
    let cells: Vec<_> = (0..width).flat_map(|x| (0..8).map(move |y| (x, y))).collect();
    let first = cells.iter().copied().find(|&cell| is_ink(cell)).unwrap();
    (12..=228 - 8).any(|top| {
        (16..=304 - width).any(|left| {
            let at = |(x, y)| picture.word(left + x, top + y);
            cells.iter().all(|&cell| (at(cell) == at(first)) == is_ink(cell))
        })
    })
}
