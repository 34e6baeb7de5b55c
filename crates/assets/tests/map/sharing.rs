//! What a map takes of VRAM.

use clutch_assets::map::{Map, Settings};
use clutch_assets::Pack;
use clutch_core::art::Depth;
use clutch_core::color::Color;
use clutch_core::math::Rng;
use test_support::map::tiled::rasterize;
use test_support::map::Shot;

use crate::{layer, open, picture, Folder};

fn color(word: i32) -> [u8; 4] {
    let rgb = Color(word as u16).to_rgb();
    [rgb.r, rgb.g, rgb.b, 255]
}

/// Saves 16 tiles across in `rows` of recolourings. Each has 16 colours, which its row shares.
fn recolored(folder: &Folder, rows: i32) {
    let index = |x: i32, y: i32| {
        if y % 16 == 0 {
            x % 16
        } else {
            Rng::new((x * 16 + y % 16 + 1) as u32).range(0..16)
        }
    };
    Shot::from_fn((256, 16 * rows), |x, y| color(1 + y / 16 * 16 + index(x, y)))
        .save(folder.path("tiles.png"));
}

#[test]
fn tiles_that_differ_only_in_colour_share_texels_and_stay_4_bit_and_exact() {
    let folder = Folder::new();
    // So many CLUTs stand in several columns.
    recolored(&folder, 600);
    let cells = Vec::from_iter((0..600 * 4).map(|at| at / 4 * 16 + at % 4 + 1));
    let path = folder.map((60, 40), "", &layer(60, &cells));
    let map = open(&path);
    let summary = map.summary;
    assert_eq!(
        (summary.tiles, summary.textures, summary.cluts, summary.eight_bit),
        (2400, 4, 600, 0)
    );
    assert_eq!(summary.shared_bytes, 2396 * 128);
    assert_eq!(
        (map.sheets.len(), map.sheets[0].depth, map.sheets[0].cells.len() * 2),
        (1, Depth::Four, 4 * 128)
    );
    picture(&map, 0, 0).assert_matches(&rasterize(&path, (960, 640), 0, None), "recoloured");

    let pack = Pack::new(
        &folder.write("a.toml", "version = 1\n[[map]]\nfile = 'map.tmx'"),
        None,
        |_, _| {},
    )
    .unwrap();
    assert_eq!(pack.units[1].vram_bytes(), 4 * 128 + 600 * 32);
    assert_eq!(pack.units[1].art().unwrap().saved_bytes(), 2396 * 128);
}

#[test]
fn only_tiles_that_show_or_are_kept_go_to_vram() {
    let folder = Folder::new();
    let hidden = layer(2, &[3, 3]).replace("name=", "visible=\"0\" name=");
    let path = folder.map(
        (2, 1),
        "<tile id=\"3\" type=\"door\"/>",
        &(layer(2, &[1, 1]) + &layer(2, &[0, 1]) + &hidden),
    );
    assert_eq!(open(&path).summary.tiles, 1);
    let kept = Map::open(&Settings { keep: vec!["door".into()], ..Settings::new(&path) });
    assert_eq!(kept.unwrap().summary.tiles, 2);
}

#[test]
fn a_photograph_that_would_need_too_many_cluts_is_quantised_with_a_note() {
    let folder = Folder::new();
    let photograph = Shot::from_fn((256, 256), |x, y| {
        color((x % 32) | (y % 32) << 5 | ((x / 32 + y / 32 * 3) % 32) << 10)
    });
    photograph.save(folder.path("photo.png"));
    let map =
        open(&folder.map((16, 16), "", "<imagelayer><image source=\"photo.png\"/></imagelayer>"));
    assert!(
        map.notes[0].contains("quantised to 256") && map.palettes.len() <= 2,
        "{:?}",
        map.notes
    );
    let pairs = picture(&map, 0, 0).pixels.into_iter().zip(photograph.pixels);
    assert!(
        pairs.map(|(a, b)| (0..4).map(|it| a[it].abs_diff(b[it])).max()).max() < Some(Some(48))
    );
}

#[test]
fn a_map_is_fitted_to_the_vram_that_its_manifest_leaves() {
    let folder = Folder::new();
    // Its 64 tiles of 200 colours each have a CLUT of 256 entries, unless they are quantised.
    Shot::from_fn((128, 128), |x, y| {
        color(1 + (x / 16 + y / 16 * 8) * 200 + (x % 16 + y % 16 * 16) % 200)
    })
    .save(folder.path("photo.png"));
    let file = folder.map((8, 8), "", "<imagelayer><image source=\"photo.png\"/></imagelayer>");
    let notes = |reserve: &str| {
        let manifest = format!("version = 1\nreserve = [{reserve}]\n[[map]]\nfile = {file:?}");
        std::fs::write(folder.path("a.toml"), manifest).unwrap();
        Pack::new(&folder.path("a.toml"), None, |_, _| {}).unwrap().units[0].notes.len()
    };
    assert_eq!([notes(""), notes("[448, 0, 576, 512]")], [0, 1]);
}
