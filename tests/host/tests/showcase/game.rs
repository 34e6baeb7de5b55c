//! `examples/game`, played by pad script from its title to both of its ends.

use std::fmt::Write;

use emulated_tests::*;

use crate::reference::Reference;
use crate::{screen, shows_text};

const WHITE: u16 = 0x7FFF;
/// Frames after which a scene has faded in.
const FADE: u32 = 36;

fn play(script: &str) -> Session {
    machine("deep-hue", "deep-hue").junk().script(script.parse().unwrap()).start().unwrap()
}

/// Starts the game, holds fire, and sweeps up and down every two seconds.
fn sweeping_fire() -> String {
    let mut script = String::from("30:start 70-6000:cross 80-96:down");
    for at in (100..6000).step_by(120) {
        write!(script, " {at}-{}:up {}-{}:down", at + 34, at + 60, at + 94).unwrap();
    }
    script
}

fn after(session: &mut Session, frames: u32) -> Picture {
    session.run_frames(frames).unwrap();
    screen(session)
}

/// The frames of a sheet that is one row of them.
fn frames(name: &str, width: usize) -> Vec<Reference> {
    let sheet = Reference::open(&root().join("examples/game/assets").join(name)).unwrap();
    let frame = |left| {
        let rows = sheet.words.chunks(sheet.width);
        let words = rows.flat_map(|row| &row[left..left + width]).copied().collect();
        Reference { width, height: sheet.height, words }
    };
    (0..sheet.width).step_by(width).map(frame).collect()
}

/// The same shapes, all white.
fn flashing(mut frames: Vec<Reference>) -> Vec<Reference> {
    let words = frames.iter_mut().flat_map(|frame| &mut frame.words);
    words.filter(|word| **word != 0).for_each(|word| *word = WHITE);
    frames
}

/// Which of `frames` shows whole, in its own colours.
fn shown(frames: &[Reference], picture: &Picture) -> Option<usize> {
    frames.iter().position(|frame| frame.shows_whole(picture, "RGB"))
}

/// Whether `text` is written in the large letters.
fn shows_letters(picture: &Picture, text: &str) -> bool {
    let sheet = frames("letters.png", 192).remove(0);
    let row = |y: usize| {
        let cells = text.bytes().map(|letter| usize::from(letter - b' '));
        let starts = cells.map(move |cell| (cell / 16 * 18 + y) * 192 + cell % 16 * 12);
        starts.flat_map(|start| &sheet.words[start..start + 12])
    };
    let words = (0..18).flat_map(row).copied().collect();
    Reference { width: 12 * text.len(), height: 18, words }.shows_whole(picture, "RGB")
}

/// The red, green and blue of the middle of the picture, each summed.
fn water(picture: &Picture) -> [u32; 3] {
    let middle = picture.crop(0, 64, 320, 96);
    [0, 1, 2].map(|channel| middle.pixels().iter().map(|pixel| u32::from(pixel[channel])).sum())
}

/// Runs to the scene that prints `line`, which must start black and fade in.
fn fade_into(session: &mut Session, line: &str) -> Picture {
    session.run_until(line).unwrap();
    assert!(after(session, 2).pixels().iter().all(|&pixel| pixel == [0; 3]), "{line}");
    let (dim, lit) = (after(session, 20), after(session, FADE - 20));
    let light = |picture| water(picture).iter().sum::<u32>();
    assert!(0 < light(&dim) && light(&dim) < light(&lit), "{line}");
    lit
}

#[test]
fn the_title_cycles_its_colours_and_waits_for_start() {
    let mut session = play("");
    session.run_until("title").unwrap();
    let (first, later) = (after(&mut session, FADE), after(&mut session, 60));
    assert!(shows_letters(&first, "PRESS START") && shows_letters(&later, "PRESS START"));
    // A pixel in the stem of the D.
    assert_ne!(first.word(74, 66), later.word(74, 66));
    assert_eq!(session.text(), "title\n");
}

#[test]
fn an_idle_player_sees_the_cave_scroll_flashes_when_bitten_and_loses() {
    let mut session = play("30:start");
    let start = fade_into(&mut session, "level 1");
    assert!(shows_letters(&start, "THE SHALLOWS") && shows_letters(&start, "00000"));
    // 0.3 seconds at 50 pixels a second.
    let floor = |picture: &Picture, x| picture.crop(x, 234, 300, 6);
    assert_picture("game-scroll", &floor(&after(&mut session, 18), 0), &floor(&start, 15));

    let fish = frames("fish.png", 28);
    session.run_frames(56).unwrap();
    let poses = [(); 2].map(|()| shown(&fish, &after(&mut session, 8)).expect("a fish"));
    assert_ne!(poses[0], poses[1]);

    let white_sub = flashing(frames("sub.png", 32));
    session.run_until("hearts 4").unwrap();
    assert!(shown(&white_sub, &after(&mut session, 2)).is_some());

    let end = fade_into(&mut session, "game over with 0");
    assert!(shows_letters(&end, "GAME OVER"));
    session.tap(Button::Start).unwrap();
    session.run_until("title").unwrap();
}

#[test]
fn sweeping_fire_scores_and_wins_three_levels_at_full_speed() {
    let mut session = play(&sweeping_fire());
    let [red, _, blue] = water(&fade_into(&mut session, "level 1"));
    assert!(blue > 2 * red);
    session.run_until("score 100").unwrap();
    assert!(shows_letters(&after(&mut session, 2), "00100"));

    let vents = fade_into(&mut session, "level 2");
    let [red, _, blue] = water(&vents);
    assert!(shows_letters(&vents, "THE VENTS") && red > 2 * blue);
    assert!(shows_letters(&fade_into(&mut session, "level 3"), "THE ABYSS"));

    assert_eq!(session.run_until("late frames").unwrap(), "late frames 0");
    let end = fade_into(&mut session, "won with");
    let score = session.text().lines().find_map(|line| line.strip_prefix("won with ")).unwrap();
    assert!(shows_letters(&end, "THE SEA IS SAFE!") && shows_text(&end, &format!("SCORE {score}")));
}

#[test]
fn a_jellyfish_that_is_shot_flashes_alone() {
    let mut session = play(&sweeping_fire());
    session.run_until("enemy health 2").unwrap();
    let hit = after(&mut session, 2);
    hit.save(picture_path("game-hit")).unwrap();
    let plain = frames("jelly.png", 20);
    assert!(shown(&plain, &hit).is_some());
    assert!(shown(&flashing(plain), &hit).is_some());
}
