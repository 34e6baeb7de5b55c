//! `examples/platformer`, played from its first coin to its last.

use emulated_tests::*;

use crate::{screen, shows_text};

/// The way to each coin, and after how many frames of running the hero jumps.
const ROUTE: [(Button, Option<u32>); 8] = [
    (Button::Up, None),
    (Button::Up, None),
    (Button::Up, None),
    (Button::Right, Some(44)),
    (Button::Left, Some(2)),
    (Button::Up, Some(4)),
    (Button::Up, Some(6)),
    (Button::Up, Some(8)),
];

/// How many pixels of the fox's orange fur show in the middle of the picture.
fn fur(picture: &Picture) -> usize {
    let is_fur = |&&[r, g, b]: &&[u8; 3]| r > 120 && (r / 3..r / 8 * 5).contains(&g) && b < r / 5;
    picture.crop(130, 110, 60, 120).pixels().iter().filter(is_fur).count()
}

#[test]
fn the_fox_climbs_to_every_coin_with_no_late_frame_and_comes_back_from_a_fall() {
    let mut session = machine("platformer", "platformer").junk().frame_limit(600).start().unwrap();
    session.run_frames(30).unwrap();
    let start = screen(&mut session);
    assert!(shows_text(&start, "0 / 8") && fur(&start) > 200);

    for (coins, (way, run_up)) in (1..).zip(ROUTE) {
        session.hold(Port::One, way);
        if let Some(frames) = run_up {
            session.run_frames(frames).unwrap();
            session.hold(Port::One, Pad::from(way) | Button::Cross);
        }
        // A coin is taken from a little way off, so the hero runs on to stand beneath it.
        let line = session.run_until("coins ").unwrap();
        session.run_frames(6).unwrap();
        session.hold(Port::One, Pad::RELEASED);
        session.run_frames(30).unwrap();
        let picture = screen(&mut session);
        picture.save(picture_path(&format!("platformer{coins}"))).unwrap();
        assert_eq!(line, format!("coins {coins}, late frames 0, cut short 0"));
        // The third coin lies beneath the deck, which must not hide the fox from the camera.
        assert!(shows_text(&picture, &format!("{coins} / 8")) && fur(&picture) > 200, "{coins}");
    }
    assert!(shows_text(&screen(&mut session), "ALL FOUND! PRESS START"));
    assert!(!session.text().contains("back at the start"));

    session.hold(Port::One, Button::Right);
    session.run_until("back at the start").unwrap();
    session.hold(Port::One, Pad::RELEASED);
    session.run_frames(30).unwrap();
    assert!(shows_text(&screen(&mut session), "8 / 8") && fur(&screen(&mut session)) > 200);
}
