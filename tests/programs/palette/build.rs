//! Turns each line of `specs.txt` into Rust, as a manifest's variants are.

use std::path::Path;
use std::{env, fs};

use clutch_assets::spec::Spec;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rows = Vec::new();
    for line in include_str!("specs.txt").lines() {
        rows.extend(line.parse::<Spec>()?.to_rust());
    }
    let source = format!("&[{}]", rows.join(",\n"));
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("specs.rs"), source)?)
}
