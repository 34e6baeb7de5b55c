//! `clutch run` with no display, and `clutch where`.

use std::fs;

use clutch_emulator::Picture;

use crate::{fails_with, succeeds, Home, PROBE};

const BLUE: u16 = 0x7C00;
const RED: u16 = 0x001F;

#[test]
fn saves_the_picture_vram_animation_and_text() {
    let home = Home::with_probe();
    let line = "run probe.elf --pal --frames 20 --pad 12-20:circle --screenshot a/s.png --vram v.png --gif g.gif --text a/b/t";
    assert_eq!(succeeds(&mut home.clutch(line)), "probe: PAL\n");
    assert_eq!(fs::read_to_string(home.path("a/b/t")).unwrap(), "probe: PAL\n");
    assert_eq!(
        Picture::load(home.path("a/s.png")).unwrap(),
        Picture::from_words(320, &[RED; 320 * 240])
    );
    let vram = Picture::load(home.path("v.png")).unwrap();
    assert_eq!(
        (vram.width(), vram.height(), vram.word(5, 5), vram.word(700, 300)),
        (1024, 512, RED, 0)
    );

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let gif = options.read_info(fs::File::open(home.path("g.gif")).unwrap()).unwrap();
    let frames: Vec<_> = gif.into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 40);
    assert_eq!([&frames[4].buffer[..3], &frames[9].buffer[..3]], [[0, 0, 255], [255, 0, 0]]);
}

#[test]
fn with_no_display_it_saves_a_screenshot_and_says_so() {
    let home = Home::with_probe();
    assert!(succeeds(&mut home.clutch("run probe.exe"))
        .contains("no display, so a screenshot goes to probe.png"));
    assert_eq!(Picture::load(home.path("probe.png")).unwrap().word(160, 120), BLUE);
    assert!(!home.path(".mednafen").exists());
}

#[test]
fn a_crash_fails_with_its_source_line_and_still_saves_the_screen() {
    let source = include_str!("../../../../tests/programs/tooling/src/probe.rs");
    let place = format!(
        "probe.rs:{}",
        source.lines().position(|line| line.contains("The faulty line")).unwrap() + 1
    );
    let home = Home::with_probe();
    fails_with(
        &mut home.clutch("run probe.exe --pad 10:cross --screenshot s.png --text t"),
        &place,
    );
    assert_ne!(Picture::load(home.path("s.png")).unwrap().word(0, 0), BLUE);

    let report = fs::read_to_string(home.path("t")).unwrap();
    let pc = &report.split_once("at pc ").unwrap().1[..10];
    assert!(succeeds(&mut home.clutch(&format!("where {pc} --elf probe.elf"))).contains(&place));
    fails_with(&mut home.clutch("where 80180000 --elf probe.elf"), "is not in probe.elf");
}

#[test]
fn discs_and_programs_run_whatever_their_names() {
    let home = Home::with_probe();
    for name in ["a:b", "a\\b", "-é #1 %s=.zip", "in\\side/x"] {
        let (exe, cue) = (format!("./{name}.exe"), format!("./{name}.CUE"));
        home.write(&exe, PROBE.exe());
        succeeds(home.clutch("disc probe.exe -o").arg(&cue));
        let output = succeeds(home.clutch("run --frames 9").args([&exe, "--disc", &cue]));
        assert_eq!(output, "probe: NTSC\n");
    }
}

#[test]
fn a_profile_gives_a_loop_its_share() {
    let output =
        succeeds(&mut Home::with_probe().clutch("run probe.exe --skip 5 --frames 10 --profile"));
    // 50,000 turns of four instructions are 35% of a frame.
    let share = output.lines().find_map(|line| line.strip_suffix("%  probe::busy")).unwrap();
    assert!((32.0..39.0).contains(&share.trim().parse::<f64>().unwrap()), "{output}");
}

#[test]
fn bad_input_is_named() {
    let home = Home::with_probe();
    home.write("cut.exe", &PROBE.exe()[..4096]);
    home.write("notes.txt", "hello");
    home.write("game.cue", "");
    home.write("broken.cue", "FILE \"gone.bin\" BINARY\nTRACK 01 MODE2/2352\nINDEX 01 00:00:00\n");
    for (line, cause) in [
        ("run gone.exe", "gone.exe: No such file"),
        ("run notes.txt", "notes.txt is not a PS-EXE"),
        ("run cut.exe", "cut.exe: its header says"),
        ("run game.cue", "--bios FILE"),
        ("run probe.exe --bios notes.txt", "notes.txt has 5 bytes"),
        ("run probe.exe --disc gone.cue", "gone.cue: No such file"),
        ("run probe.exe --disc broken.cue", "gone.bin"),
        ("run probe.exe --pad 3:jump", "`jump` is not one of select"),
        ("run probe.exe --gif probe.exe", "end the name in .gif"),
        ("run probe.exe --screenshot s.jpg", "end the name in .png"),
        ("run probe.exe --pad 3:", "without spaces"),
        ("run probe.exe --until never --limit 5", "did not print `never` within 5 frames"),
        ("run probe.exe --emulator duckstation", "needs a display"),
    ] {
        fails_with(&mut home.clutch(line), cause);
    }
}
