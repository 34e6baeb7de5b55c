//! Runs with random input, late frames, a pulled card and an opened lid. After each, the program
//! must still work. The showcase itself panics when a scene leaks VRAM.

use std::env;
use std::path::Path;

use emulated_tests::*;

use crate::abuse::{abuse, next_line, Abuse};
use crate::scenes::SCENES;
use crate::{build_by, checked, go_down, ready, screen, showcase, shows_text, visited};

const ALL_BUT_START: u16 = !(1 << Button::Start as u16);

/// How long and how rough a run is.
#[derive(Clone, Copy)]
struct Length {
    seed: u32,
    frames: u32,
    calm: u32,
}

const SHORT: Length = Length { seed: 0, frames: 700, calm: 5 };

impl Length {
    fn run(self, session: &mut Session, allowed: u16) -> Abuse {
        abuse(session, self.seed, allowed, self.frames, self.calm)
    }
}

/// A console with a DualShock, and a disc even if the program needs none.
fn console(program: &Program) -> Machine {
    let mut files = program.disc_files().clone();
    let pattern = (0..300_000u32).step_by(4).flat_map(u32::to_le_bytes);
    files.insert("PATTERN.DAT".into(), pattern.collect());
    Machine::new(program.exe()).files(files).device(Port::One, Device::DualShock).junk()
}

/// The numbers in a line of `soak-program`.
fn tally(session: &mut Session) -> [u32; 6] {
    let line = next_line(session, "saves ");
    let numbers = Vec::from_iter(line.split(' ').filter_map(|word| word.parse().ok()));
    numbers.try_into().unwrap()
}

fn every_device(length: Length) -> Abuse {
    let mut session = ready(console(&checked("soak-program")));
    let done = length.run(&mut session, u16::MAX);
    let before @ [.., late, card_faults, disc_faults] = tally(&mut session);
    assert!(late > 0 && card_faults > 0 && disc_faults > 0, "{before:?} after {done:?}");

    // With the stream playing, all goes on and nothing more fails.
    session.tap(Button::R1 | Button::Circle).unwrap();
    session.run_frames(180).unwrap();
    let settled = tally(&mut session);
    assert!(session.listen(240).unwrap().loudness()[0] > 0.01);
    let after = tally(&mut session);
    assert!((0..3).all(|work| after[work] > settled[work]), "{settled:?}, {after:?}");
    assert_eq!(after[4..], settled[4..]);
    println!("{}", session.text().lines().last().unwrap());
    done
}

fn deep_hue(length: Length) -> Abuse {
    let mut session = console(&checked("deep-hue")).start().unwrap();
    let done = length.run(&mut session, u16::MAX);
    // From any screen, these buttons lead to a cave, and pause it.
    let seen = session.text().len();
    let is_paused = (0..30).any(|_| {
        session.tap(Button::Start).unwrap();
        session.run_frames(30).unwrap();
        if session.text().lines().next_back() == Some("options") {
            session.tap(Button::Start).unwrap();
            session.tap(Button::Up).unwrap();
        }
        session.text()[seen..].contains("paused")
    });
    assert!(is_paused, "{}", &session.text()[seen..]);

    let scores = session.text().lines().filter_map(|line| line.split_once(" with "));
    let best = scores.filter_map(|(_, score)| score.parse().ok()).max().unwrap_or(0);
    session.run_frames(300).unwrap();
    assert!(crate::game::saved_best(&mut session).unwrap_or(0) >= best);
    let count = |marker| session.text().matches(marker).count();
    println!("{} caves, {} pauses, {} saves", count("level "), count("paused"), count("Saved."));
    done
}

fn platformer(program: &Program, length: Length) -> Abuse {
    let mut session = console(program).start().unwrap();
    let done = length.run(&mut session, u16::MAX);
    session.hold(Port::One, Button::Start);
    next_line(&mut session, "back at the start");
    done
}

fn levels(length: Length) -> Abuse {
    let mut session = console(&checked("levels")).start().unwrap();
    let done = length.run(&mut session, u16::MAX);
    next_line(&mut session, "at the ");
    println!("{} levels", session.text().matches("at the ").count());
    done
}

fn saves(length: Length) -> Abuse {
    let mut session = ready(console(&checked("saves")));
    // The first pearl is straight ahead.
    session.hold(Port::One, Button::Right);
    session.run_until("saved").unwrap();
    let done = length.run(&mut session, u16::MAX);
    let [left, right] = [Button::Left, Button::Right].map(|way| {
        session.hold(Port::One, way);
        session.run_frames(30).unwrap();
        screen(&mut session)
    });
    assert!(left != right);
    let (_, save) = session.card(Port::One).unwrap().load("BASLUS-00000PEARLS").unwrap();
    assert!(save[0] > 0, "the first number of the save is its pearls");
    println!("{} saves", session.text().matches("saved\n").count());
    done
}

/// Abuses the scene that is `index` down the menu.
fn scene(machine: Machine, index: usize, name: &str, length: Length) -> Abuse {
    let mut session = ready(machine);
    if index > 0 {
        go_down(&mut session, index);
    }
    let done = length.run(&mut session, ALL_BUT_START);
    let visited = visited(&session);
    assert!(visited.len() <= 2 && visited.last() == Some(&name), "{name}: {visited:?}");
    assert!(shows_text(&screen(&mut session), name), "{name}");
    // It still answers the pad, and gives its VRAM back.
    go_down(&mut session, 1);
    done
}

#[test]
fn every_scene_and_the_menu_survive_a_little_random_input() {
    let mut session = ready(showcase());
    for seed in 0..SCENES.len() as u32 {
        abuse(&mut session, seed, ALL_BUT_START, 120, u32::MAX);
        go_down(&mut session, 1);
    }
    assert_eq!(visited(&session), [SCENES, &SCENES[..1]].concat());
    abuse(&mut session, 0, u16::MAX, 600, u32::MAX);
}

#[test]
fn every_scene_has_the_packet_space_that_it_needs_beside_a_sound_of_the_users() {
    let exe = crate::build(&root().join("assets/sound/tick.wav")).unwrap();
    let mut session = ready(Machine::new(exe));
    while go_down(&mut session, 1) != "Self-test" {}
    assert!(visited(&session).contains(&"Army") && !session.text().contains("cut short"));
}

#[test]
fn every_device_at_once_survives_a_short_soak() {
    every_device(SHORT);
}

#[test]
fn the_examples_survive_a_short_soak() {
    // The platformer's own test builds it without checks meanwhile, to the same file.
    let unchecked = program("platformer", "platformer");
    for done in [deep_hue(SHORT), levels(SHORT), saves(SHORT), platformer(&unchecked, SHORT)] {
        assert!(
            done.frames >= SHORT.frames && done.stalls > 0 && done.pulls > 0 && done.openings > 0,
            "{done:?}"
        );
    }
}

/// `SOAK=Deep Hue,VRAM` picks the runs, `SOAK_FRAMES` sets the frames in each, and `SOAK_SEED` the seed.
#[test]
#[ignore = "takes about an hour of CPU time"]
fn soak() {
    let number = |name, usual| env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (seed, frames) = (number("SOAK_SEED", 1), number("SOAK_FRAMES", 50_000));
    let length = Length { seed, frames, calm: 12 };
    let all = [
        &["Devices", "Deep Hue", "Platformer", "Levels", "Saves", "Your art", "Your model"],
        SCENES,
    ]
    .concat();
    let chosen = env::var("SOAK").unwrap_or(all.join(","));
    assert!(chosen.split(',').all(|name| all.contains(&name)), "the runs are {all:?}");

    let place = |scenes: &[&str], name| scenes.iter().position(|&scene| scene == name).unwrap();
    let showing =
        |art| console(&build_by(workspace().overflow_checks(true), &root().join(art)).unwrap());
    for name in chosen.split(',') {
        let done = match name {
            "Devices" => every_device(length),
            "Deep Hue" => deep_hue(length),
            "Platformer" => platformer(&checked("platformer"), length),
            "Levels" => levels(length),
            "Saves" => saves(length),
            // With checks, the showcase has room only if a file of the user's takes the place of these.
            "Crowd" | "Model" => {
                let program = build_by(workspace(), Path::new("")).unwrap();
                scene(console(&program), place(SCENES, name), name, length)
            }
            "Your model" => scene(showing("assets/aeroplane.glb"), 0, name, length),
            _ => {
                let mut scenes = [&["Your art"], SCENES].concat();
                scenes.retain(|scene| !["Crowd", "Model"].contains(scene));
                scene(showing("assets"), place(&scenes, name), name, length)
            }
        };
        println!("{name}: {done:?}");
    }
}
