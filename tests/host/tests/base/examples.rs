use std::collections::HashSet;

use emulated_tests::{assert_picture, example, picture_path, root, workspace, Machine, Picture};

use crate::reference::Image;

fn picture_after(machine: Machine, frames: u32) -> Picture {
    let mut session = machine.junk().start().unwrap();
    session.run_frames(frames).unwrap();
    session.snapshot().unwrap().picture()
}

#[test]
fn the_minimal_example_shows_its_planet_in_six_colourings() {
    // Its transparent entry is black in the file, as the background is.
    let art = Picture::load(root().join("assets/planet-rocky.png")).unwrap();
    let planet = Image::from_fn(48, 48, |x, y| art.word(x, y));
    let mut expected = Image::solid(320, 240, 0);
    (0..6).for_each(|row| expected.put(&planet.look(row), (6 + 52 * row as i32, 96)));
    assert_picture("minimal", &picture_after(example("minimal"), 10), &expected.picture());
}

#[test]
fn every_example_runs_and_draws() {
    let examples = workspace().argument("--examples").programs().unwrap();
    // That one needs a disc, and has a test of its own.
    for program in examples.iter().filter(|program| program.name() != "disc") {
        let picture = picture_after(Machine::new(program.exe()), 60);
        picture.save(picture_path(&format!("example-{}", program.name()))).unwrap();
        let colors: HashSet<_> = picture.pixels().iter().collect();
        assert!(colors.len() > 10, "{} shows {} colours", program.name(), colors.len());
    }
}
