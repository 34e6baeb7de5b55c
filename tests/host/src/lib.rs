//! Builds console programs of this workspace and starts them in the emulator. Every function panics on failure.
//!
//! ```no_run
//! let mut session = emulated_tests::run("gpu-programs", "transfers");
//! assert_eq!(session.snapshot().unwrap().vram(640, 0), 0x7FFF);
//! ```

use std::path::{Path, PathBuf};

pub use clutch_emulator::{
    Button, Card, Device, Error, Machine, Motors, Pad, Picture, Port, Session, Snapshot, Socket,
    Video, DONE, READY,
};
pub use clutch_toolchain::{Build, Program};

/// The workspace's folder.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("this package is two folders down")
}

/// A quiet build of the showcase, to be narrowed with `package`, `bin`, `example` or `env`.
pub fn workspace() -> Build {
    Build::new(root()).argument("--quiet")
}

/// Builds the one program that `build` selects.
#[track_caller]
pub fn built(build: Build) -> Program {
    build.program().unwrap_or_else(|error| panic!("{error}"))
}

/// Builds a binary of a package.
#[track_caller]
pub fn program(package: &str, bin: &str) -> Program {
    built(workspace().package(package).bin(bin))
}

/// A console with a binary of a package in it, ready for more settings and `start`.
#[track_caller]
pub fn machine(package: &str, bin: &str) -> Machine {
    Machine::of(&program(package, bin))
}

/// A console with one of `examples/` in it.
#[track_caller]
pub fn example(name: &str) -> Machine {
    Machine::new(built(workspace().example(name)).exe())
}

/// Runs a binary of a package until it prints `clutch: done`.
#[track_caller]
pub fn run(package: &str, bin: &str) -> Session {
    let mut session = machine(package, bin).start().unwrap();
    session.finish().unwrap();
    session
}

/// What a program prints once it has read a pad, before it waits for a vertical blank.
pub const INTERRUPTS_ON: &str = "interrupts are on";

/// Goes on from `state`, and interrupts the program 34,000 times a second.
#[track_caller]
pub fn start_storm(session: &mut Session, mut state: Snapshot) {
    let status = state.variable("CPU/CP0.Regs", 12).unwrap();
    assert!(status & 0x400 != 0, "the program has not let interrupts in");
    state.interrupt_every(997).unwrap();
    session.restore(&state).unwrap();
}

/// Runs from [`INTERRUPTS_ON`] to the end twice, the second time in a storm of interrupts. Checks that
/// VRAM and the text output are the same bit for bit, and returns that text.
#[track_caller]
pub fn finish_twice(session: &mut Session) -> String {
    session.run_until(INTERRUPTS_ON).unwrap();
    let start = session.snapshot().unwrap();
    let finish = |session: &mut Session| {
        let before = session.text().len();
        session.finish().unwrap();
        (
            session.text()[before..].to_owned(),
            session.snapshot().unwrap().vram_rect(0, 0, 1024, 512),
        )
    };
    let calm = finish(session);
    start_storm(session, start);
    let stormy = finish(session);
    // Mednafen prints a letter as the call passes by, and so twice if an interrupt returns to that spot.
    let runs = |text: &str| {
        text.as_bytes().chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect::<Vec<_>>()
    };
    let (expected, actual) = (runs(&calm.0), runs(&stormy.0));
    let is_same = expected.len() == actual.len()
        && expected.iter().zip(&actual).all(|(a, b)| a.0 == b.0 && (a.1..=a.1 + 1).contains(&b.1));
    assert!(is_same, "interrupts changed {:?} to {:?}", calm.0, stormy.0);
    assert!(calm.1 == stormy.1, "interrupts changed what is in VRAM");
    calm.0
}

/// Where a test leaves the picture `name` for people to look at: `target/pictures/NAME.png`.
pub fn picture_path(name: &str) -> PathBuf {
    root().join(format!("target/pictures/{name}.png"))
}

/// Checks a picture at 15 bits a pixel. A mismatch is drawn in `target/pictures/NAME.diff.png`.
#[track_caller]
pub fn assert_picture(name: &str, actual: &Picture, expected: &Picture) {
    actual.compare(expected, picture_path(&format!("{name}.diff"))).unwrap();
}
