//! Plays the game in an emulator, a frame at a time. Run with `make test`.

use clutch_emulator::{Button, Machine, Picture, Session, READY};
use clutch_toolchain::Build;

const SIZE: usize = 32;

fn start() -> Session {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let build = Build::new(folder).overflow_checks(true);
    let game = build.program().unwrap_or_else(|error| panic!("{error}"));
    let mut session = Machine::of(&game).start().unwrap();
    session.run_until(READY).unwrap();
    session.run_frames(2).unwrap();
    session
}

/// The sprite at a place in the row of six.
fn variant(screen: &Picture, index: usize) -> Picture {
    screen.crop(24 + 48 * index, 64, SIZE, SIZE)
}

fn hero_at_start(screen: &Picture) -> Picture {
    screen.crop(144, 144, SIZE, SIZE)
}

#[test]
fn the_first_screen_shows_six_different_looks() {
    let screen = start().snapshot().unwrap().picture();
    for index in 1..6 {
        assert!((0..index).all(|earlier| variant(&screen, earlier) != variant(&screen, index)));
    }
}

#[test]
fn cross_gives_the_hero_the_next_look() {
    let mut session = start();
    let before = session.snapshot().unwrap().picture();
    hero_at_start(&before).compare(&variant(&before, 0), "../dist/before.diff.png").unwrap();

    session.tap(Button::Cross).unwrap();
    let after = session.snapshot().unwrap().picture();
    hero_at_start(&after).compare(&variant(&after, 1), "../dist/after.diff.png").unwrap();
}
