//! `inspect`, `convert`, `preview` and `pack`, as a user types them.

use std::fs;
use std::process::{Command, Output};

use clutch_assets::{Converted, Image, Options};
use serde_json::{json, Value};
use tempfile::TempDir;

/// A folder with `a.png`: 3×2 pixels of transparent, orange and black.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let palette = vec![[0; 4], [248, 128, 16, 255], [0, 0, 0, 255]];
        let image = Image::from_indices(3, 2, vec![0, 1, 2, 2, 1, 0], palette);
        let desk = Self(TempDir::new().unwrap());
        desk.put("a.png", Converted::new(image, &Options::default()).unwrap().to_png().unwrap());
        desk
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn get(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn clutch(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clutch"));
        command.args(line.split(' ')).current_dir(&self.0).output().unwrap()
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        let output = self.clutch(line);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn facts(&self, file: &str, keys: &[&str]) -> Value {
        let facts: Value = self.run(&format!("inspect {file} --json")).parse().unwrap();
        keys.iter().map(|key| facts[key].clone()).collect()
    }
}

#[test]
fn variants_are_rows_beneath_the_original() {
    let desk = Desk::new();
    desk.run("convert a.png -o A.TIM --variant permute --variant invert --variant fade:100");
    let keys = ["kind", "width", "height", "bpp", "palettes"];
    assert_eq!(desk.facts("A.TIM", &keys), json!(["tim", 4, 2, 4, 8]));
    let file = desk.get("A.TIM");
    let word = |at: usize| u16::from_le_bytes([file[20 + 2 * at], file[21 + 2 * at]]);
    let column = |entry: usize| [0, 1, 2, 3, 4, 5, 6, 7].map(|row| word(16 * row + entry));
    assert_eq!(column(0), [0; 8]);
    assert_eq!(column(1), [0x0A1F, 0x405F, 0x0BF0, 0x7C50, 0x43E2, 0x7E02, 0x75E0, 0x0400]);
    assert_eq!(column(2), [0x8000, 0x8000, 0x8000, 0x8000, 0x8000, 0x8000, 0xFFFF, 0x8000]);
}

#[test]
fn palettes_convert_without_loss_and_go_on_images() {
    let desk = Desk::new();
    desk.put("p.hex", "010203\r\n0000ff\r\n00ff00");
    desk.run("convert p.hex -o p.gpl");
    desk.run("convert p.gpl -o p.pal");
    assert_eq!(desk.get("p.pal"), b"JASC-PAL\r\n0100\r\n3\r\n1 2 3\r\n0 0 255\r\n0 255 0\r\n");
    assert_eq!(desk.facts("p.gpl", &["kind", "colors"]), json!(["palette", 3]));
    desk.run("convert a.png -o b.png --add-palette p.pal --row 1");
    let expected = json!(["image", 3, 2, ["#01020300", "#0000ff", "#00ff00"]]);
    assert_eq!(desk.facts("b.png", &["kind", "width", "height", "palette"]), expected);
}

#[test]
fn a_failed_conversion_names_the_cause_and_leaves_files_as_they_were() {
    let desk = Desk::new();
    desk.put("cut.png", &desk.get("a.png")[..60]);
    desk.put("old.tim", "earlier");
    for (line, cause) in [
        ("convert cut.png -o old.tim", "cut.png: offset"),
        ("convert cut.png -o new.tim", "cut.png: offset"),
        ("convert a.png -o old.tim --variant hue:many", "hue:many"),
        ("convert a.png -o old.tim --palette lost.gpl", "lost.gpl"),
        ("convert a.png -o old.tim --depth 16 --variant grey", "no palette"),
        ("convert a.png -o new.jpg", ".tim, .png"),
        ("convert a.png -o nowhere/new.tim", "nowhere/new.tim"),
    ] {
        let output = desk.clutch(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(cause), "{line}: {message}");
    }
    assert_eq!(desk.get("old.tim"), b"earlier");
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 3);
}

#[test]
fn a_preview_is_a_gif_if_its_effect_moves() {
    let desk = Desk::new();
    assert_eq!(desk.run("preview a.png"), "a-preview.png\n");
    assert_eq!(desk.run("preview a.png --variant cycle:1-2:loop=1s --scale 2"), "a-preview.gif\n");
    assert_eq!(desk.facts("a-preview.gif", &["width", "durations_ms"]), json!([6, [500, 500]]));
}

#[test]
fn pack_draws_vram_and_counts_the_bytes() {
    let desk = Desk::new();
    let image = Image::from_rgba(64, 64, vec![[255, 0, 0, 255]; 4096]);
    desk.put("red.png", Converted::new(image, &Options::default()).unwrap().to_png().unwrap());
    desk.put("assets.toml", "version = 1\n[[art]]\nfile = 'red.png'");
    let table = desk.run("pack");
    let row: Vec<_> = table.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(row, ["1", "RED", "4", "64x64", "6", "2240", "2080", "10080"]);
    let map = Image::decode(&desk.get("vram.png")).unwrap();
    assert_eq!(map.rgba()[100 * map.width() + 2 * 328], [255, 0, 0, 255]);
}

#[test]
fn requests_that_would_lose_work_or_do_nothing_are_refused() {
    let desk = Desk::new();
    let source = desk.get("a.png");
    fs::create_dir(desk.0.path().join("folder.tim")).unwrap();
    for (line, cause) in [
        ("preview a.png --variant cycle:40-99", "no entry of a palette of 16"),
        ("convert a.png -o folder.tim", "this is a folder"),
        ("convert a.png -o b.tim --position 1023,511", "pass its edge from 1023,511"),
        ("convert a.png -o b.tim --clut-position 0,507 --variant permute", "palettes take 16x6"),
        ("convert a.png -o b.tim --variant cycle:40-99", "no entry of a palette of 16"),
    ] {
        let output = desk.clutch(line);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && message.contains(cause), "{line}: {message}");
    }
    assert!(desk.get("a.png") == source && !desk.0.path().join("b.tim").exists());
    desk.run("convert a.png -o b.tim --position 1023,510 --clut-position 0,506 --variant permute");
}

#[cfg(unix)]
#[test]
fn no_output_replaces_an_input_under_any_name() {
    let desk = Desk::new();
    let (art, root) = (desk.get("a.png"), desk.0.path());
    desk.put("red.png", &art);
    fs::create_dir(root.join("inner")).unwrap();
    fs::hard_link(root.join("red.png"), root.join("hard.png")).unwrap();
    std::os::unix::fs::symlink("red.png", root.join("soft.png")).unwrap();
    std::os::unix::fs::symlink("..", root.join("inner/up")).unwrap();
    desk.put("listed.toml", "version = 1\n[[art]]\nfile = 'a.png'\npalettes = ['red.png']");
    desk.put("folder.toml", "version = 1\n[[art]]\nfolder = '.'");
    let commands = [
        "convert red.png",
        "convert a.png --palette red.png",
        "convert a.png --add-palette red.png",
        "convert a.png --plane red.png",
        "preview red.png",
        "preview a.png --recolor red.png",
        "pack listed.toml",
        "pack folder.toml",
    ];
    for command in commands {
        for name in ["red.png", "inner/../red.png", "inner/up/red.png", "soft.png", "hard.png"] {
            let output = desk.clutch(&format!("{command} -o {name}"));
            let message = String::from_utf8(output.stderr).unwrap();
            assert!(message.contains("this is an input"), "{command} -o {name}: {message}");
            assert!(!output.status.success() && desk.get(name) == art);
        }
    }
}

#[test]
fn a_model_does_not_replace_a_file_that_its_gltf_names() {
    let desk = Desk::new();
    let corners = [0.0_f32, 0., 0., 1., 0., 0., 0., 1., 0.].map(f32::to_le_bytes).concat();
    desk.put("data.tmd", &corners);
    let accessor = json!({
        "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
        "min": [0, 0, 0], "max": [1, 1, 0],
    });
    let gltf = json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [accessor], "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "data.tmd", "byteLength": 36 }],
    });
    desk.put("m.gltf", gltf.to_string());
    desk.run("convert m.gltf -o m.tmd");
    assert!(!desk.clutch("convert m.gltf -o data.tmd").status.success());
    assert_eq!(desk.get("data.tmd"), corners);
}

#[test]
fn pack_leaves_its_own_map_out_of_a_folder_and_spares_art_of_that_name() {
    let desk = Desk::new();
    desk.put("assets.toml", "version = 1\n[[art]]\nfolder = '.'");
    assert_eq!(desk.run("pack"), desk.run("pack"));
    desk.put("vram.png", desk.get("a.png"));
    assert!(!desk.clutch("pack").status.success());
    assert_eq!(desk.get("vram.png"), desk.get("a.png"));
}

#[test]
fn what_an_effect_makes_of_black_is_opaque_in_a_png_or_a_palette() {
    let desk = Desk::new();
    let entries = |file: &str| desk.facts(file, &["palette"])[0].as_array().unwrap().clone();
    for spec in ["invert", "fade:100:white", "brightness:100"] {
        desk.run(&format!("convert a.png -o b.png --variant {spec}"));
        desk.run(&format!("convert a.png -o b.gpl --variant {spec}"));
        assert_eq!([&entries("b.png")[2], &entries("b.gpl")[5]], ["#ffffff"; 2], "{spec}");
    }
    desk.put("glass.hex", "00000000\n0000ff80\n000000ff");
    desk.run("convert glass.hex -o b.gpl --variant invert --row 1");
    assert_eq!(entries("b.gpl")[1..], ["#ffff0080", "#fffff7"]);
    desk.run("convert a.png -o b.png --variant ghost");
    assert_eq!(entries("b.png")[1..], ["#ff841080", "#00000080"]);
}

#[test]
fn a_keyed_cell_is_cut_from_a_sheet_and_a_strip_becomes_a_palette() {
    let desk = Desk::new();
    desk.run("convert a.png -o b.png --color-key black --grid 1x2 --spacing 1,0 --frame 1");
    assert_eq!(Image::decode(&desk.get("b.png")).unwrap().rgba()[..], [[0; 4]; 2]);
    desk.run("convert a.png -o b.png --grid 1,2 --margin 1,0 --frame all");
    assert_eq!(Image::decode(&desk.get("b.png")).unwrap().rgba()[..], [[248, 128, 16, 255]; 2]);

    let image =
        Image::from_rgba(3, 1, vec![[16, 16, 16, 255], [20, 20, 20, 255], [16, 16, 16, 255]]);
    let mode = clutch_core::tim::Mode::TwentyFour;
    desk.put("strip.png", Converted { image, mode }.to_png().unwrap());
    desk.run("convert strip.png -o p.gpl");
    assert_eq!(desk.facts("p.gpl", &["palette"]), json!([["#101010", "#141414", "#101010"]]));
}
