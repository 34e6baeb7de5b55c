//! Times the art commands as a user types them, start-up included, on small and large inputs.

#[path = "../../assets/benches/common/mod.rs"]
mod common;

use std::fs;
use std::path::Path;
use std::process::Command;

use common::{landscape, quickest};

/// Each row's name, its command, and the file that the command writes.
const ROWS: [(&str, &str, &str); 9] = [
    ("inspect_small", "inspect small.png", ""),
    ("inspect_large", "inspect large.png", ""),
    ("convert_small", "convert small.png -o small.tim --variant permute", "small.tim"),
    ("convert_large", "convert large.png -o large.tim --variant permute", "large.tim"),
    ("convert_large_dithered", "convert large.png -o fine.tim --dither", "fine.tim"),
    ("preview_small", "preview small.tim -o small-looks.png", "small-looks.png"),
    ("preview_large", "preview fine.tim -o large-looks.png", "large-looks.png"),
    ("preview_gif", "preview screen.png -o a.gif --variant cycle:1-16:loop=1s", "a.gif"),
    ("convert_gltf", "convert model.glb -o model.tmd", "model.tmd"),
];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (name, width, height) in [("small", 32, 32), ("screen", 320, 240), ("large", 1024, 512)] {
        fs::write(folder.join(format!("{name}.png")), landscape(width, height, width)).unwrap();
    }
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
    fs::copy(assets.join("aeroplane.glb"), folder.join("model.glb")).unwrap();

    for (name, line, written) in ROWS {
        time(folder, name, &line.split(' ').collect::<Vec<_>>(), written);
    }
    let manifest = assets.join("assets.toml");
    time(folder, "pack", &["pack", manifest.to_str().unwrap()], "vram.png");
}

fn time(folder: &Path, name: &str, arguments: &[&str], written: &str) {
    let milliseconds = quickest(|| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clutch"));
        let output = command.args(arguments).current_dir(folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let result = match written {
            "" => output.stdout,
            file => fs::read(folder.join(file)).unwrap(),
        };
        assert!(!result.is_empty(), "{name} gave nothing");
    });
    println!("bench command_{name} {milliseconds:.1} ms");
}
