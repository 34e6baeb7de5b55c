//! Times the commands as a user types them, start-up included, on small and large inputs.

mod inputs;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use test_support::benchmark::{landscape, quickest};

/// Each row's name, its command, and the file that the command writes. Some read what an earlier one wrote.
const ROWS: &[(&str, &str, &str)] = &[
    ("convert_small", "convert small.png -o small.tim --variant permute", "small.tim"),
    ("convert_large", "convert large.png -o large.tim --variant permute", "large.tim"),
    ("convert_large_dithered", "convert large.png -o fine.tim --dither", "fine.tim"),
    ("convert_large_to_png", "convert large.png -o direct.png --depth 16", "direct.png"),
    ("convert_palette", "convert fine.tim -o colors.gpl", "colors.gpl"),
    ("convert_gltf", "convert model.glb -o model.tmd", "model.tmd"),
    ("convert_gltf_large", "convert hills.gltf -o hills.tmd", "hills.tmd"),
    ("inspect_small", "inspect small.png", ""),
    ("inspect_large", "inspect large.png", ""),
    ("inspect_tim", "inspect large.tim", ""),
    ("inspect_bmp", "inspect large.bmp", ""),
    ("inspect_palette", "inspect colors.gpl", ""),
    ("inspect_gif", "inspect film.gif", ""),
    ("inspect_aseprite", "inspect film.aseprite", ""),
    ("inspect_tmd", "inspect hills.tmd", ""),
    ("inspect_tod", "inspect model.tod", ""),
    ("preview_small", "preview small.tim -o small-looks.png", "small-looks.png"),
    ("preview_large", "preview fine.tim -o large-looks.png", "large-looks.png"),
    ("preview_gif", "preview screen.png -o a.gif --variant cycle:1-16:loop=1s", "a.gif"),
    ("preview_gif_large", "preview fine.tim -o b.gif --variant cycle:1-16:loop=1s", "b.gif"),
    ("pack_tiles", "pack tiles.toml", "vram.png"),
    ("pack_many", "pack many.toml", "vram.png"),
    ("pack_model", "pack hills.toml", "vram.png"),
    ("doctor", "doctor", ""),
];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
    fs::copy(assets.join("aeroplane.glb"), folder.join("model.glb")).unwrap();
    inputs::write(folder);

    for (name, line, written) in ROWS {
        time(name, || clutch(folder, &line.split(' ').collect::<Vec<_>>(), written));
    }
    let manifest = assets.join("assets.toml");
    time("pack", || clutch(folder, &["pack", manifest.to_str().unwrap()], "vram.png"));
    new_game(folder);
}

/// A game from `new` to its disc. The rows `build_*` include `build.rs`, which Cargo does not optimise.
fn new_game(folder: &Path) {
    let mut count = 0;
    time("new", || {
        count += 1;
        clutch(folder, &["new", &format!("games/{count}"), "--name", "game"], "");
    });
    let game = &folder.join("games/1");
    let build = || clutch(game, &["build"], "dist/game.exe");
    let start = Instant::now();
    build();
    println!("bench command_build_first {:.1} s", start.elapsed().as_secs_f64());
    time("build_unchanged", build);
    time("disc", || clutch(game, &["disc"], "dist/game.bin"));
    time("run_120_frames", || clutch(game, &["run", "--screenshot", "a.png"], "a.png"));
    time("run_gif_120_frames", || clutch(game, &["run", "--gif", "a.gif"], "a.gif"));

    for (name, width, height) in [("small", 32, 32), ("large", 1024, 512)] {
        let (image, manifest) = (landscape(width, height, 3), game.join("assets/assets.toml"));
        fs::write(manifest, "version = 1\nart = [{ file = 'hero.png' }, { file = 'edited.png' }]")
            .unwrap();
        time(&format!("build_{name}_image_changed"), || {
            fs::write(game.join("assets/edited.png"), &image).unwrap();
            build();
        });
    }
}

fn time(name: &str, work: impl FnMut()) {
    println!("bench command_{name} {:.1} ms", quickest(work));
}

/// Runs the command in `folder`, and checks that it wrote the file `written`, or else printed something.
fn clutch(folder: &Path, arguments: &[&str], written: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_clutch"));
    command.args(arguments).current_dir(folder).env_remove("CARGO_TARGET_DIR");
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let length = match written {
        "" => output.stdout.len() as u64,
        file => fs::metadata(folder.join(file)).unwrap().len(),
    };
    assert!(length > 0, "{arguments:?} gave nothing");
}
