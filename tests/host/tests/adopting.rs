//! A game on the `psx` crate, built by `cargo psx` with that crate's own linker script.

use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use clutch_core::color::Color;
use clutch_core::order::Order;
use clutch_core::palette::{apply, Effect, Tween};
use clutch_core::time::Time;
use clutch_toolchain::{Toolchain, TARGET};
use emulated_tests::{picture_path, root, Error, Machine, Picture};

/// As the manual gives them.
const RUSTFLAGS: &str = "-Ccodegen-units=1 -Cllvm-args=-disable-mips-delay-filler \
                         -Clink-arg=--wrap=rust_begin_unwind";

static GAME: LazyLock<Vec<u8>> = LazyLock::new(build_with_cargo_psx);

fn build_with_cargo_psx() -> Vec<u8> {
    let folder = root().join("target/tools");
    let mut install = Command::new(env!("CARGO"));
    install.args(["install", "--quiet", "--debug", "cargo-psx@0.1.4", "--root"]).arg(&folder);
    assert!(install.status().unwrap().success());

    let toolchain = Toolchain::find_or_install().unwrap();
    let mut build = Command::new(folder.join("bin/cargo-psx"));
    build.args(["psx", "build", "--cargo-args=bin=psx-palettes", "--cargo-args=quiet"]);
    build.arg("--toolchain").arg(toolchain.root());
    build.env("RUSTUP_TOOLCHAIN", toolchain.root()).env("RUSTC_BOOTSTRAP", "1");
    build.env("RUSTFLAGS", RUSTFLAGS).env_remove("CARGO");
    // A guest needs no mending, so its project need not name Clutch as the linker, as this one does.
    build.env("CARGO_TARGET_MIPSEL_SONY_PSX_LINKER", "rust-lld");
    // The other console builds' folder and profile, so that the asset pipeline compiles only once.
    let target = root().join("target/console");
    build.env("CARGO_TARGET_DIR", &target).env("CARGO_PROFILE_RELEASE_STRIP", "none");
    build.env("CARGO_PROFILE_RELEASE_DEBUG", "line-tables-only");
    assert!(build.current_dir(root().join("examples/psx-game")).status().unwrap().success());
    fs::read(target.join(TARGET).join("release/psx-palettes.exe")).unwrap()
}

#[test]
fn a_psx_game_shows_pipeline_art_under_the_engine() {
    assert!(fs::read_to_string(root().join("docs/building.md")).unwrap().contains(RUSTFLAGS));
    let file = Picture::load(root().join("assets/planet-rocky.png")).unwrap();
    let art: Vec<_> = (0..48 * 48).map(|texel| Color(file.word(texel % 48, texel / 48))).collect();
    // Nothing clears RAM for such a game.
    let mut session = Machine::new(GAME.clone()).junk().start().unwrap();
    session.run_frames(30).unwrap();

    let effects = [
        Effect::hue(360).animate(Tween::looped(Time::seconds(4))),
        Effect::flash(Color::BLACK, Time::seconds(1)),
    ];
    let mut shown_at = Vec::new();
    for _ in 0..2 {
        let picture = session.snapshot().unwrap().picture();
        picture.save(picture_path("adopting")).unwrap();
        let is_frame = |&frame: &u32| {
            let elapsed = Time::from_ticks(100 * frame);
            Order::ALL.into_iter().all(|order| {
                let mut colors = art.clone();
                apply(&[effects[0], Effect::permute(order), effects[1]], elapsed, &mut colors);
                let left = 6 + 52 * order as usize;
                let shown = |texel: usize| picture.word(left + texel % 48, 96 + texel / 48);
                colors.iter().enumerate().all(|(texel, color)| shown(texel) == color.0 & 0x7FFF)
            })
        };
        shown_at.push((1..=40).find(is_frame).expect("the planets match no frame of the effects"));
        let has_text = (8..200).any(|x| picture.word(x, 11) != 0);
        assert!(has_text, "the game's own text is gone");
        session.run_frames(8).unwrap();
    }
    assert_eq!(shown_at[1] - shown_at[0], 8);
}

#[test]
fn a_psx_game_gets_the_crash_screen_though_nothing_clears_its_statics() {
    // `lui` of GP0(C0h), the command that reads VRAM, becomes a no-op, so no image ever comes.
    let mut exe = GAME.clone();
    let is_download = |word: &&mut [u8]| matches!(**word, [0x00, 0xC0, 0..=31, 0x3C]);
    exe.chunks_exact_mut(4).filter(is_download).for_each(|word| word[1] = 0);
    let mut session = Machine::new(exe).junk().start().unwrap();
    let Err(Error::Crashed { report, .. }) = session.finish() else { panic!("it did not crash") };
    assert!(report.contains("does not answer: register 0x1f801814"), "{report}");
}
