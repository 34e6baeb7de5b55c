use clutch_core::font;
use emulated_tests::{
    built, picture_path, program, workspace, Button, Error, Port, Session, READY,
};

use crate::machine;

/// The program has by then seen its statics cleared, in RAM that started full of junk.
fn ready() -> Session {
    let mut session = machine("faults").start().unwrap();
    session.run_until(READY).unwrap();
    session
}

/// Presses `button`, and returns the report after checking that the screen shows the same.
fn crash(mut session: Session, button: Button) -> String {
    session.hold(Port::One, button);
    let Err(Error::Crashed { report, .. }) = session.finish() else { panic!("it did not crash") };
    let report = report.lines().last().unwrap().to_owned();
    let picture = session.snapshot().unwrap().picture();
    picture.save(picture_path(&format!("crash-{button:?}"))).unwrap();
    let letter = |left: usize, top: usize| {
        let row =
            |y| (0..6).map(|x| u8::from(picture.word(left + x, top + y) == 0x7FFF) << x).sum();
        let glyph: [u8; 8] = std::array::from_fn(row);
        char::from(32 + font::GLYPHS.iter().position(|&g| g == glyph).unwrap() as u8)
    };
    let shown: String = (0..19 * 48).map(|i| letter(16 + i % 48 * 6, 32 + i / 48 * 10)).collect();
    assert_eq!(shown.replace(' ', ""), report.trim().replace(' ', ""));
    report
}

#[test]
fn a_panic_shows_its_place_and_message() {
    let report = crash(ready(), Button::Cross);
    let source = include_str!("../../../programs/base/src/bin/faults.rs");
    let line = 1 + source.lines().position(|line| line.contains("is lost")).unwrap();
    assert!(report.contains(&format!("faults.rs:{line}: planet 9 is lost")), "{report}");
}

#[test]
fn an_error_from_main_shows_its_cause() {
    assert!(crash(ready(), Button::Circle).contains("error: VRAM is full"));
    let report = crash(ready(), Button::L1);
    assert!(report.contains("error: there is no disc") && report.contains("moon.tim"), "{report}");
}

#[test]
fn an_exception_shows_its_kind_and_address() {
    let planted = program("base-programs", "faults").address_of("faults::planted").unwrap();
    let (load_from_2, branch, undefined) = (0x8C08_0002u32, 0x1000_0004, 0xFC00_0000);
    for (code, expected) in [
        ([load_from_2, 0], format!("misaligned read at pc 0x{planted:x}")),
        ([branch, undefined], format!("bad instruction at pc 0x{:x}", planted + 4)),
    ] {
        let mut session = ready();
        session.run_frames(2).unwrap();
        let mut state = session.snapshot().unwrap();
        state.ram_mut(planted, 8).copy_from_slice(&code.map(u32::to_le_bytes).concat());
        session.restore(&state).unwrap();
        let report = crash(session, Button::Square);
        assert!(report.contains(&expected), "{report}");
    }
}

#[test]
fn a_stack_overflow_is_caught() {
    assert!(crash(ready(), Button::Triangle).contains("the stack has overflowed"));
}

#[test]
fn a_stuck_gpu_is_reported() {
    assert!(crash(ready(), Button::Start).contains("does not answer: register 0x1f801814"));
}

#[test]
fn the_console_is_taken_once() {
    assert!(crash(ready(), Button::Select).contains("already taken"));
}

#[test]
fn a_program_that_outgrows_ram_does_not_link() {
    let mut cargo = workspace().cargo("build").unwrap();
    let output = cargo.args(["--package=base-programs", "--bin=too_large", "--features=too-large"]);
    let error = String::from_utf8(output.output().unwrap().stderr).unwrap();
    assert!(error.contains("outgrows the console's 2 MiB"), "{error}");
}

#[test]
fn a_heap_serves_alloc_and_says_when_it_is_full() {
    let mut lists = vec![Vec::new(); 23];
    for turn in 0..20_000 {
        let list = &mut lists[turn * 7 % 23];
        list.push(turn);
        if list.len() > 60 + turn % 50 {
            list.drain(..55);
        }
    }
    let sum: usize = lists.iter().flatten().sum();

    let mut session = machine("heap").start().unwrap();
    let Err(Error::Crashed { report, .. }) = session.finish() else { panic!("it did not crash") };
    let lines = format!("sum {sum}, 7 at 0\ncounted true, leaked 0\nrefused true, took 30000\n");
    assert!(session.text().contains(&lines), "{}", session.text());
    let (_, rest) = report
        .split_once("heap is full: it has no room for 5000 bytes in one piece, and ")
        .expect(&report);
    let numbers: Vec<u32> = rest.split(' ').flat_map(str::parse).collect();
    assert!(matches!(numbers[..], [2000..=2768, 32_760..=32_768]), "{report}");
    // It takes no room in the executable.
    let program = program("base-programs", "heap");
    let heap = program.symbols().find(|(_, name)| name.ends_with("::HEAP")).unwrap().0;
    assert!(heap >= program.address_of("__bss_start").unwrap());
}

#[test]
fn the_smallest_game_links_no_formatting_and_nothing_of_the_disc() {
    let program = built(workspace().example("minimal"));
    let names: Vec<_> = program.symbols().map(|(_, name)| name).collect();
    assert!(names.iter().all(|name| !name.contains("core::fmt")), "{names:?}");
    assert!(!String::from_utf8_lossy(program.exe()).contains("lid is open"));
    assert!(program.exe().len() <= 18_432, "{program:?}");
}
