//! Long runs with random input. The showcase itself panics when a scene leaks VRAM.

use std::path::Path;
use std::sync::Mutex;
use std::{env, thread};

use clutch_core::math::Rng;
use emulated_tests::*;

use crate::scenes::SCENES;
use crate::{build_by, go_down, ready, screen, showcase, shows_text, visited};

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

const OWN_ART: &str = "Your art";
const GAME: &str = "Deep Hue";

/// `SOAK=Army,VRAM` picks the scenes, and `SOAK_FRAMES` the frames in each.
#[test]
#[ignore = "takes about an hour of CPU time"]
fn soak() {
    let all: Vec<_> = scenes().chain([OWN_ART, GAME]).collect();
    let chosen = env::var("SOAK").unwrap_or(all.join(","));
    assert!(chosen.split(',').all(|name| all.contains(&name)), "the scenes are {all:?}");
    let frames = env::var("SOAK_FRAMES").map_or(100_000, |text| text.parse().unwrap());
    // Any counter that overflows then panics. A debug build has a target folder of its own.
    let checked = || workspace().debug(true).env("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", "true");
    let [plain, with_art] =
        [Path::new(""), &root().join("assets")].map(|art| build_by(checked(), art).unwrap());
    let game = checked().package("deep-hue").bin("deep-hue").program().unwrap();
    let names = Mutex::new(chosen.split(','));
    let next = || names.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while let Some(name) = next() {
                    match name {
                        GAME => soak_game(game.exe(), frames),
                        OWN_ART => soak_scene(name, &with_art, frames),
                        _ => soak_scene(name, &plain, frames),
                    }
                }
            });
        }
    });
}

/// A build with checks has no room for the crowd.
fn scenes() -> impl Iterator<Item = &'static str> {
    SCENES.iter().copied().filter(|&name| name != "Crowd")
}

fn soak_scene(name: &str, exe: &[u8], frames: u32) {
    let index = scenes().position(|scene| scene == name).unwrap_or(0);
    let mut session = ready(Machine::new(exe).junk());
    if index > 0 {
        go_down(&mut session, index);
    }
    mash(&mut session, index as u32, ALL_BUT_START, frames);
    let picture = screen(&mut session);
    picture.save(picture_path(&format!("soak-{name}"))).unwrap();
    let visited = visited(&session);
    assert!(visited.len() <= 2 && visited.last() == Some(&name), "{name}: {visited:?}");
    assert!(shows_text(&picture, name), "{name}");
    // It still answers the pad, and gives its VRAM back.
    go_down(&mut session, 1);
    println!("{name}: {} frames", session.frame());
}

fn soak_game(exe: &[u8], frames: u32) {
    let mut session = Machine::new(exe).junk().start().unwrap();
    mash(&mut session, 0, u16::MAX, frames);
    screen(&mut session).save(picture_path(&format!("soak-{GAME}"))).unwrap();
    println!("{GAME}: {} frames", session.frame());
}
