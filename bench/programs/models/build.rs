//! Prepares other people's models, if `CLUTCH_IMPORTS` names their folder.

use std::path::PathBuf;
use std::{env, fs};

/// Each file and its scale. The fox is 150 m long in its own units, and the knight 5 m tall.
const MODELS: [(&str, u32); 4] =
    [("kit/level.glb", 256), ("kit/character.glb", 256), ("knight.glb", 56), ("fox.glb", 4)];

fn main() {
    println!("cargo::rerun-if-env-changed=CLUTCH_IMPORTS\ncargo::rustc-check-cfg=cfg(has_imports)");
    let Some(imports) = env::var_os("CLUTCH_IMPORTS") else { return };
    let entry = |(file, scale)| {
        format!(
            "[[model]]\nfile = {:?}\nscale = {scale}\n",
            PathBuf::from(&imports).join("model").join(file)
        )
    };
    let manifest = PathBuf::from(env::var_os("OUT_DIR").unwrap()).join("imports.toml");
    let text = format!("version = 1\n{}", MODELS.map(entry).concat());
    // Writing it again would give it a new date, and so run this script for every build.
    if fs::read_to_string(&manifest).ok().as_ref() != Some(&text) {
        fs::write(&manifest, text).unwrap();
    }
    clutch_assets::build(manifest);
    println!("cargo::rustc-cfg=has_imports");
}
