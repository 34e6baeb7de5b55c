//! Converts the example's map, and two by other people if `CLUTCH_IMPORTS` names their folder.

use std::path::PathBuf;
use std::{env, fs};

fn main() -> std::io::Result<()> {
    clutch_assets::build("../../../assets/meadow/meadow.toml");

    println!("cargo::rerun-if-env-changed=CLUTCH_IMPORTS");
    println!("cargo::rustc-check-cfg=cfg(imports)");
    let Some(folder) = env::var_os("CLUTCH_IMPORTS") else { return Ok(()) };
    let entry = |(name, file): (&str, &str)| {
        format!("[[map]]\nname = {name:?}\nfile = {:?}\n", PathBuf::from(&folder).join(file))
    };
    let maps = [
        ("outside", "map/tiled/orthogonal-outside.tmx"),
        ("platformer", "map/ldtk/platformer.ldtk"),
    ];
    let manifest = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("imports.toml");
    let text = format!("version = 1\n{}", maps.map(entry).concat());
    // Writing it again would have Cargo run this at every build.
    if fs::read_to_string(&manifest).ok().as_ref() != Some(&text) {
        fs::write(&manifest, text)?;
    }
    clutch_assets::build(manifest);
    println!("cargo::rustc-cfg=imports");
    Ok(())
}
