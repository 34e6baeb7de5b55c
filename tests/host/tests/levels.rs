//! Manifests that are loaded from the disc.

use std::fs;
use std::path::{Path, PathBuf};

use clutch_disc::Disc;
use emulated_tests::{
    assert_picture, machine, picture_path, program, root, run, Machine, Program, Session,
};
use tempfile::TempDir;
use test_support::disc::pcsxr;

const PACKAGE: &str = "level-programs";

fn finished(machine: Machine) -> Session {
    let mut session = machine.start().unwrap();
    session.finish().unwrap();
    session
}

fn write_disc(program: &Program, folder: &Path) -> PathBuf {
    let cue = folder.join("game.cue");
    program.disc_files().write(program.exe(), &cue).unwrap();
    cue
}

#[test]
fn a_level_fills_vram_and_draws_as_the_same_manifest_does_from_the_executable() {
    let entries = |name| {
        let text = fs::read_to_string(root().join("tests/programs/levels").join(name)).unwrap();
        text.split_once("[[").unwrap().1.to_owned()
    };
    assert_eq!(entries("embedded.toml"), entries("stored.toml"));
    let mut from_executable = run(PACKAGE, "embedded");
    let embedded = from_executable.snapshot().unwrap();
    let mut session = run(PACKAGE, "stored");
    let stored = session.snapshot().unwrap();
    stored.picture().save(picture_path("level")).unwrap();
    assert_picture("level-vram", &stored.vram_picture(), &embedded.vram_picture());
    assert!(stored.vram_rect(0, 0, 1024, 512) == embedded.vram_rect(0, 0, 1024, 512));
    assert!(session.text().contains("from the disc folder"));
    let floor = from_executable.text().lines().find(|line| line.starts_with("Some([3, ")).unwrap();
    assert!(session.text().contains(floor));

    let [embedded, stored] = ["embedded", "stored"].map(|bin| program(PACKAGE, bin).exe().len());
    assert!(stored + 100_000 < embedded, "{stored} and {embedded} bytes");
}

#[test]
fn a_guest_loads_a_level_to_the_same_places() {
    let vram = |bin| run(PACKAGE, bin).snapshot().unwrap().vram_rect(0, 0, 1024, 512);
    let (guest, owner) = (vram("guest"), vram("stored"));
    let written = Vec::from_iter(guest.into_iter().zip(owner).filter(|&(cell, _)| cell != 0));
    assert!(written.len() > 30_000 && written.iter().all(|(guest, owner)| guest == owner));
}

#[test]
fn levels_load_behind_frames_with_no_second_seek_and_move_when_their_homes_are_taken() {
    let mut session = finished(machine(PACKAGE, "background").junk());
    for name in ["alone", "crumbs", "displaced"] {
        let expected = format!("{name}: 0 late, 0 stalled");
        assert!(session.text().contains(&expected), "{}", session.text());
    }
    let embedded = run(PACKAGE, "embedded").snapshot().unwrap().picture();
    assert_picture("level-displaced", &session.snapshot().unwrap().picture(), &embedded);
}

#[test]
fn a_file_from_another_build_is_refused_and_its_vram_is_free_again() {
    let (folder, program) = (TempDir::new().unwrap(), program(PACKAGE, "stored"));
    let levels = program.save(folder.path()).unwrap().with_extension("levels");
    let [own, other] = ["STORED.DAT", "CRUMBS.DAT"].map(|it| fs::read(levels.join(it)).unwrap());
    let outcome = |name: &str, bytes: Vec<u8>| {
        let mut disc = Disc::with_executable("stored", program.exe().to_vec()).unwrap();
        disc.add_bytes("CLUTCH", name, bytes).unwrap();
        let cue = disc.write(folder.path().join("game.cue"), |_| {}).unwrap().cue;
        finished(Machine::of(&program).disc(cue)).text().to_owned()
    };
    let cause = "failed, leaking 0: the file on the disc is from another build of the game \
                 (last failed: CLUTCH/STORED.DAT)";
    let as_long = other.iter().copied().cycle().take(own.len()).collect();
    let ends_otherwise = [&own[..own.len() - 2048], &other[..2048]].concat();
    for bytes in [other, as_long, ends_otherwise, Vec::new()] {
        let text = outcome("STORED.DAT", bytes);
        assert!(text.contains(cause), "{text}");
    }
    assert!(outcome("LOST.DAT", own).contains("leaking 0: the disc has no file of that name"));
}

#[test]
fn the_example_loads_its_second_level_with_no_late_frame_in_both_emulators() {
    const ARRIVAL: &str = "at the lake, with";
    let example = program("levels", "levels");
    let mut session = Machine::of(&example).start().unwrap();
    let mut picture = |marker: Option<&str>, frames, name| {
        marker.into_iter().for_each(|marker| drop(session.run_until(marker).unwrap()));
        session.run_frames(frames).unwrap();
        let picture = session.snapshot().unwrap().picture();
        picture.save(picture_path(name)).unwrap();
        picture
    };
    let reef = picture(Some("at the reef"), 100, "levels-reef");
    let journey = [(Some("leaving the reef"), 12), (None, 1)];
    let [first, second] = journey.map(|(marker, frames)| picture(marker, frames, "levels-loading"));
    let lake = picture(Some(ARRIVAL), 100, "levels-lake");
    assert!(reef != first && first != second && second != lake);
    let on_time = format!("{ARRIVAL} 0 late frames");
    assert!(session.text().contains(&on_time), "{}", session.text());

    let folder = TempDir::new().unwrap();
    let text = pcsxr::boot(&write_disc(&example, folder.path()), ARRIVAL);
    assert!(text.contains(&on_time), "{text}");
}
