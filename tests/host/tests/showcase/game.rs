//! `examples/game`, played by pad from its title to both of its ends.

use clutch_core::font::{FIRST, GLYPHS};
use emulated_tests::*;

use crate::reference::Reference;
use crate::{checked, screen};

const WHITE: u16 = 0x7FFF;
/// Frames after which a scene has faded in.
const FADE: u32 = 36;
const SAVE: &str = "BASLUS-00000DEEPHUE";

fn console() -> Machine {
    Machine::of(&checked("deep-hue")).device(Port::One, Device::DualShock).junk()
}

/// Starts the game, and waits for the title to show.
fn switch_on(machine: Machine) -> Session {
    let mut session = machine.start().unwrap();
    session.run_until("title").unwrap();
    session.run_frames(FADE).unwrap();
    session
}

fn taps(session: &mut Session, buttons: &[Button]) {
    buttons.iter().for_each(|&button| session.tap(button).unwrap());
}

/// From the title, shoots a fish or two and gives up. It returns the score.
fn score_a_little(session: &mut Session) -> u32 {
    session.tap(Button::Start).unwrap();
    session.run_until("level 1").unwrap();
    session.hold(Port::One, Button::Cross);
    session.run_until("score 100").unwrap();
    taps(session, &[Button::Start, Button::Up, Button::Cross]);
    session.run_until("game over with").unwrap().rsplit(' ').next().unwrap().parse().unwrap()
}

/// Holds fire and weaves until the game prints `marker`. Like a player with save states, it takes a
/// move back if that cost a heart, and tries another.
fn fight(session: &mut Session, marker: &str) {
    use Button::{Cross, Down, Up};
    // Each move goes one way and then the other, for so many frames.
    const MOVES: [(Button, Button, u32); 5] =
        [(Down, Up, 16), (Up, Down, 16), (Down, Up, 0), (Up, Down, 30), (Down, Up, 30)];
    for turn in 0..80 {
        let start = session.snapshot().unwrap();
        'moves: for tried in 0..=MOVES.len() {
            let ((out, back, frames), seen) =
                (MOVES[(turn % 2 + tried) % MOVES.len()], session.text().len());
            for frame in 0..80 {
                let way = Pad::from(if frame < 40 { out } else { back }) | Cross;
                session.hold(Port::One, if frame % 40 < frames { way } else { Cross.into() });
                session.run_frames(1).unwrap();
                let news = &session.text()[seen..];
                if news.contains("hearts") && tried < MOVES.len() {
                    session.restore(&start).unwrap();
                    continue 'moves;
                }
                assert!(!news.contains("hearts 0"), "the submarine sank:\n{}", session.text());
                if news.contains(marker) {
                    return session.hold(Port::One, Pad::RELEASED);
                }
            }
            break;
        }
    }
    panic!("no `{marker}` in:\n{}", session.text());
}

/// The score on the card. It is the save's first number, which has seven bits in each byte.
pub fn saved_best(session: &mut Session) -> Option<u32> {
    let (_, bytes) = session.card(Port::One).unwrap().load(SAVE).ok()?;
    let last = bytes.iter().position(|&byte| byte < 0x80)?;
    Some(bytes[..=last].iter().rfold(0, |sum, &byte| sum << 7 | u32::from(byte & 0x7F)))
}

fn after(session: &mut Session, frames: u32) -> Picture {
    session.run_frames(frames).unwrap();
    screen(session)
}

/// Leaves a picture for people to look at.
fn keep(picture: Picture, name: &str) -> Picture {
    picture.save(picture_path(&format!("game-{name}"))).unwrap();
    picture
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

/// Whether `word` is written in the large letters, each as wide as its ink.
fn shows_heading(picture: &Picture, word: &str) -> bool {
    let sheet = frames("letters.png", 192).remove(0);
    let columns = word.bytes().flat_map(|letter| {
        let (cell, words) = (usize::from(letter - b' '), &sheet.words);
        let corner = cell / 16 * 18 * 192 + cell % 16 * 12;
        (0..12).map(move |x| Vec::from_iter((0..18).map(|y| words[corner + y * 192 + x])))
    });
    let columns = Vec::from_iter(columns.filter(|column| column.iter().any(|&word| word != 0)));
    let words = (0..18).flat_map(|y| columns.iter().map(move |column| column[y])).collect();
    Reference { width: columns.len(), height: 18, words }.shows_whole(picture, "RGB")
}

/// Whether `word` is written in one colour of the small font, whose letters are the built-in
/// font's with one pixel between them. That is not so of `f`, `i`, `l` and `t`, which are narrower.
fn shows_word(picture: &Picture, word: &str) -> bool {
    let mut columns = Vec::new();
    for glyph in word.bytes().map(|letter| GLYPHS[usize::from(letter - FIRST)]) {
        let own = (0..6).map(|x| glyph.map(|row| row >> x & 1 == 1));
        columns.extend(own.filter(|column| column.contains(&true)).chain([[false; 8]]));
    }
    let first = columns[0].iter().position(|&is_ink| is_ink).unwrap();
    let is_at = |left: usize, top: usize| {
        let ink = picture.word(left, top + first);
        let matches = |x: usize, y| (picture.word(left + x, top + y) == ink) == columns[x][y];
        (0..columns.len()).all(|x| (0..8).all(|y| matches(x, y)))
    };
    (12..=220).any(|top| (16..=304 - columns.len()).any(|left| is_at(left, top)))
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

fn loudness(session: &mut Session, frames: u32) -> f64 {
    session.listen(frames).unwrap().loudness()[0]
}

#[test]
fn an_idle_player_hears_the_title_sees_the_cave_scroll_feels_each_bite_and_loses() {
    let mut session = switch_on(console());
    let first = keep(screen(&mut session), "title");
    assert!(loudness(&mut session, 60) > 0.01);
    assert!(!shows_word(&first, "00"));
    // A pixel in the stem of the D, whose colours cycle.
    assert_ne!(first.word(74, 56), screen(&mut session).word(74, 56));

    session.tap(Button::Start).unwrap();
    let start = fade_into(&mut session, "level 1");
    assert!(shows_heading(&start, "00000"));
    // 0.3 seconds at 50 pixels a second.
    let floor = |picture: &Picture, x| picture.crop(x, 234, 300, 6);
    assert_picture("game-scroll", &floor(&after(&mut session, 18), 0), &floor(&start, 15));

    let fish = frames("fish.png", 28);
    session.run_frames(70).unwrap();
    assert!(shown(&fish, &after(&mut session, 8)).is_some());

    assert_eq!(session.motors(Port::One).unwrap().large, 0);
    session.run_until("hearts 4").unwrap();
    assert!(shown(&flashing(frames("sub.png", 32)), &after(&mut session, 2)).is_some());
    assert!(session.motors(Port::One).unwrap().large > 96);
    session.run_frames(30).unwrap();
    assert_eq!(session.motors(Port::One).unwrap().large, 0);

    let end = keep(fade_into(&mut session, "game over with"), "over");
    assert!(shows_heading(&end, "OVER"));
    session.tap(Button::Start).unwrap();
    session.run_until("title").unwrap();
}

#[test]
fn a_careful_player_wins_three_caves_from_the_disc_at_full_speed() {
    let mut session = switch_on(console());
    session.tap(Button::Start).unwrap();
    let mut blues = Vec::new();
    for (number, name) in [(1, "SHALLOWS"), (2, "VENTS"), (3, "ABYSS")] {
        let loading = keep(fade_into(&mut session, &format!("loading {number}")), "loading");
        assert!(shows_heading(&loading, name));
        let [red, _, blue] = water(&fade_into(&mut session, &format!("level {number}")));
        blues.push(blue > red);
        if number == 1 {
            // A jellyfish that is shot flashes alone.
            fight(&mut session, "enemy health 2");
            let (hit, plain) = (after(&mut session, 2), frames("jelly.png", 20));
            assert!(shown(&plain, &hit).is_some() && shown(&flashing(plain), &hit).is_some());
        } else {
            fight(&mut session, if number == 2 { "enemy health 4" } else { "enemy health 30" });
        }
        keep(after(&mut session, 2), name);
        fight(&mut session, if number < 3 { "loading" } else { "late frames" });
    }
    assert_eq!(blues, [true, false, true]);
    assert_eq!(session.run_until("late frames").unwrap(), "late frames 0");
    let end = keep(fade_into(&mut session, "won with"), "won");
    let score = session.text().lines().find_map(|line| line.strip_prefix("won with ")).unwrap();
    assert!(shows_heading(&end, "SAFE!") && shows_word(&end, score));
}

#[test]
fn pausing_holds_the_cave_and_the_music() {
    let mut session = switch_on(console());
    session.tap(Button::Start).unwrap();
    fade_into(&mut session, "level 1");
    session.run_frames(120).unwrap();
    assert!(loudness(&mut session, 30) > 0.01);
    session.tap(Button::Start).unwrap();
    let floor = |picture: &Picture| picture.crop(0, 234, 320, 6);
    let paused = keep(after(&mut session, 10), "paused");
    assert!(shows_heading(&paused, "PAUSED") && shows_word(&paused, "Resume"));
    assert!(loudness(&mut session, 30) < 0.001);
    assert!(floor(&screen(&mut session)) == floor(&paused));

    session.tap(Button::Start).unwrap();
    let resumed = screen(&mut session);
    assert!(loudness(&mut session, 30) > 0.01);
    assert!(!shows_heading(&resumed, "PAUSED") && floor(&screen(&mut session)) != floor(&resumed));

    session.plug(Port::One, Device::Absent).unwrap();
    assert!(shows_heading(&after(&mut session, 6), "PAUSED"));
}

#[test]
fn the_best_score_and_the_options_survive_a_restart() {
    use Button::{Cross, Down, Left, Right, Start, Up};
    let mut session = switch_on(console());
    taps(&mut session, &[Down, Cross]);
    taps(&mut session, &[Left; 8]);
    taps(&mut session, &[Down, Down, Right, Down, Right]);
    let options = keep(screen(&mut session), "options");
    assert!(shows_heading(&options, "OPTIONS") && shows_word(&options, "Done"));
    taps(&mut session, &[Start, Up]);
    let score = score_a_little(&mut session);
    session.run_until("Saved.").unwrap();
    assert_eq!(saved_best(&mut session), Some(score));

    session.cut_power().unwrap();
    session.run_until(&format!("best {score}")).unwrap();
    let title = keep(after(&mut session, FADE), "best");
    assert!(shows_word(&title, &score.to_string()));
    // The submarine is no longer yellow.
    assert!(shown(&frames("sub.png", 32), &title).is_none());
    assert!(session.listen(30).unwrap().is_silent());

    // With the music off and nothing else about, what is heard is the gun.
    session.tap(Start).unwrap();
    fade_into(&mut session, "level 1");
    assert!(loudness(&mut session, 10) < 0.001);
    session.hold(Port::One, Cross);
    assert!(loudness(&mut session, 10) > 0.01);
    session.hold(Port::One, Pad::RELEASED);
    session.run_until("hearts 4").unwrap();
    session.run_frames(4).unwrap();
    assert_eq!(session.motors(Port::One).unwrap().large, 0);
}

#[test]
fn a_score_waits_through_a_missing_a_full_and_a_pulled_card_until_it_can_be_saved() {
    let mut session = switch_on(console().card(Port::One, None));
    assert!(shows_word(&keep(screen(&mut session), "no-card"), "save"));
    let score = score_a_little(&mut session);

    let mut full = Card::blank();
    full.write("BASLUS-00000OTHER", &[7; 15 * 8192]).unwrap();
    session.insert_card(Port::One, full.clone()).unwrap();
    session.run_until("The memory card is full").unwrap();
    assert!(shows_word(&after(&mut session, 3), "save"));
    assert!(session.card(Port::One).unwrap().read("BASLUS-00000OTHER").unwrap() == [7; 15 * 8192]);

    // The game prints its best score as it starts to write.
    session.insert_card(Port::One, Card::blank()).unwrap();
    session.run_until(&format!("best {score}")).unwrap();
    session.run_frames(5).unwrap();
    let card = session.pull_card(Port::One).unwrap();
    session.run_until("There is no memory card").unwrap();
    session.insert_card(Port::One, card).unwrap();
    session.run_until("Saved.").unwrap();
    assert_eq!(saved_best(&mut session), Some(score));

    // A card that goes in late gives its better score, and keeps it.
    let card = session.card(Port::One).unwrap();
    let mut session = switch_on(console().card(Port::One, None));
    session.insert_card(Port::One, card.clone()).unwrap();
    session.run_until(&format!("best {score}")).unwrap();
    session.run_frames(30).unwrap();
    assert!(session.card(Port::One).unwrap().bytes() == card.bytes());
}

#[test]
fn a_cave_waits_for_the_lid_to_close() {
    let mut session = switch_on(console());
    session.tap(Button::Start).unwrap();
    session.run_until("loading 1").unwrap();
    session.run_frames(10).unwrap();
    session.open_lid().unwrap();
    assert!(shows_word(&keep(after(&mut session, 200), "lid"), "Check"));
    session.close_lid().unwrap();
    assert!(shows_heading(&fade_into(&mut session, "level 1"), "00000"));
    assert!(loudness(&mut session, 30) > 0.01);
}
