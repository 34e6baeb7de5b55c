//! The music, the menu's sounds, and the scene that follows the beat.

use super::*;

#[test]
fn the_kick_lights_its_planet_on_each_beat() {
    let mut session = ready(showcase());
    assert!(session.listen(30).unwrap().loudness()[0] > 0.02);
    while go_down(&mut session, 1) != "Music" {}
    session.tap(Button::Right).unwrap();
    session.run_frames(20).unwrap();
    // At 125 beats a minute, one lasts 28.7 frames.
    let brightness = (0..92).map(|_| {
        session.run_frames(1).unwrap();
        screen(&mut session)
            .crop(150, 118, 20, 20)
            .pixels()
            .iter()
            .flatten()
            .map(|&it| u32::from(it))
            .sum()
    });
    let brightness: Vec<u32> = brightness.collect();
    let lit: Vec<_> =
        (1..brightness.len()).filter(|&at| brightness[at] > brightness[at - 1] * 3 / 2).collect();
    assert!(
        lit.len() >= 3 && lit.windows(2).all(|pair| (28..=29).contains(&(pair[1] - pair[0]))),
        "{lit:?}"
    );
    screen(&mut session).save(picture_path("showcase-music")).unwrap();

    let state = session.snapshot().unwrap();
    let plain = session.listen(12).unwrap();
    session.restore(&state).unwrap();
    session.hold(Port::One, Button::Cross);
    let added = session.listen(12).unwrap().side(0).into_iter().zip(plain.side(0));
    assert!(added.map(|(with, without)| with.abs_diff(without)).max() > Some(2000));
}
