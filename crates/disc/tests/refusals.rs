//! What is refused, with which words, and what is left behind.

use std::fs::{self, File};

use clutch_disc::{Disc, Error};
use test_support::disc::{executable, noise, Workshop};

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, Error>, words: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} are not in: {message}");
}

/// Checks that `attempt` fails with `words`, and leaves an earlier image and nothing else.
#[track_caller]
fn assert_refused(words: &[&str], attempt: impl FnOnce(&Workshop) -> Result<Disc, Error>) {
    let workshop = Workshop::new();
    let cue = workshop.path("out/game.cue");
    let contents = || {
        let paths = fs::read_dir(workshop.path("out")).unwrap().map(|item| item.unwrap().path());
        paths.map(|path| fs::read(path).unwrap()).collect::<std::collections::BTreeSet<_>>()
    };
    workshop.put("out/game.cue", b"an earlier sheet");
    workshop.put("out/game.bin", b"an earlier track");
    let earlier = contents();
    assert_says(attempt(&workshop).and_then(|disc| disc.write(&cue, |_| {})), words);
    assert!(contents() == earlier);
}

#[test]
fn names_that_iso_9660_cannot_hold() {
    for (name, culprit, cause) in [
        ("the_overworld_at_night_take2.tim", "the_overworld_at_night_take2.tim", "31 characters"),
        ("my map.tim", "my map.tim", "a space"),
        ("lv-1.tim", "lv-1.tim", "'-'"),
        ("héros.tim", "héros.tim", "'é'"),
        ("a.tar.gz", "a.tar.gz", "more than one dot"),
        ("v1.0/a.tim", "v1.0", "for a folder"),
        ("a/b/c/d/e/f/g/h/i.tim", "h", "7 deep"),
        ("system.cnf", "system.cnf", "both be SYSTEM.CNF"),
    ] {
        assert_refused(&[&format!("{culprit}: "), cause], |workshop| {
            workshop.put(&format!("files/{name}"), b"data");
            workshop.disc()
        });
    }
}

#[test]
fn two_files_with_one_name() {
    assert_refused(&["hero.tim", "Hero.TIM", "both be HERO.TIM"], |workshop| {
        workshop.put("files/hero.tim", b"one");
        workshop.disc()?.add(workshop.put("Hero.TIM", b"two")).cloned()
    });
}

#[test]
fn more_than_a_disc_holds() {
    // Besides the file there are 27 sectors before it and 150 after.
    for (bytes, excess) in [((359_625 - 177) * 2048 + 1, "remove 2 KiB"), (1 << 32, "remove")] {
        assert_refused(&["80-minute", excess], |workshop| {
            let file = File::options().write(true).open(workshop.put("files/big", b"")).unwrap();
            file.set_len(bytes).unwrap();
            workshop.disc()
        });
    }
}

#[test]
fn a_top_folder_that_hides_the_boot_files_from_the_bios() {
    assert_refused(&["33 entries", "into a folder"], |workshop| {
        for number in 0..31 {
            workshop.put(&format!("files/level_{number:02}.tim"), b"data");
        }
        workshop.disc()
    });
}

#[test]
fn a_file_that_changes_once_listed() {
    for length in [10, 500_000] {
        assert_refused(&["song.vag", "size changed"], |workshop| {
            workshop.put("files/song.vag", &noise(400_000, 1));
            let disc = workshop.disc();
            workshop.put("files/song.vag", &noise(length, 1));
            disc
        });
    }
}

#[test]
fn executables_that_cannot_boot() {
    for (bytes, cause) in [
        (Vec::new(), "is empty"),
        (b"MZ".to_vec(), "not a PS-EXE"),
        (b"PS-X EXE".to_vec(), "inside its header"),
        (executable(0x8001_0000, 6144), "but 4096 follow"),
        (executable(0x8001_0000, 4000), "whole sectors"),
        (executable(0x8000_0000, 4096), "has room only"),
        (executable(0x801F_F800, 4096), "has room only"),
        (executable(u32::MAX, u32::MAX), "has room only"),
    ] {
        assert_refused(&["bad.exe", cause], |workshop| Disc::new(workshop.put("bad.exe", &bytes)));
    }
}

#[test]
fn a_licence_that_is_none_a_bad_label_and_a_missing_file() {
    assert_refused(&["x.dat", "not a licence"], |workshop| {
        workshop.disc()?.licence(workshop.put("x.dat", &noise(28_032, 2))).cloned()
    });
    assert_refused(&["my game", "letters"], |workshop| workshop.disc()?.label("my game").cloned());
    assert_refused(&["cannot read", "lost"], |shop| shop.disc()?.add(shop.path("lost")).cloned());
}

#[test]
fn an_output_that_is_an_input_or_has_no_fit_name() {
    assert_refused(&["game.bin", "is an input"], |workshop| {
        workshop.disc()?.add(workshop.path("out/../out")).cloned()
    });
    let workshop = Workshop::new();
    for (name, cause) in
        [("a.iso", "BIN/CUE"), ("a\" WAVE\n.cue", "quote"), ("files", "folder"), ("new/", "folder")]
    {
        assert_says(workshop.disc().unwrap().write(workshop.path(name), |_| {}), &[cause]);
    }
}
