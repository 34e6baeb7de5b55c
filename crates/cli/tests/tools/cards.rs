//! Memory cards in `clutch run`, `inspect` and `convert`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use clutch_emulator::Card;
use clutch_toolchain::{Build, Program};
use test_support::card::{holding, reseal};

use crate::{fails_with, succeeds, Home};

/// It counts its starts on the card, and prints the count as soon as that is stored.
static COUNTER: LazyLock<Program> = LazyLock::new(|| {
    let build = Build::new(env!("CARGO_MANIFEST_DIR")).argument("--quiet");
    build
        .package("save-programs")
        .bin("counter")
        .program()
        .unwrap_or_else(|error| panic!("{error}"))
});

fn starts(home: &Home, card: &str) -> Option<u8> {
    Some(Card::open(home.path(card)).ok()?.load("BASLUS-00000CLUTCH").ok()?.1[0])
}

#[test]
fn with_no_display_a_run_has_a_blank_card_unless_it_is_given_one() {
    let home = Home::new();
    home.write("game.exe", COUNTER.exe());
    let runs = [("", 1), ("", 1), ("--card a/my.mcr", 1), ("--card a/my.mcr", 2)];
    for (option, count) in runs {
        let output = succeeds(&mut home.clutch(&format!("run game.exe --until start {option}")));
        assert!(output.starts_with(&format!("start {count}\n")), "{output}");
    }
    assert!(!home.path("game.mcr").exists());
    let facts = succeeds(&mut home.clutch("inspect a/my.mcr"));
    assert!(
        facts.contains("BASLUS-00000CLUTCH") && facts.contains("Clutch’s ”test” セーブ"),
        "{facts}"
    );

    fails_with(
        &mut home.clutch("run game.exe --card a/my.mcr --text a/my.mcr"),
        "this is an input",
    );
    fails_with(
        &mut home.clutch("run game.exe --card game.exe"),
        "game.exe: this is not a memory card",
    );
    let card = fs::read(home.path("a/my.mcr")).unwrap();
    home.write("my.gme", [&b"123-456-STD"[..], &[0; 3893], &card].concat());
    fails_with(&mut home.clutch("run game.exe --card my.gme"), "clutch convert");
    succeeds(&mut home.clutch("convert my.gme -o raw.mcr"));
    assert_eq!(starts(&home, "raw.mcr"), Some(2));
}

/// Mednafen itself would write the card only two seconds later.
#[test]
fn in_a_window_each_game_keeps_its_card_even_if_it_is_killed_as_it_saves() {
    let home = Home::new();
    // Mednafen has no window on SDL's dummy driver, but goes the same way.
    home.write(".config/clutch/mednafen/mednafen.cfg", "video.driver softfb\nsound 0\n");
    for (name, count) in [("100%x", 1), ("100%x", 2), ("other", 1)] {
        home.write(&format!("{name}.exe"), COUNTER.exe());
        let mut command = home.clutch(&format!("run {name}.exe"));
        command
            .env("DISPLAY", "stand-in")
            .env("SDL_VIDEODRIVER", "dummy")
            .env("PATH", "/usr/bin:/bin");
        let mut clutch = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(clutch.stdout.take().unwrap()).lines().map(Result::unwrap);
        let line = lines.find(|line| line.starts_with("start"));
        clutch.kill().unwrap();
        clutch.wait().unwrap();
        assert_eq!(line, Some(format!("start {count}")));
        let killed = Instant::now();
        while starts(&home, &format!("{name}.mcr")) != Some(count) {
            assert!(killed.elapsed() < Duration::from_secs(30), "the save was lost");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

#[test]
fn inspect_lists_a_card_and_names_what_is_damaged() {
    let (home, mut card) = (Home::new(), holding(&[&[1, 4, 2], &[3]]));
    home.write("named-otherwise.bin", &card);
    home.write("one.mcs", [&card[3 * 128..4 * 128], &card[3 * 8192..4 * 8192]].concat());
    for (file, counts) in [("named-otherwise.bin", (2, 4)), ("one.mcs", (1, 1))] {
        let output = succeeds(&mut home.clutch(&format!("inspect {file} --json")));
        let facts: serde_json::Value = serde_json::from_str(&output).unwrap();
        assert!(
            facts["kind"] == "card" && facts["files"] == counts.0 && facts["blocks"] == counts.1
        );
    }

    home.write("mine.mcr", &card);
    fails_with(&mut home.clutch("convert one.mcs -o mine.mcr"), "holds saves");
    assert!(std::fs::read(home.path("mine.mcr")).unwrap() == card[..]);
    for _ in 0..2 {
        succeeds(&mut home.clutch("convert one.mcs -o new.mcr"));
    }

    home.write("short.mcd", &card[..100_000]);
    home.write("zeros.mcr", vec![0; 1 << 17]);
    home.write("empty.gme", "");
    card[2 * 128 + 8..][..2].copy_from_slice(&[3, 0]);
    reseal(&mut card, 2);
    home.write("cyclic.mcr", &card);
    for (file, cause) in [
        ("short.mcd", "this memory card image has 100000 bytes"),
        ("zeros.mcr", "offset 0: the memory card is not formatted"),
        ("empty.gme", "this is not a memory card"),
        ("cyclic.mcr", "this memory card is damaged: the chain of blocks of OTHER0 is cyclic"),
    ] {
        fails_with(&mut home.clutch(&format!("inspect {file}")), &format!("{file}: {cause}"));
    }
}
