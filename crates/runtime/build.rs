//! Puts `clutch.ld` on the linker's search path, and refuses flags that make wrong code.

use std::path::PathBuf;
use std::{env, fs, io, process};

const REMEDY: &str = "Run `clutch build` or `make build`, or:

  RUSTFLAGS='-Ccodegen-units=1 -Cllvm-args=-disable-mips-delay-filler \
-Clink-arg=--wrap=rust_begin_unwind' cargo psx build --link linker.ld";

fn main() -> io::Result<()> {
    println!("cargo:rerun-if-changed=clutch.ld");
    if env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("psx") {
        return Ok(());
    }
    if let Some(cause) = fault_in(&env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default()) {
        eprintln!("error: {cause}\n\n{REMEDY}");
        process::exit(1);
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    println!("cargo:rustc-link-search={}", out.display());
    fs::write(out.join("clutch.ld"), include_str!("clutch.ld"))
}

fn fault_in(flags: &str) -> Option<&'static str> {
    let mut options = flags.split('\x1f').map(|flag| flag.trim_start_matches("-C"));
    // Clutch's own build mends what the filler gets wrong.
    if !flags.contains("disable-mips-delay-filler") && !flags.contains("__clutch_will_mend") {
        Some("LLVM's delay-slot filler is on, and a console runs some of its code wrongly.")
    } else if options.any(|option| matches!(option, "lto" | "lto=fat" | "lto=thin")) {
        Some("LTO is on, which brings back the psx crate's faulty panic handler.")
    } else if !flags.contains("--wrap=rust_begin_unwind") {
        Some("the psx crate's faulty panic handler is not replaced.")
    } else {
        None
    }
}
