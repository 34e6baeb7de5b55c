//! Packs the showcase's art, and the user's own if `ART` names a file or a folder.

use std::path::PathBuf;

/// The RAM, in bytes, that the showcase leaves for the user's art.
const OWN_ART_BUDGET: usize = 896 * 1024;

fn main() {
    clutch_assets::build("assets/assets.toml");

    println!("cargo::rerun-if-env-changed=ART");
    let own_art = std::env::var_os("ART").filter(|path| !path.is_empty()).map(PathBuf::from);
    clutch_assets::gallery(own_art.as_deref(), OWN_ART_BUDGET);
}
