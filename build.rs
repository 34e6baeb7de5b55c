//! Packs the showcase's art, and the user's own if `ART` names a file or a folder.

use std::path::{Path, PathBuf};

use clutch_assets::model::Kind;

/// The RAM, in bytes, that the showcase leaves for the user's art.
const OWN_ART_BUDGET: usize = 896 * 1024;
/// The same for a model, which needs more packet space.
const OWN_MODEL_BUDGET: usize = 640 * 1024;
/// Art of more bytes than this takes the RAM of the crowd scene.
const BESIDE_THE_CROWD: usize = 256 * 1024;

fn main() {
    clutch_assets::build("assets/assets.toml");

    println!("cargo::rerun-if-env-changed=ART");
    let own_art = std::env::var_os("ART").filter(|path| !path.is_empty()).map(PathBuf::from);
    let model = own_art.as_deref().filter(|path| Kind::of_file(path).is_some());
    let images = own_art.as_deref().filter(|_| model.is_none());
    let bytes = clutch_assets::gallery(images, OWN_ART_BUDGET)
        + clutch_assets::showpiece(
            model.unwrap_or(Path::new("assets/aeroplane.glb")),
            OWN_MODEL_BUDGET,
        );

    for (name, is_set) in [("own_model", model.is_some()), ("crowd", bytes <= BESIDE_THE_CROWD)] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if is_set {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
