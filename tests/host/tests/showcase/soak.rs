//! Long runs with random input. The showcase itself panics when a scene leaks VRAM.

use clutch_core::math::Rng;
use emulated_tests::*;

use crate::scenes::SCENES;
use crate::{go_down, ready, screen, showcase, shows_text, visited};

/// Holds random buttons among `allowed`, for random times, until `frames` have passed.
fn mash(session: &mut Session, seed: u32, allowed: u16, frames: u32) {
    let (mut rng, end) = (Rng::new(seed), session.frame() + frames);
    while session.frame() < end {
        let buttons = (rng.bits() & rng.bits()) as u16 & allowed;
        session.hold(Port::One, Pad { buttons, ..Pad::RELEASED });
        let longest = *rng.pick(&[2, 2, 8, 8, 8, 40, 40, 200]);
        session.run_frames(1 + rng.below(longest)).unwrap();
    }
    session.hold(Port::One, Pad::RELEASED);
    session.run_frames(60).unwrap();
    assert!(!session.text().contains("cut short"));
}

const ALL_BUT_START: u16 = !(1 << Button::Start as u16);

#[test]
fn every_scene_and_the_menu_survive_a_little_random_input() {
    let mut session = ready(showcase());
    for seed in 0..SCENES.len() as u32 {
        mash(&mut session, seed, ALL_BUT_START, 120);
        go_down(&mut session, 1);
    }
    assert_eq!(visited(&session), [SCENES, &SCENES[..1]].concat());
    mash(&mut session, 0, u16::MAX, 600);
}

/// `SOAK=Army,VRAM` picks the scenes, and `SOAK_FRAMES` the frames in each.
#[test]
#[ignore = "takes about an hour"]
fn soak() {
    let chosen = std::env::var("SOAK").unwrap_or(SCENES.join(","));
    let frames = std::env::var("SOAK_FRAMES").map_or(100_000, |text| text.parse().unwrap());
    let machine = showcase();
    for name in chosen.split(',') {
        let index = SCENES.iter().position(|scene| *scene == name).expect("no such scene");
        let mut session = ready(machine.clone());
        if index > 0 {
            go_down(&mut session, index);
        }
        mash(&mut session, index as u32, ALL_BUT_START, frames);
        let picture = screen(&mut session);
        picture.save(picture_path(&format!("soak-{name}"))).unwrap();
        assert!(shows_text(&picture, name) && visited(&session).len() <= 2);
        // It still answers the pad, and gives its VRAM back.
        go_down(&mut session, 1);
        println!("{name}: {} frames", session.frame());
    }
}
