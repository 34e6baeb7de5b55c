//! Makes a stream of 20 seconds, and compiles that and the modules.

use std::path::{Path, PathBuf};
use std::{env, fs};

use test_support::sound::files::{sine, wav};

fn main() {
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let own = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("../../../assets/sound");
    let (tick, theme) = (own.join("tick.wav"), own.join("theme.xm"));
    let mut manifest = format!(
        "version = 1\n[[sound]]\nfile = {tick:?}\n[[music]]\nfile = {theme:?}\n[[music]]\nfile = 'long.wav'\n"
    );
    println!("cargo::rerun-if-env-changed=CLUTCH_IMPORTS");
    println!("cargo::rustc-check-cfg=cfg(imports)");
    if let Some(imports) = env::var_os("CLUTCH_IMPORTS") {
        manifest +=
            &format!("[[music]]\nfile = {:?}\n", Path::new(&imports).join("sound/cv-boss.mod"));
        println!("cargo::rustc-cfg=imports");
    }
    let long = wav(44_100, &[2, 3].map(|cycles| sine(896_000, cycles, 256)), None);
    for (name, bytes) in [("long.wav", long), ("sounds.toml", manifest.into())] {
        // A new date would have Cargo run this again.
        if fs::read(folder.join(name)).ok().as_ref() != Some(&bytes) {
            fs::write(folder.join(name), bytes).unwrap();
        }
    }
    clutch_assets::build(folder.join("sounds.toml"));
}
