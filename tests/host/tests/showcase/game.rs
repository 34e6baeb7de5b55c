//! `examples/game`, played from its title to its ends.

use emulated_tests::*;

use crate::reference::{Reference, ORDERS};
use crate::{screen, shows_text};

/// The first frame of a sheet.
fn first_frame(name: &str, width: usize) -> Reference {
    let sheet = Reference::open(&root().join("examples/game/assets").join(name)).unwrap();
    let words = sheet.words.chunks(sheet.width).flat_map(|row| &row[..width]).copied().collect();
    Reference { width, height: sheet.height, words }
}

fn title() -> Session {
    let mut session = machine("deep-hue", "deep-hue").junk().start().unwrap();
    session.run_until("title").unwrap();
    session.run_frames(45).unwrap();
    session
}

fn dive() -> Session {
    let mut session = title();
    session.tap(Button::Start).unwrap();
    session.run_until("level 1").unwrap();
    session.run_frames(45).unwrap();
    session
}

/// The brightest level of any channel beneath the score line.
fn brightest(picture: &Picture) -> u8 {
    *picture.crop(0, 32, 320, 208).pixels().as_flattened().iter().max().unwrap() >> 3
}

fn white_pixels(picture: &Picture) -> usize {
    let play = picture.crop(0, 32, 320, 176);
    play.pixels().iter().filter(|pixel| pixel.iter().all(|&level| level >= 224)).count()
}

#[test]
fn the_title_animates_one_enemy_in_six_variants() {
    let (mut session, jelly) = (title(), first_frame("jelly.png", 20));
    let mut missing = ORDERS.to_vec();
    for _ in 0..6 {
        let picture = screen(&mut session);
        assert!(!ORDERS.iter().all(|order| jelly.shows_whole(&picture, order)));
        missing.retain(|order| !jelly.shows_whole(&picture, order));
        session.run_frames(8).unwrap();
    }
    assert_eq!(missing, [""; 0]);
}

#[test]
fn a_hit_flashes_and_scores_and_the_level_scrolls_and_fades_into_the_next() {
    let mut session = dive();
    let start = screen(&mut session);
    assert!(shows_text(&start, "SCORE 000000") && white_pixels(&start) < 30);
    session.run_frames(15).unwrap();
    // A quarter of a second at 64 pixels a second.
    let floor = |picture: &Picture, x| picture.crop(x, 216, 200, 24);
    assert_picture("game-scroll", &floor(&screen(&mut session), 0), &floor(&start, 16));

    session.hold(Port::One, Button::Cross);
    let flash = (0..100).find_map(|_| {
        session.run_frames(3).unwrap();
        Some(screen(&mut session)).filter(|picture| white_pixels(picture) > 150)
    });
    let flash = flash.expect("no enemy turned white");
    assert!(shows_text(&flash, "SCORE 000") && !shows_text(&flash, "SCORE 000000"));

    session.run_until("level 2").unwrap();
    assert!(brightest(&screen(&mut session)) <= 2);
    session.run_frames(45).unwrap();
    let next = screen(&mut session);
    assert!(shows_text(&next, "KELP HOLLOW") && brightest(&next) == 31);
    let water = |picture: &Picture| picture.word(8, 100);
    assert!(water(&start) >> 10 > water(&start) >> 5 & 31);
    assert!(water(&next) >> 10 < water(&next) >> 5 & 31);
}

#[test]
fn rock_sinks_the_submarine_and_the_title_returns() {
    let mut session = dive();
    session.hold(Port::One, Button::Down);
    assert_eq!(session.run_until("sunk").unwrap(), "sunk with 0");
    session.run_frames(45).unwrap();
    assert!(shows_text(&screen(&mut session), "The deep keeps its colours"));
}
