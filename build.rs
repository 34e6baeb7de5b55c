//! Packs the showcase's art, and the user's own if `ART` names a file or a folder.

use std::path::{Path, PathBuf};

use clutch_assets::model::Kind;
use clutch_viewer::Prepared;

/// The RAM, in bytes, that the shell leaves for the user's file and for packets.
const RAM: usize = 1400 * 1024;
/// What is left of that beside the scenes, less the crowd. A larger file is shown alone.
const BESIDE_THE_SCENES: usize = 640 * 1024;

fn main() {
    clutch_assets::build("assets/assets.toml");
    clutch_assets::build("assets/meadow/meadow.toml");

    println!("cargo::rerun-if-env-changed=ART");
    let own = std::env::var_os("ART").filter(|path| !path.is_empty()).map(PathBuf::from);
    let model = own.as_deref().filter(|path| Kind::of_file(path).is_some());
    let art = own.as_deref().filter(|_| model.is_none());
    let (stem, path) = match art {
        Some(art) => ("art", art),
        None => ("model", model.unwrap_or(Path::new("assets/aeroplane.glb"))),
    };
    let mut is_alone = false;
    clutch_assets::generate(stem, |folder| {
        let prepared = Prepared::open(path, RAM)?;
        is_alone = prepared.ram_bytes() > BESIDE_THE_SCENES;
        prepared.save(folder, stem)
    });

    // The crowd leaves no RAM for a file of the user's, nor for the tenth more code of a build whose
    // delay slots are empty, as cargo-psx's and the debugger's are.
    let flags = std::env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let has_crowd = own.is_none() && !flags.contains("disable-mips-delay-filler");
    for (name, is_set) in [
        ("own_art", art.is_some()),
        ("own_model", model.is_some()),
        ("crowd", has_crowd),
        ("alone", is_alone),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if is_set {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
