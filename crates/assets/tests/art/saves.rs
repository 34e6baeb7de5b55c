//! A manifest's `[[save]]`: its title and its icon.

use clutch_assets::Cache;

use crate::files::*;
use crate::manifest::{folder, pack};

/// The generated source, or the error, for a save with these keys besides a good id, title and icon.
fn generated(icon: Vec<u8>, keys: &[&str]) -> Result<String, String> {
    let usual = ["id = 'BASLUS-00000A'", "title = 'A'", "icon = 'icon.png'"];
    let is_kept = |line: &&str| !keys.iter().any(|key| key[..3] == line[..3]);
    let lines: Vec<_> = keys.iter().copied().chain(usual.into_iter().filter(is_kept)).collect();
    let folder = folder(&[("icon.png", icon)]);
    let manifest = format!("version = 1\n[[save]]\n{}", lines.join("\n"));
    // The second comes from the cache.
    let sources = [(); 2].map(|()| {
        let pack = pack(folder.path(), &manifest).map_err(|error| error.to_string())?;
        Ok(pack.to_rust(&Cache::new(&folder.path().join(".out")).unwrap()))
    });
    assert_eq!(sources[0], sources[1]);
    sources[0].clone()
}

fn field(name: &str, bytes: &[u8]) -> String {
    format!("{name}: b\"{}\",", bytes.escape_ascii())
}

/// Cells side by side, in which the pixels of cell `n` are entries `n` and 3 by turns.
fn strip(cells: usize) -> Vec<u8> {
    let index = |at: usize| if at % 2 == 0 { (at / 16 % cells) as u8 } else { 3 };
    png(16 * cells, &Vec::from_iter((0..256 * cells).map(index)), &[RED, GREEN, BLUE, BLACK])
}

#[test]
fn a_title_is_written_in_full_width_shift_jis() {
    let source = generated(strip(1), &[r#"title = "Az 09-'\"~\\あ亜""#]).unwrap();
    let codes = [
        0x8260, 0x829A, 0x8140, 0x824F, 0x8258, 0x817C, 0x8166, 0x8168, 0x8160, 0x815F, 0x82A0,
        0x889F,
    ];
    assert_says(&source, &[&field("title", &codes.map(u16::to_be_bytes).concat())]);
    for ascii in Vec::from_iter(' '..='~').chunks(32) {
        generated(strip(1), &[&format!("title = ''' {}'''", String::from_iter(&ascii[1..]))])
            .unwrap();
    }
}

#[test]
fn an_icon_keeps_its_entries_and_takes_a_variant() {
    let source = generated(strip(3), &["blocks = 2"]).unwrap();
    let frames = [[0x30; 128], [0x31; 128], [0x32; 128]];
    let palette = "[Color(0x001f), Color(0x03e0), Color(0x7c00), Color(0x8000), Color(0x0000),";
    assert_says(
        &source,
        &[&field("icon", &frames.concat()), palette, "Buffer<7912>", "const SAVE:"],
    );

    let source = generated(strip(4), &["frames = [2, 0]", "variant = 'invert'"]).unwrap();
    let inverted = "[Color(0x7fe0), Color(0x7c1f), Color(0x03ff),";
    assert_says(&source, &[&field("icon", &[frames[2], frames[0]].concat()), inverted]);

    let mut centered = [0x11; 128];
    (centered[7 * 8 + 3], centered[7 * 8 + 4]) = (0x01, 0x10);
    assert_says(&generated(png(2, &[0, 0], &[RED]), &[]).unwrap(), &[&field("icon", &centered)]);
}

#[test]
fn a_large_square_picture_is_one_icon() {
    let halves = Vec::from_iter((0..32 * 32).map(|at| u8::from(at % 32 >= 16)));
    let source = generated(png(32, &halves, &[RED, BLUE]), &[]).unwrap();
    let looks = |left: u8| field("icon", &[[left; 4], [left ^ 0x11; 4]].concat().repeat(16));
    let is_red_first = source.contains("[Color(0x001f), Color(0x7c00),");
    assert!(is_red_first || source.contains("[Color(0x7c00), Color(0x001f),"), "{source}");
    assert_says(&source, &[&looks(if is_red_first { 0 } else { 0x11 })]);
}

#[test]
fn what_a_card_cannot_hold_fails_the_build_at_its_line() {
    let long = format!("title = '{}'", "a".repeat(33));
    let refusals = [
        ("title = 'Pokémon'", "cannot show 'é'"),
        ("title = '①'", "cannot show '①'"),
        ("title = 'ｱ'", "cannot show 'ｱ'"),
        ("title = \"a\\nb\"", "cannot show '\\n'"),
        ("title = ''", "1 to 32 characters"),
        (&long, "this has 33"),
        ("id = 'BASLUS-00000TOOLONG12'", "1 to 20"),
        ("id = 'A*'", "1 to 20"),
        ("blocks = 0", "1 to 15 blocks"),
        ("blocks = 16", "1 to 15 blocks"),
        ("variant = 'permute'", "one palette"),
    ];
    for (key, cause) in refusals {
        assert_says(&generated(strip(1), &[key]).unwrap_err(), &["assets.toml:3:", cause]);
    }
    assert_says(&generated(strip(4), &[]).unwrap_err(), &["icon.png", "this has 4", "frames ="]);
    assert_says(&generated(strip(2), &["frames = [2]"]).unwrap_err(), &["no frame 2"]);
    assert_says(&generated(png(17, &[0; 17], &[RED]), &[]).unwrap_err(), &["icon.png", "17x1"]);
    let twice = "icon = 'icon.png'\nid = 'BASLUS-00000A'\ntitle = 'B'\n[[save]]\nname = 'b'\nicon = 'icon.png'";
    assert_says(&generated(strip(1), &[twice]).unwrap_err(), &["an earlier save has this id"]);
}
