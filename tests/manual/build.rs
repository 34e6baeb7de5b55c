//! Makes each page of the manual the documentation of a module, so that rustdoc tests it.

use std::path::PathBuf;
use std::{env, fs, io};

/// The pages whose `assets` are the platformer's.
const PAGES_IN_3D: [&str; 6] =
    ["animation", "billboards", "collision", "gltf", "models", "platformer"];

fn main() -> io::Result<()> {
    clutch_assets::build("../../assets/assets.toml");
    clutch_assets::build("extras.toml");
    clutch_assets::build("platformer.toml");
    clutch_assets::build("../../examples/levels/assets/lake.toml");
    clutch_assets::build("../../assets/meadow/meadow.toml");
    clutch_assets::build("../../examples/text/assets/fonts.toml");

    // `.ci/upgrade` names the last release, whose snippets must still compile.
    let root = PathBuf::from(env::var_os("CLUTCH_MANUAL").unwrap_or("../..".into()));
    let (docs, mut pages) = (root.join("docs"), vec![root.join("README.md")]);
    println!("cargo::rerun-if-env-changed=CLUTCH_MANUAL");
    for source in [&docs, &pages[0]] {
        println!("cargo::rerun-if-changed={}", source.display());
    }
    for entry in fs::read_dir(docs)? {
        pages.push(entry?.path());
    }
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let mut modules = String::new();
    for page in pages.iter().filter(|page| page.extension().is_some_and(|end| end == "md")) {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let game = if PAGES_IN_3D.contains(&&*name) { "manual::in_3d" } else { "manual" };
        let copy = out_dir.join(format!("{name}.md"));
        fs::write(&copy, with_modules_of(game, &fs::read_to_string(page)?))?;
        modules +=
            &format!("#[doc = include_str!({copy:?})]\nmod {}_page {{}}\n", name.replace('-', "_"));
    }
    fs::write(out_dir.join("pages.rs"), modules)
}

/// Gives each snippet the modules that a reader's own game has, such as `assets`. Lines keep their numbers.
fn with_modules_of(game: &str, page: &str) -> String {
    let with_import = |line: &str| match line.starts_with("```rust") {
        true => format!("{line}\n#[allow(unused_imports)] use {game}::*; "),
        false => format!("{line}\n"),
    };
    page.lines().map(with_import).collect()
}
