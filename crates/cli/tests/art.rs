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
        ("preview a.png -o ./a.png", "this is the input"),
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
