//! The crowd, driven by the pad.

use std::collections::HashSet;

use emulated_tests::*;

use crate::scenes::SCENES;
use crate::{go_down, ready, screen, showcase, shows_text};

/// The green of the player's life bar, and the two debug colours.
const LIFE: u16 = 12 | 29 << 5 | 18 << 10;
const LOUD: [u16; 2] = [31, 31 << 5];

/// The crowd scene with only the player in it, and the camera at rest on the whole square.
fn alone() -> Session {
    let mut session = enter();
    (0..4).for_each(|_| press(&mut session, Button::L1, 8));
    (0..2).for_each(|_| press(&mut session, Button::Triangle, 8));
    session.run_frames(200).unwrap();
    session
}

fn enter() -> Session {
    let mut session = ready(showcase());
    let steps = SCENES.iter().position(|&name| name == "Crowd").unwrap();
    assert_eq!(go_down(&mut session, steps), "Crowd");
    session
}

fn press(session: &mut Session, pad: impl Into<Pad>, frames: u32) {
    session.hold(Port::One, pad);
    session.run_frames(frames).unwrap();
    session.hold(Port::One, Pad::RELEASED);
    session.run_frames(8).unwrap();
}

/// Each pixel between the title and the caption, with its colour.
fn pixels(picture: &Picture) -> impl Iterator<Item = (i32, i32, u16)> + '_ {
    let row = move |y| (0..320).map(move |x| (x as i32, y as i32, picture.word(x, y) & 0x7FFF));
    (24..216).flat_map(row)
}

/// The top left of the bar that hangs over the player.
fn player(session: &mut Session) -> (i32, i32) {
    pixels(&screen(session)).find(|pixel| pixel.2 == LIFE).map(|(x, y, _)| (x, y)).unwrap()
}

#[test]
fn the_pad_walks_runs_and_jumps_and_the_world_stops_it() {
    let mut session = alone();
    let start = player(&mut session);
    press(&mut session, Button::Left, 60);
    let walked = player(&mut session);
    press(&mut session, Button::Left | Button::Square, 60);
    let ran = player(&mut session);
    // A second's walk is 380 units and a run 860, at about 17 units a pixel.
    assert!((18..28).contains(&(start.0 - walked.0)), "{start:?} {walked:?}");
    assert!((44..60).contains(&(walked.0 - ran.0)), "{walked:?} {ran:?}");

    press(&mut session, Button::Cross, 24);
    assert!(player(&mut session).1 < ran.1 - 4, "in the air");
    session.run_frames(40).unwrap();
    assert_eq!(player(&mut session), ran);

    for (button, words) in [(Button::Left, "That is a wall"), (Button::Down, "The floor ends here")]
    {
        session.hold(Port::One, button | Button::Square);
        session.run_frames(150).unwrap();
        let stopped = player(&mut session);
        session.run_frames(30).unwrap();
        assert!(shows_text(&screen(&mut session), words) && player(&mut session) == stopped);
    }
}

#[test]
fn the_close_up_shows_the_player_larger() {
    let mut session = alone();
    // What a kick changes on the screen grows with the player.
    let mut changed = || {
        press(&mut session, Button::Triangle, 200);
        let before = screen(&mut session);
        press(&mut session, Button::Circle, 16);
        let after = screen(&mut session);
        pixels(&before).zip(pixels(&after)).filter(|(before, after)| before != after).count()
    };
    let (normal, close_up) = (changed(), changed());
    assert!(normal > 60 && close_up > 4 * normal, "{normal} {close_up}");
}

#[test]
fn the_head_count_changes_and_people_differ() {
    let mut session = enter();
    let picture = screen(&mut session);
    picture.save(picture_path("crowd")).unwrap();
    assert!(shows_text(&picture, "84 people"));
    // In the grey town, all colour below the sky is people's.
    press(&mut session, Button::L2, 8);
    let colors = |session: &mut Session| {
        let is_vivid = |&word: &u16| (word & 31).abs_diff(word >> 10) > 6;
        let picture = screen(session);
        let below_sky = pixels(&picture).filter(|pixel| pixel.1 > 90).map(|pixel| pixel.2);
        below_sky.filter(is_vivid).collect::<HashSet<_>>().len()
    };
    let many = colors(&mut session);
    press(&mut session, Button::L2, 8);
    (0..5).for_each(|_| press(&mut session, Button::R1, 12));
    assert!(shows_text(&screen(&mut session), "168 people"), "the caption is drawn last");
    (0..9).for_each(|_| press(&mut session, Button::L1, 12));
    assert!(shows_text(&screen(&mut session), "1 person"));
    press(&mut session, Button::L2, 8);
    let one = colors(&mut session);
    assert!(many > 300 && one < 100, "{many} {one}");
}

#[test]
fn the_original_clut_is_grey_and_no_cell_shows_an_unused_entry() {
    let mut session = alone();
    let grey_share = |session: &mut Session| {
        let is_grey = |&(_, _, word): &(_, _, u16)| word == (word & 31) * 0x421;
        pixels(&screen(session)).filter(|pixel| pixel.1 >= 116).filter(is_grey).count() / 320
    };
    assert!(grey_share(&mut session) < 20);
    press(&mut session, Button::L2, 8);
    assert!(grey_share(&mut session) > 95);
    press(&mut session, Button::L2, 8);
    assert!(grey_share(&mut session) < 20);

    let loud = |session: &mut Session| -> Vec<_> {
        pixels(&screen(session)).filter(|pixel| LOUD.contains(&pixel.2)).collect()
    };
    assert_eq!(loud(&mut session), []);
    press(&mut session, Button::R2, 8);
    let (sheet, rest): (Vec<_>, _) =
        loud(&mut session).into_iter().partition(|&(x, y, _)| (16..144).contains(&x) && y < 152);
    assert!(sheet.len() > 3000);
    assert_eq!(rest.len(), 2 * 16 * 5 * 5, "two entries in each of 16 rows, five pixels square");
}
