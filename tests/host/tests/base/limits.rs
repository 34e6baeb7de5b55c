use emulated_tests::{Button, Error, Port, READY};

use crate::machine;

#[test]
fn what_cannot_be_drawn_stops_by_name() {
    for (button, words) in [
        (Button::Cross, &["limits.rs:", "a frame's layers are 0 to 7"][..]),
        (Button::Circle, &["limits.rs:", "a tile's index is 0 to 1022"]),
        (Button::Square, &["limits.rs:", "a Fixed left its range"]),
        (Button::Triangle, &["a scene's viewport is at most"]),
        (Button::Start, &["a camera's projection is 16 to 4096"]),
        (Button::Select, &["the layers of Sort::Behind"]),
        (Button::Up, &["a mesh is too large for its scale"]),
    ] {
        let mut session = machine("limits").start().unwrap();
        session.run_until(READY).unwrap();
        session.run_frames(3).unwrap();
        session.hold(Port::One, button);
        let Err(Error::Crashed { report, .. }) = session.finish() else { panic!("{button:?}") };
        assert!(words.iter().all(|words| report.contains(words)), "{report}");
    }
}
