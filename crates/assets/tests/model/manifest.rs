//! `[[model]]` entries. The crowd's crate compiles and uses the constants that they become.

use std::fs;
use std::path::Path;

use clutch_assets::model::convert;
use clutch_assets::{Cache, Converted, Image, Options, Pack, Result};
use serde_json::json;
use tempfile::TempDir;

use crate::scene::{Scene, SQUARE};

/// A folder with `hero.gltf`, and `hero.tmd`, `hero-tex0.tim` and `hero.tod` made from it.
fn folder() -> TempDir {
    let (mut scene, folder) = (Scene::of(&SQUARE), tempfile::tempdir().unwrap());
    scene.json["nodes"][0]["name"] = json!("Left \"arm\"");
    scene.texture(8, &[[9, 99, 199, 255]; 16], &SQUARE.map(|[x, y, _]| [x, y]));
    scene.animate(
        (0, "translation"),
        "LINEAR",
        &[[0.], [0.1], [0.2]],
        &[[0.; 3], [1.; 3], [0.; 3]],
    );
    let output = folder.path().join("hero.tmd");
    for (path, bytes) in convert(&scene.save(folder.path()), &output, None).unwrap().files {
        fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn pack(folder: &Path, keys: &str) -> Result<(Pack, String)> {
    let manifest = folder.join("assets.toml");
    fs::write(&manifest, format!("version = 1\n\n[[model]]\n{keys}\n")).unwrap();
    let cache = Cache::new(folder)?;
    let pack = Pack::new(&manifest, Some(&cache), |_, _| {})?;
    let source = pack.to_rust(&cache);
    Ok((pack, source))
}

pub fn constants(source: &str) -> Vec<&str> {
    source.lines().filter_map(|line| line.strip_prefix("pub const ")?.split(':').next()).collect()
}

fn write_tim(path: &Path, (width, height): (usize, usize), at: (u16, u16), clut: (u16, u16)) {
    let image = Image::from_rgba(width, height, vec![[255; 4]; width * height]);
    let tim = Converted::new(image, &Options::default()).unwrap().to_tim_at(at, clut).unwrap();
    fs::write(path, tim).unwrap();
}

#[test]
fn a_gltf_brings_its_textures_actions_and_parts() {
    let folder = folder();
    let (made, source) = pack(folder.path(), "file = 'hero.gltf'\nbake = true").unwrap();
    let names = [
        "HERO",
        "HERO_GO",
        "HERO_ACTIONS",
        "HERO_GO_MESH",
        "HERO_PART_LEFT_ARM",
        "HERO_JOINTS",
        "HERO_TEXTURE_0",
    ];
    assert_eq!(constants(&source), names);
    assert!(source.contains("Repeat::Loop).span(0..6)"));
    assert!(made.sources.contains(&folder.path().join("my skin.png")));
    assert_eq!(
        pack(folder.path(), "file = 'hero.gltf'\nbake = true").unwrap().1,
        source,
        "from the cache"
    );

    let (_, source) = pack(folder.path(), "file = 'hero.gltf'\nonce = ['Go']").unwrap();
    assert!(source.contains("Repeat::Once).span(0..7)"));
}

#[test]
fn a_tmd_gives_the_same_meshes_as_the_gltf_that_it_came_from() {
    let folder = folder();
    let words = |keys| {
        let (_, source) = pack(folder.path(), keys).unwrap();
        source.lines().find(|line| line.contains("static WORDS")).unwrap().to_owned()
    };
    let tmd = "file = 'hero.tmd'\nbake = true\nactions = [{ name = 'go', file = 'hero.tod', frames = [0, 5] }]";
    assert_eq!(words(tmd), words("file = 'hero.gltf'\nbake = true"));
}

#[test]
fn only_the_tims_that_a_tmd_reads_are_taken_and_its_namesake_wins() {
    let folder = folder();
    write_tim(&folder.path().join("other.TIM"), (16, 16), (320, 0), (320, 506));
    write_tim(&folder.path().join("sky.tim"), (32, 32), (640, 256), (640, 500));
    fs::write(folder.path().join("broken.tim"), "no").unwrap();
    let (pack, _) = pack(folder.path(), "file = 'hero.tmd'").unwrap();
    let sizes: Vec<_> =
        pack.units.iter().flat_map(|unit| unit.art()).flat_map(|art| art.sizes()).collect();
    assert_eq!(sizes, [(8, 2)]);
}

#[test]
fn a_tim_of_several_pages_gives_the_page_that_is_read() {
    let folder = folder();
    write_tim(&folder.path().join("wide.tim"), (600, 300), (256, 0), (320, 506));
    let (pack, _) = pack(folder.path(), "file = 'hero.tmd'\ntextures = ['wide.tim']").unwrap();
    assert_eq!(pack.units[1].art().unwrap().sizes().collect::<Vec<_>>(), [(256, 256)]);
}

#[test]
fn mistakes_are_named_with_their_line() {
    let go = "actions = [{ name = 'go', file = 'hero.tod' }]";
    let mistakes = [
        ("file = 'hero.tmd'\ntextures = []".into(), "primitive 0: no texture lies where"),
        ("file = 'hero.tmd'\ntextures = ['hero.bin']".into(), "hero.bin: "),
        ("file = 'hero.tmd'\nscale = 2".into(), "`scale` is for a glTF"),
        ("file = 'hero.gltf'\nscale = 99999".into(), "does not fit"),
        ("file = 'hero.gltf'\nonce = ['Stop']".into(), "no action \"Stop\"; use one of [\"Go\"]"),
        ("file = 'hero.gltf'\nactions = [{ name = 'Go', frames = [2, 7] }]".into(), "from 0 to 6"),
        ("file = 'hero.tmd'\nactions = [{ name = 'go', file = 'hero.tmd' }]".into(), "not a TOD"),
        (format!("file = 'hero.tmd'\nobjects = [1]\n{go}"), "has no mesh (id 1)"),
        (format!("file = 'hero.tmd'\nids = [9]\n{go}"), "has no mesh (id 1)"),
        ("texture = []\nfile = 'hero.tmd'".into(), "did you mean `textures`?"),
    ];
    let folder = folder();
    for (keys, expected) in mistakes {
        let error = pack(folder.path(), &keys).unwrap_err().to_string();
        let is_placed = error.contains("assets.toml:3: ") || error.contains("assets.toml:4: ");
        assert!(is_placed && error.contains(expected), "{error}");
    }
}
