//! Makes each page of the manual the documentation of a module, so that rustdoc tests it.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    clutch_assets::build("../../assets/assets.toml");
    clutch_assets::build("saves.toml");
    clutch_assets::build("platformer.toml");
    clutch_assets::build("../../examples/levels/assets/lake.toml");
    clutch_assets::build("../../assets/meadow/meadow.toml");
    clutch_assets::build("../../examples/text/assets/fonts.toml");

    println!("cargo::rerun-if-changed=../../docs");
    let mut pages = vec![PathBuf::from("../../README.md")];
    for entry in fs::read_dir("../../docs")? {
        pages.push(entry?.path());
    }
    let mut modules = String::new();
    for page in pages.iter().filter(|page| page.extension().is_some_and(|end| end == "md")) {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let (name, path) = (name.replace('-', "_"), std::path::absolute(page)?);
        modules += &format!("#[doc = include_str!({path:?})]\nmod {name}_page {{}}\n");
    }
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("pages.rs"), modules)
}
