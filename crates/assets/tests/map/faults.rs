//! Maps that are damaged, or past a limit.

use std::fs;
use std::io::Write;
use std::path::Path;

use base64::prelude::{Engine, BASE64_STANDARD};
use clutch_assets::map::{Map, Settings};
use clutch_assets::Pack;
use clutch_core::math::Rng;
use clutch_core::time::Time;
use test_support::map::sampler::{self, sheet};

use crate::{layer, Folder};

#[track_caller]
fn refuses(path: &Path, words: &[&str]) {
    let error = Map::open(&Settings::new(path)).unwrap_err().to_string();
    assert!(words.iter().all(|word| error.contains(word)), "{error}");
}

#[test]
fn a_fault_in_a_tiled_map_gets_its_file_line_and_cause() {
    let folder = Folder::new();
    let with = |body: &str| folder.map((2, 1), "", body);
    refuses(
        &with(&layer(2, &[1, 5])),
        &["map.tmx:5: at cell (1, 0)", "tile number 5 is out of range", "\"set\" has 4 tiles"],
    );
    refuses(
        &with("<objectgroup>\n<object gid=\"77\"/></objectgroup>"),
        &["map.tmx:6", "77 is out of range"],
    );
    refuses(
        &with("<tileset firstgid=\"9\" source=\"gone.tsx\"/>"),
        &["map.tmx:5: cannot open its tileset", "gone.tsx: No such"],
    );
    refuses(
        &with(&layer(2, &[1, 1]).replace("1,1", "1")),
        &["map.tmx:5", "should have 2 cells, and it has 1"],
    );
    refuses(
        &with(&layer(2, &[1, 1]).replace("1,1", "1,x")),
        &["\"x\" is not the number of a tile"],
    );
    refuses(&with("<imagelayer opacity=\"NaN\"/>"), &["`opacity` cannot be \"NaN\""]);
    refuses(&with("<layer>"), &["map.tmx:6: cannot read this XML"]);
    refuses(&with(&"<group>".repeat(100_000)), &["nests too deeply"]);
    let text = fs::read_to_string(with(&layer(2, &[1, 2]))).unwrap();
    for name in ["isometric", "staggered", "hexagonal"] {
        refuses(
            &folder.write("other.tmx", text.replace("orthogonal", name)),
            &["other.tmx:1", name],
        );
    }
    fs::remove_file(folder.path("tiles.png")).unwrap();
    refuses(&folder.path("map.tmx"), &["map.tmx:3: cannot open its image", "tiles.png: No such"]);
}

#[test]
fn a_fault_in_an_ldtk_project_gets_its_file_place_and_cause() {
    let folder = Folder::new();
    let path = sampler::ldtk(folder.0.path());
    let level = fs::read_to_string(folder.path("far.ldtkl")).unwrap();
    folder.write("far.ldtkl", level.replace("\"src\":[8,8]", "\"src\":[800,8]"));
    refuses(
        &path,
        &["far.ldtkl: in the level \"Far\", layer \"Walls\"", "(800, 8)", "out of range"],
    );
    refuses(&folder.path("far.ldtkl"), &["name the .ldtk file"]);
    folder.write("far.ldtkl", &level[..500]);
    refuses(&path, &["far.ldtkl:1: cannot read this JSON"]);
    folder.write("far.ldtkl", level);
    fs::remove_file(folder.path("tiles.png")).unwrap();
    refuses(&path, &["sampler.ldtk", "tileset \"Tiles\"", "tiles.png: No such"]);
}

#[test]
fn a_map_past_a_limit_is_refused_before_it_is_unpacked() {
    let folder = Folder::new();
    refuses(&folder.map((2048, 1), "", ""), &["map.tmx:1", "32768x16 is past the limit of 32767"]);
    refuses(&folder.map((1000, 1000), "", "<layer/>"), &["map.tmx:5", "limit of 786432 cells"]);
    refuses(&folder.map((1, 1), "", &"<objectgroup/>".repeat(257)), &["limit of 256 layers"]);
    refuses(
        &folder.map(
            (1, 1),
            "",
            &format!("<objectgroup>{}</objectgroup>", "<object/>".repeat(16_385)),
        ),
        &["limit of 16384 objects"],
    );
    refuses(
        &folder.map(
            (1, 1),
            "",
            "<objectgroup><object gid=\"1\" width=\"9000\" height=\"9\"/></objectgroup>",
        ),
        &["limit of 8192 pixels"],
    );

    folder.write(
        "a.tx",
        format!("<template><object><text>{}</text></object></template>", "a".repeat(1 << 20)),
    );
    let copies =
        format!("<objectgroup>{}</objectgroup>", "<object template=\"a.tx\"/>".repeat(9000));
    refuses(&folder.map((1, 1), "", &copies), &["limit of 524288 properties"]);

    let mut bomb = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    bomb.write_all(&vec![0; 1 << 22]).unwrap();
    let data = format!(
        "<data encoding=\"base64\" compression=\"zlib\">{}</data>",
        BASE64_STANDARD.encode(bomb.finish().unwrap())
    );
    refuses(
        &folder.map((1, 1), "", &format!("<layer width=\"1\" height=\"1\">{data}</layer>")),
        &["1 cells, and it has more"],
    );

    sheet((1300, 1200), 1, 0, &[9], false).save(folder.path("big.png"));
    refuses(
        &folder.map((1, 1), "", "<imagelayer><image source=\"big.png\"/></imagelayer>"),
        &["map.tmx", "do not fit in VRAM"],
    );
}

#[test]
fn a_manifest_that_names_no_such_class_or_layer_says_so() {
    let folder = Folder::new();
    folder.map((1, 1), "", &layer(1, &[1]));
    for (key, cause) in
        [("keep", "no tile is of that class"), ("see_through", "no layer has that name")]
    {
        let manifest = folder
            .write("a.toml", format!("version = 1\n[[map]]\nfile = 'map.tmx'\n{key} = ['b']"));
        let error = Pack::new(&manifest, None, |_, _| {}).unwrap_err().to_string();
        assert!(error.contains("a.toml:2") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_map_with_any_number_replaced_converts_and_draws_or_is_refused() {
    const ODD: [&str; 10] =
        ["0", "-1", "1", "3", "0.5", "255", "65535", "2147483647", "-2147483648", "1e300"];
    let (folder, mut rng) = (Folder::new(), Rng::new(11));
    let tiles = "<tileoffset x=\"1\" y=\"2\"/><tile id=\"0\"><animation><frame tileid=\"1\" duration=\"9\"/><frame tileid=\"2\" duration=\"9\"/></animation></tile>";
    let body = layer(2, &[1, 2]).replace("name=", "offsetx=\"1\" opacity=\"0.5\" parallaxx=\"2\" name=")
        + "<layer><data encoding=\"csv\"><chunk x=\"0\" y=\"0\" width=\"1\" height=\"1\">1</chunk></data></layer>
        <imagelayer offsetx=\"3\" repeatx=\"1\"><image source=\"tiles.png\"/></imagelayer>
        <objectgroup><object id=\"1\" gid=\"2\" x=\"4\" y=\"9\" width=\"8\" height=\"8\" rotation=\"30\">
        <properties><property name=\"a\" type=\"float\" value=\"1\"/></properties></object>
        <object x=\"1\"><polygon points=\"0,0 5,5\"/></object></objectgroup>";
    let tmx = fs::read_to_string(folder.map((2, 1), tiles, &body)).unwrap();
    let ldtk = r#"{"defs":{"layers":[{"uid":1,"tilePivotX":0}],"tilesets":[{"uid":2,"relPath":"tiles.png","tileGridSize":16}]},
        "levels":[{"identifier":"a","pxWid":32,"pxHei":16,"bgRelPath":"tiles.png",
        "__bgPos":{"topLeftPx":[0,0],"scale":[1,2],"cropRect":[0,0,8,8]},"layerInstances":[{"__identifier":"b",
        "__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":16,"__opacity":0.5,"__pxTotalOffsetX":0,"__pxTotalOffsetY":0,
        "__tilesetDefUid":2,"layerDefUid":1,"intGridCsv":[0,1],"autoLayerTiles":[{"px":[3,0],"src":[16,0],"f":1,"t":1}]}]}]}"#;
    let infinite = tmx.replace("<map ", "<map infinite=\"1\" ");
    let mut converted = 0;
    for (name, text) in [("a.tmx", &*tmx), ("a.tmx", &infinite), ("a.ldtk", ldtk)].repeat(150) {
        let mut words =
            Vec::from_iter(text.split_inclusive(['"', ',', ':', '[', ']', '}']).map(String::from));
        let numbers = Vec::from_iter(
            (0..words.len()).filter(|&at| words[at].starts_with(|it: char| it.is_ascii_digit())),
        );
        for _ in 0..1 + rng.below(2) {
            let word = &mut words[numbers[rng.below(numbers.len() as u32) as usize]];
            *word = format!("{}{}", ODD[rng.below(10) as usize], &word[word.len() - 1..]);
        }
        let map = Map::open(&Settings::new(folder.write(name, words.concat())));
        converted += u32::from(map.and_then(|map| map.picture(0, Time::millis(10))).is_ok());
    }
    assert!((100..400).contains(&converted), "{converted}");
}
