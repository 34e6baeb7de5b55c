//! Converted maps beside other renderers' pictures of them.

use std::io::Write;
use std::process::Command;

use base64::prelude::{Engine, BASE64_STANDARD};
use clutch_assets::map::{Map, Settings};
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{compress_to_vec, CompressionLevel};
use test_support::map::sampler::{self, csv, SIZE};
use test_support::map::tiled::rasterize;
use test_support::map::{imported, ldtk, Shot};

use crate::{layer, open, picture, Folder};

#[test]
fn a_map_of_everything_matches_tileds_renderer_in_each_order_and_as_it_animates() {
    let folder = Folder::new();
    for (order, millis) in
        [("right-down", 0), ("left-down", 150), ("right-up", 450), ("left-up", 0)]
    {
        let path = sampler::tiled(folder.0.path(), order, csv);
        let map = open(&path);
        assert_eq!(map.notes, [""; 0]);
        let (shown, expected) = (picture(&map, 0, millis), rasterize(&path, SIZE, millis, None));
        // An opacity is exact over the first frame of what is beneath it.
        let still = rasterize(&path, SIZE, 0, None);
        let wrong = |at: &usize| {
            (0..3).any(|it| shown.pixels[*at][it] >> 3 != expected.pixels[*at][it] >> 3)
        };
        let moved = Vec::from_iter(
            (0..still.pixels.len()).filter(|&at| still.pixels[at] != expected.pixels[at]),
        );
        assert!(moved.iter().filter(|at| wrong(at)).count() * 5 <= moved.len());
        assert_eq!(moved.len() > 1000, millis > 0);
        picture(&map, 0, 600).assert_matches(&still, order);
    }
}

#[test]
fn every_encoding_and_json_give_the_same_map() {
    let folder = Folder::new();
    let words = |encode: &dyn Fn(&[u32]) -> String| {
        open(&sampler::tiled(folder.0.path(), "right-down", encode)).words
    };
    let xml = |cells: &[u32]| {
        format!(
            "<data>{}</data>",
            Vec::from_iter(cells.iter().map(|it| format!("<tile gid=\"{it}\"/>"))).concat()
        )
    };
    let expected = words(&xml);
    for compression in ["", "zlib", "gzip", "zstd"] {
        let encode = |cells: &[u32]| {
            let (bytes, mut packed) = (bytemuck::cast_slice(cells), Vec::new());
            match compression {
                "zlib" => {
                    ZlibEncoder::new(&mut packed, Default::default()).write_all(bytes).unwrap()
                }
                "gzip" => GzEncoder::new(&mut packed, Default::default()).write_all(bytes).unwrap(),
                "zstd" => packed = compress_to_vec(bytes, CompressionLevel::Fastest),
                _ => packed = bytes.into(),
            }
            format!(
                "<data encoding=\"base64\" compression=\"{compression}\">\r\n {}\r\n</data>",
                BASE64_STANDARD.encode(packed)
            )
        };
        assert!(words(&encode) == expected, "{compression}");
    }
    assert!(words(&csv) == expected);

    // The editor itself writes the JSON. That version has no tiles that are parts of an image.
    let text = std::fs::read_to_string(folder.path("sampler.tmx")).unwrap();
    let tmx = folder.write("old.tmx", text.replace(" width=\"70\" height=\"40\"", ""));
    let mut export = Command::new("tiled");
    export
        .args(["--export-map", "json"])
        .args([&tmx, &folder.path("old.json")])
        .env("QT_QPA_PLATFORM", "offscreen");
    assert!(export.env("HOME", folder.0.path()).output().unwrap().status.success());
    picture(&open(&folder.path("old.json")), 0, 150)
        .assert_matches(&picture(&open(&tmx), 0, 150), "JSON");
}

#[test]
fn an_infinite_map_starts_at_its_first_block_with_its_objects() {
    let chunk = |x: i32, y: i32, at: usize| {
        let mut cells = vec![0; 32 * 32];
        cells[at] = 2;
        format!(
            "<chunk x=\"{x}\" y=\"{y}\" width=\"32\" height=\"32\">{}</chunk>",
            &csv(&cells)[21..].replace("</data>", "")
        )
    };
    let (folder, chunks) = (Folder::new(), chunk(-32, -32, 20 * 32 + 17) + &chunk(0, 0, 3));
    let body = format!(
        "<layer width=\"9\" height=\"9\"><data encoding=\"csv\">{chunks}</data></layer>
        <objectgroup name=\"o\">\n<object id=\"1\" gid=\"3\" x=\"-40\" y=\"9\"/>\n</objectgroup>"
    );
    let text = std::fs::read_to_string(folder.map((9, 9), "", &body)).unwrap();
    let path = folder.write("map.tmx", text.replace("<map ", "<map infinite=\"1\" "));
    picture(&open(&path), 0, 0).assert_matches(&rasterize(&path, (512, 512), 0, None), "infinite");
}

#[test]
fn a_template_gives_what_its_instance_leaves_out() {
    let folder = Folder::new();
    folder.write(
        "set.tsx",
        "<tileset tilewidth=\"16\" tileheight=\"16\"><image source=\"tiles.png\"/></tileset>",
    );
    folder.write("a.tx", "<template><tileset firstgid=\"7\" source=\"set.tsx\"/><object gid=\"9\" width=\"32\" height=\"16\"/></template>");
    let shown = |objects: &str| {
        picture(
            &open(&folder.map((5, 5), "", &format!("<objectgroup>{objects}</objectgroup>"))),
            0,
            0,
        )
    };
    let expected = shown("<object gid=\"3\" x=\"4\" y=\"20\" width=\"32\" height=\"16\"/><object gid=\"1\" y=\"70\" width=\"32\" height=\"32\"/>");
    assert_eq!(expected.pixels.iter().filter(|pixel| pixel[3] > 0).count(), 32 * 48);
    shown("<object template=\"a.tx\" x=\"4\" y=\"20\"/><object template=\"a.tx\" gid=\"1\" y=\"70\" height=\"32\"/>").assert_matches(&expected, "template");
}

#[test]
fn a_see_through_layer_is_blended_half_and_half_with_one_tile_for_all_that_is_beneath() {
    let folder = Folder::new();
    let glass = layer(3, &[4; 3]).replace("name=\"a\"", "name=\"glass\" opacity=\"0.3\"");
    let path = folder.map((3, 1), "", &(layer(3, &[1, 2, 3]) + &glass));
    let map =
        Map::open(&Settings { see_through: vec!["glass".into()], ..Settings::new(&path) }).unwrap();
    assert_eq!((open(&path).summary.tiles, map.summary.tiles), (6, 4));
    let tiles = Shot::open(folder.path("tiles.png"));
    let expected = Shot::from_fn((48, 16), |x, y| {
        let (beneath, own) = (tiles.get(x % 32, y + x / 32 * 16), tiles.get(16 + x % 16, 16 + y));
        [0, 1, 2, 3].map(|it| (((beneath[it] >> 3) + (own[it] >> 3)) / 2) << 3)
    });
    picture(&map, 0, 0).assert_matches(&expected, "glass");
}

#[test]
fn ldtk_levels_of_stacked_loose_and_faint_tiles_match_a_plain_painter() {
    let folder = Folder::new();
    let path = sampler::ldtk(folder.0.path());
    let map = open(&path);
    (0..2).for_each(|level| {
        picture(&map, level, 0).assert_matches(&ldtk::paint(&path, level), "LDtk")
    });
    assert!(
        map.sources.contains(&folder.path("far.ldtkl"))
            && map.sources.contains(&folder.path("tiles.png"))
    );
}

#[test]
#[ignore = "it needs CLUTCH_IMPORTS"]
fn imports_match_their_references_and_stay_exact() {
    for (name, size) in
        [("tiled/orthogonal-outside.tmx", (720, 496)), ("tiled/forest.tmx", (640, 256))]
    {
        let (path, map) = (imported(name), open(&imported(name)));
        [0, 200].into_iter().for_each(|at| {
            picture(&map, 0, at).assert_matches(&rasterize(&path, size, at, None), name)
        });
    }
    for (name, levels) in [("ldtk/platformer.ldtk", 4), ("ldtk/cavern.ldtk", 1)] {
        let (path, map) = (imported(name), open(&imported(name)));
        (0..levels)
            .for_each(|at| picture(&map, at, 0).assert_matches(&ldtk::paint(&path, at), name));
    }
}
