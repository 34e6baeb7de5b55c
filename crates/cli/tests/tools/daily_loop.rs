//! A new game, as its author edits it. The steps share one game, since its first build takes a while.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::{fails_with, succeeds, Home};

/// Notes its process and keeps its program, as an emulator with a window would.
const EMULATOR: &str =
    r#"for last; do :; done; cp "$last" "$0.exe"; echo $$ >>"$0.runs"; exec sleep 600"#;

struct Game(Home);

struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

impl Game {
    /// With this user's compiler and crates, and this workspace's builds of them.
    fn clutch(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clutch"));
        command.args(line.split(' ')).current_dir(self.0.path("game"));
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
        command
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.0.path(name)).unwrap_or_default()).into_owned()
    }

    /// Saves by renaming, as most editors do.
    fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} lacks {old}");
        fs::rename(self.0.write("draft", text.replace(old, new)), self.0.path(name)).unwrap();
    }

    #[track_caller]
    fn wait_until(&self, condition: impl Fn() -> bool) {
        let start = Instant::now();
        while !condition() {
            assert!(start.elapsed() < Duration::from_secs(900), "{}", self.read("log"));
            sleep(Duration::from_millis(50));
        }
    }

    /// Whether each emulator that was started is still running.
    fn runs(&self) -> Vec<bool> {
        let is_alive =
            |pid| Command::new("kill").args(["-0", pid]).output().unwrap().status.success();
        self.read("emulator.runs").lines().map(is_alive).collect()
    }
}

#[test]
fn a_new_game_is_watched_checked_and_measured() {
    let game = Game(Home::new());
    succeeds(&mut game.0.clutch("new game --name daily-loop"));
    watching_restarts_for_code_and_art_and_outlasts_broken_builds(&game);
    overflow_is_a_crash_only_when_asked_for(&game);
    a_build_says_what_is_largest(&game);
    what_the_console_lacks_is_explained(&game);
    tests_that_cannot_run_are_named(&game);
}

fn watching_restarts_for_code_and_art_and_outlasts_broken_builds(game: &Game) {
    let (main, manifest) = ("game/src/main.rs", "game/assets/assets.toml");
    let errors = || game.read("log").matches("for the console failed").count();
    game.edit(main, "Cross: next look\"", "Cross: first\" +");
    let mut command = game.clutch("run --watch --emulator duckstation");
    command
        .env("DISPLAY", "stand-in")
        .env("CLUTCH_DUCKSTATION", game.0.stand_in("emulator", EMULATOR));
    let _watcher =
        Watcher(command.stderr(File::create(game.0.path("log")).unwrap()).spawn().unwrap());
    game.wait_until(|| errors() == 1);
    game.edit(main, "first\" +", "first\"");
    game.wait_until(|| game.runs() == [true]);
    assert!(game.read("emulator.exe").contains("Cross: first"));

    // Neither the build's own files nor one that it does not read are a change.
    game.0.write("game/README.md", "Mine");
    sleep(Duration::from_secs(1));
    assert_eq!(game.read("log").matches("has changed").count(), 1, "{}", game.read("log"));

    game.edit(manifest, "hero.png", "new/hero.png");
    game.wait_until(|| errors() == 2);
    assert_eq!(game.runs(), [true]);
    let before = game.read("emulator.exe");
    let planet = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/planet-rocky.png");
    game.0.write("game/assets/new/hero.png", fs::read(planet).unwrap());
    game.wait_until(|| game.runs() == [false, true]);
    assert!(game.read("emulator.exe") != before);

    // This is the older file.
    fs::rename(game.0.path("game/assets/hero.png"), game.0.path("game/assets/new/hero.png"))
        .unwrap();
    game.wait_until(|| game.runs() == [false, false, true]);
    game.edit(main, "Cross: first", "Cross: second");
    game.wait_until(|| game.runs() == [false, false, false, true]);
    assert!(game.read("emulator.exe").contains("Cross: second"));
    assert!(game.read("log").contains("src/main.rs has changed"));
}

fn overflow_is_a_crash_only_when_asked_for(game: &Game) {
    let sum = "clutch::println!(\"sum {}\", core::hint::black_box(200u8) + 100); let mut is_first";
    game.edit("game/src/main.rs", "let mut is_first", sum);
    let line = 1 + game.read("game/src/main.rs").lines().position(|it| it.contains(sum)).unwrap();
    assert!(succeeds(&mut game.clutch("run --until sum")).contains("sum 44"));
    let crash = format!("main.rs:{line}: attempt to add with overflow");
    fails_with(&mut game.clutch("run --until sum --overflow-checks"), &crash);
}

fn a_build_says_what_is_largest(game: &Game) {
    let usage = |output: &str, title: &str| -> Vec<String> {
        let mut lines = output.lines().skip_while(|line| !line.starts_with(title));
        let total = lines.next().into_iter();
        total.chain(lines.take_while(|it| it.starts_with(' '))).map(|it| it.trim().into()).collect()
    };
    let kib = |line: &str| line.split(' ').find_map(|word| word.parse::<u32>().ok()).unwrap();
    let before = kib(&usage(&succeeds(&mut game.clutch("build")), "RAM")[0]);

    let world = "static WORLD: clutch::Static<[u8; 512_000]> = clutch::Static::new([0; 512_000]);
        core::hint::black_box(WORLD.take()); let mut is_first";
    game.edit("game/src/main.rs", "let mut is_first", world);
    game.0.write("game/disc/films/intro.str", vec![0; 20 << 20]);
    let output = succeeds(&mut game.clutch("build"));
    let ram = usage(&output, "RAM");
    assert!(
        (500..=502).contains(&(kib(&ram[0]) - before)) && ram[0].contains("of 1984 KiB"),
        "{output}"
    );
    assert_eq!(ram[1], "500 KiB  daily_loop::main::WORLD");
    // Two screens of 320 by 240, the font, and 32 by 32 texels at 4 bits with six rows of 16 colours.
    let vram = usage(&output, "VRAM");
    assert_eq!(vram[0], "VRAM, with all of assets.toml: 302 KiB of 1024 KiB (29%)");
    assert_eq!(vram[2], format!("{} B  HERO", 32 * 32 / 2 + 6 * 16 * 2));
    assert_eq!(
        usage(&output, "Disc")[..2],
        ["Disc: 20 MiB of 702 MiB (3%)", "20 MiB  FILMS/INTRO.STR"]
    );
}

fn what_the_console_lacks_is_explained(game: &Game) {
    let sound = game.read("game/src/main.rs");
    for (code, advice) in [
        ("core::sync::atomic::AtomicU32::new(0);", "no atomics"),
        ("core::sync::atomic::fence(core::sync::atomic::Ordering::SeqCst);", "no atomics"),
        ("core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::SeqCst);", "no atomics"),
        ("Vec::<u8>::new();", "clutch::heap!"),
        ("extern crate alloc; core::hint::black_box(alloc::vec![1]);", "clutch::heap!"),
        ("extern crate std;", "no `std`"),
    ] {
        game.edit("game/src/main.rs", "let mut is_first", &format!("{code} let mut is_first"));
        fails_with(&mut game.clutch("build"), advice);
        game.0.write("game/src/main.rs", &sound);
    }
}

fn tests_that_cannot_run_are_named(game: &Game) {
    game.edit(
        "game/src/main.rs",
        "#![cfg_attr(not(test), no_std, no_main)]",
        "#![no_std]\n#![no_main]",
    );
    fails_with(&mut game.clutch("test"), "main.rs cannot run");
}
