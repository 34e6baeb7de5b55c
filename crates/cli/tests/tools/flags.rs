//! The runtime's build script refuses the flags that would make wrong code.

use std::process::Command;

use clutch_toolchain::{Toolchain, RUSTFLAGS};

use crate::{fails_with, succeeds, Home};

#[test]
fn a_console_build_needs_each_safety_flag_and_no_lto() {
    let home = Home::new();
    let rustc = Toolchain::find_or_install().unwrap().root().join("bin/rustc");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../runtime/build.rs");
    succeeds(Command::new(rustc).args([source, "--edition=2021", "-o"]).arg(home.path("script")));
    let script = |flags: &[&str]| {
        let mut script = Command::new(home.path("script"));
        script.env("CARGO_CFG_TARGET_OS", "psx").env("OUT_DIR", home.path(""));
        script.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        script
    };
    let without = |part| RUSTFLAGS.into_iter().filter(|it| !it.contains(part)).collect::<Vec<_>>();

    succeeds(&mut script(&RUSTFLAGS));
    fails_with(&mut script(&without("--wrap")), "panic handler is not replaced");
    fails_with(&mut script(&without("delay-filler")), "delay-slot filler is on");
    succeeds(&mut script(
        &[without("delay-filler"), vec!["-Clink-arg=--defsym=__clutch_will_mend=1"]].concat(),
    ));
    fails_with(&mut script(&[&RUSTFLAGS[..], &["-Clto=fat"]].concat()), "LTO is on");
}
