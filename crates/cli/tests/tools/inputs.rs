//! The files that a build or a run reads are noticed when they change, and are never replaced.

use std::fs::{self, File};
use std::process::Command;
use std::time::{Duration, SystemTime};

use clutch_assets::{Converted, Image, Options};
use clutch_toolchain::Build;

use crate::{fails_with, succeeds, text, Home};

/// Writes a picture of one colour, which always has the same length and the same old date.
fn put_art(home: &Home, name: &str, color: [u8; 4]) {
    let image = Image::from_indices(4, 4, vec![0; 16], vec![color]);
    let png = Converted::new(image, &Options::default()).unwrap().to_png().unwrap();
    let file = File::options().write(true).open(home.write(name, png)).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(86_400)).unwrap();
}

#[test]
fn a_build_follows_art_whatever_its_date_and_no_capture_replaces_that_art() {
    let home = Home::new();
    let manifest = home.write("art.toml", "version = 1\n[[art]]\nfile = 'my art/hero.png'\n");
    let run = |more: &[&std::ffi::OsStr]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clutch"));
        command.args(["run", "-p", "rebuild-programs", "--until", "hero is"]).args(more);
        command.env("MANIFEST", &manifest);
        command
    };
    put_art(&home, "my art/hero.png", [255, 0, 0, 255]);
    assert!(succeeds(&mut run(&[])).contains("hero is 001f"));
    put_art(&home, "my art/hero.png", [0, 255, 0, 255]);
    assert!(succeeds(&mut run(&[])).contains("hero is 03e0"));

    let hero = home.path("my art/hero.png");
    let before = fs::read(&hero).unwrap();
    let refused = run(&["--screenshot".as_ref(), hero.as_ref()]).output().unwrap();
    let message = text(&refused);
    assert!(!refused.status.success() && message.contains("this is an input"), "{message}");
    assert!(!message.contains("Compiling rebuild-programs"), "nothing had changed: {message}");
    fails_with(&mut run(&["--text".as_ref(), manifest.as_ref()]), "this is an input");
    assert_eq!(fs::read(&hero).unwrap(), before);

    // Cargo alone, as `cargo psx` runs it, checks no receipts.
    for (color, word) in [([0, 0, 255, 255], "7c00"), ([255, 255, 0, 255], "03ff")] {
        put_art(&home, "my art/hero.png", color);
        let build = Build::new(env!("CARGO_MANIFEST_DIR")).env("MANIFEST", &manifest);
        let mut cargo = build.cargo("build").unwrap();
        cargo.env_remove("CLUTCH_RECEIPTS");
        let messages = succeeds(cargo.args(["-p", "rebuild-programs", "--message-format=json"]));
        let executable = |line: &str| {
            Some(line.parse::<serde_json::Value>().ok()?["executable"].as_str()?.to_owned())
        };
        let elf = messages.lines().find_map(executable).unwrap();
        let printed = succeeds(home.clutch("run --until hero").arg(elf));
        assert!(printed.contains(word), "{printed}");
    }
}

#[test]
fn a_run_replaces_neither_its_program_nor_its_disc() {
    let home = Home::with_probe();
    succeeds(&mut home.clutch("disc probe.exe -o game.cue"));
    for name in ["probe.exe", "probe.elf", "game.cue", "game.bin"] {
        let before = fs::read(home.path(name)).unwrap();
        let line = format!("run probe.exe --disc game.cue --frames 1 --text new/../{name}");
        fails_with(&mut home.clutch(&line), "this is an input");
        assert!(fs::read(home.path(name)).unwrap() == before, "{name}");
    }
    let before = fs::read(home.path("game.bin")).unwrap();
    let line = "disc probe.exe --add game.bin -o other/../game.cue";
    fails_with(&mut home.clutch(line), "this is an input");
    assert!(fs::read(home.path("game.bin")).unwrap() == before);
}
