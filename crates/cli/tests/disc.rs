//! `disc`, as a user types it.

use std::fs;
use std::process::{Command, Output};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

/// A folder with an executable of one sector, a loose file and a folder of levels.
fn desk() -> TempDir {
    let desk = TempDir::new().unwrap();
    let mut exe = vec![0; 4096];
    exe[..8].copy_from_slice(b"PS-X EXE");
    exe[0x18..0x20].copy_from_slice(&[0, 0, 1, 0x80, 0, 8, 0, 0]);
    fs::create_dir_all(desk.path().join("data/levels")).unwrap();
    for (name, bytes) in [("game.exe", &*exe), ("title.tim", b"1"), ("data/levels/one.map", b"2")] {
        fs::write(desk.path().join(name), bytes).unwrap();
    }
    desk
}

fn disc(desk: &TempDir, line: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_clutch"));
    command.arg("disc").args(line.split(' ')).current_dir(desk).output().unwrap()
}

#[test]
fn every_option_reaches_the_image() {
    let desk = desk();
    let line = "game.exe --add title.tim --root data --region PAL --label moon -o out/moon.cue";
    let said = String::from_utf8(disc(&desk, line).stdout).unwrap();
    assert!(said.contains("4 files") && said.contains("for Europe"), "{said}");
    let track = fs::read(desk.path().join("out/moon.bin")).unwrap();
    let track = String::from_utf8_lossy(&track);
    for text in ["MOON", "cdrom:\\SLES_000.00;1", "TITLE.TIM;1", "LEVELS", "ONE.MAP;1"] {
        assert!(track.contains(text), "{text}");
    }
    assert!(!track.contains("DATA"));
}

#[test]
fn the_image_goes_beside_the_executable_and_survives_a_refusal() {
    let desk = desk();
    assert!(disc(&desk, "game.exe").status.success());
    let earlier = fs::read(desk.path().join("game.bin")).unwrap();
    fs::write(desk.path().join("data/level one.map"), b"3").unwrap();
    fs::write(desk.path().join("empty.exe"), b"").unwrap();
    for (line, cause) in [
        ("game.exe --add data", "level one.map: ISO 9660 allows"),
        ("game.exe --licence title.tim", "title.tim: this is not a licence file"),
        ("game.exe --region mars", "america, europe and japan"),
        ("game.exe --bin other", "cannot be used with"),
        ("title.tim -o game.cue", "title.tim: this is not a PS-EXE"),
        ("empty.exe -o game.cue", "empty.exe: the file is empty"),
        ("game.cue", "game.cue: this is not a PS-EXE"),
    ] {
        let output = disc(&desk, line);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && said.contains(cause), "{line}: {said}");
    }
    assert!(fs::read(desk.path().join("game.bin")).unwrap() == earlier);
}

#[test]
fn the_drafts_of_a_killed_run_go_with_the_next() {
    let desk = desk();
    fs::File::create(desk.path().join("film.str")).unwrap().set_len(600 << 20).unwrap();
    let drafts = || {
        let files = fs::read_dir(&desk).unwrap().map(|entry| entry.unwrap().path());
        let drafts = files.filter(|path| path.extension().is_some_and(|it| it == "part"));
        drafts.filter(|path| path.metadata().is_ok_and(|facts| facts.len() > 0)).count()
    };
    let mut command = Command::new(env!("CARGO_BIN_EXE_clutch"));
    command.args(["disc", "game.exe", "--add", "film.str"]).current_dir(&desk);
    let mut clutch = command.spawn().unwrap();
    while drafts() < 2 {
        assert_eq!(clutch.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(1));
    }
    clutch.kill().unwrap();
    clutch.wait().unwrap();
    assert!(disc(&desk, "game.exe").status.success());
    assert_eq!(drafts(), 0);
}
