//! Which compiler is used, and how a missing one is installed.

use std::fs;
use std::process::Stdio;

use crate::{fails_with, succeeds, text, Home};

/// A shell function that lays out a toolchain in a folder, and counts the times that it has.
const LAY_OUT: &str = r#"lay_out() {
    mkdir -p "$1/bin" "$1/lib/rustlib/src/rust/library/core"; touch "$1/bin/cargo"; echo >>"$HOME/installs"
}"#;
const RUSTUP: &str = r#"case "$*" in
    "run nightly-2024-12-21 rustc --print sysroot") [ -d "$HOME/nightly" ] && echo "$HOME/nightly" ;;
    "toolchain install nightly-2024-12-21 "*rust-src*) lay_out "$HOME/nightly" ;;
    *) exit 1 ;;
esac"#;
const MICROMAMBA: &str = r#"while [ "$1" != --prefix ]; do shift; done; lay_out "$2"; sleep 0.3"#;
const CACHED: &str = ".cache/clutch/rust-1.85.1";

fn toolchain(home: &Home) -> String {
    succeeds(&mut home.clutch("doctor --toolchain"))
}

#[test]
fn rustup_installs_the_nightly_where_there_is_no_micromamba() {
    let home = Home::new();
    fails_with(&mut home.clutch("doctor --toolchain"), "https://rustup.rs");
    fails_with(&mut home.clutch("doctor"), "without: compiler, linker");
    home.stand_in("bin/rustup", &format!("{LAY_OUT}\n{RUSTUP}"));
    assert!(toolchain(&home).ends_with("/nightly\n"));

    home.stand_in("bin/micromamba", "exit 1");
    assert!(toolchain(&home).ends_with("/nightly\n"));
    fails_with(
        home.clutch("doctor --toolchain").env("CLUTCH_TOOLCHAIN", "bin"),
        "CLUTCH_TOOLCHAIN names",
    );
}

#[test]
fn micromamba_installs_once_for_parallel_callers_and_never_by_halves() {
    let home = Home::new();
    home.stand_in("bin/rustup", &format!("{LAY_OUT}\n{RUSTUP}"));
    home.stand_in("bin/micromamba", &format!("{LAY_OUT}\n{MICROMAMBA}; exit 1"));
    fails_with(&mut home.clutch("doctor --toolchain"), "installing Rust with micromamba failed");
    assert!(!home.path(CACHED).exists());

    home.write("installs", "");
    home.stand_in("bin/micromamba", &format!("{LAY_OUT}\n{MICROMAMBA}"));
    let callers =
        [(); 3].map(|()| home.clutch("doctor --toolchain").stdout(Stdio::piped()).spawn().unwrap());
    for caller in callers {
        assert_eq!(
            text(&caller.wait_with_output().unwrap()).trim_end(),
            home.path(CACHED).to_str().unwrap()
        );
    }
    assert_eq!(fs::read(home.path("installs")).unwrap(), b"\n");
}
