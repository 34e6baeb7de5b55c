//! Containers, and files that cannot be converted.

use std::fs;

use base64::prelude::{Engine, BASE64_STANDARD};
use clutch_assets::model::{convert, describe, Import};
use clutch_core::model::{Tmd, Tod};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{json, Value};

use crate::scene::{push, Scene, SQUARE};

/// A file with something of everything.
fn whole() -> Scene {
    let mut scene = Scene::of(&SQUARE);
    scene.json["nodes"] = json!([{"children": [1], "scale": [1, 2, 1]}, {"mesh": 0}]);
    scene.texture(2, &[[9, 99, 199, 255]; 4], &SQUARE.map(|[x, y, _]| [x, y]));
    scene.primitive()["indices"] = scene.accessor(&[[0.], [1.], [2.], [3.], [4.], [5.]]).into();
    scene.animate((1, "translation"), "LINEAR", &[[0.], [0.2]], &[[0.; 3], [1.; 3]]);
    scene
}

#[test]
fn every_container_gives_the_same_model() {
    let (scene, folder) = (whole(), tempfile::tempdir().unwrap());
    let path = scene.save(folder.path());
    let expected = Import::open(&path, None).unwrap();
    assert_eq!(expected.sources, ["hero.bin", "my skin.png"].map(|name| folder.path().join(name)));

    let mut json = scene.json.clone();
    json["buffers"] = json!([{"byteLength": scene.buffer.len()}]);
    let mut text = json.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let length = word(28 + text.len() + scene.buffer.len());
    let head = [*b"glTF", word(2), length, word(text.len()), *b"JSON"].concat();
    let glb = [head, text, word(scene.buffer.len()).into(), b"BIN\0".into(), scene.buffer.clone()];

    let data = BASE64_STANDARD.encode(&scene.buffer);
    json["buffers"][0]["uri"] = json!(format!("data:application/octet-stream;base64,{data}"));
    let from_notepad = format!("\u{FEFF}{json:#}\n").replace('\n', "\r\n");
    for bytes in [glb.concat(), from_notepad.into_bytes()] {
        fs::write(&path, bytes).unwrap();
        let import = Import::open(&path, None).unwrap();
        assert_eq!((&import.tmd, &import.tims), (&expected.tmd, &expected.tims));
    }

    let glb = glb.concat();
    for length in [4, 11, 12, 100, glb.len() - 1] {
        fs::write(&path, &glb[..length]).unwrap();
        let message = Import::open(&path, None).unwrap_err().to_string();
        assert!(message.contains(&format!("cut short at offset {length} ")), "{message}");
    }
}

#[test]
fn a_sparse_accessor_replaces_its_elements() {
    let mut moved = SQUARE;
    moved[1] = [3., 0., 0.];
    let mut scene = Scene::of(&SQUARE);
    let values = scene.accessor(&[moved[1]]);
    let indices = scene.accessor(&[[f32::from_bits(1)]]);
    scene.json["accessors"][0]["sparse"] = json!({
        "count": 1, "indices": {"bufferView": indices, "componentType": 5125},
        "values": {"bufferView": values},
    });
    assert_eq!(scene.import().unwrap().tmd, Scene::of(&moved).import().unwrap().tmd);
}

#[test]
fn what_cannot_be_converted_is_named() {
    let faults = [
        ("/nodes/1", json!({"children": [0]}), "node 0 has two parents, or is its own ancestor"),
        ("/nodes/1", json!({}), "no mesh to convert"),
        ("/nodes/1/mesh", json!(7), "there is no mesh 7"),
        ("/accessors/0/count", json!(4), "mesh 0 has no vertex 4"),
        ("/accessors/0/count", json!(7), "accessor 0 runs past its data"),
        ("/accessors/0/count", json!(1u64 << 40), "the limit is"),
        ("/nodes", json!({}), "it is glTF 1.0"),
        ("/images/0/uri", json!("lost.png"), "lost.png, which is not there"),
        ("/asset", json!(1), "not valid glTF 2.0"),
    ];
    for (place, value, expected) in faults {
        let mut scene = whole();
        *scene.json.pointer_mut(place).unwrap() = value;
        let error = scene.import().unwrap_err().to_string();
        assert!(error.contains("hero.gltf: ") && error.contains(expected), "{error}");
    }
    let mut scene = whole();
    scene.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    assert!(scene.import().unwrap_err().to_string().contains("without compression"));
}

#[test]
fn channels_that_move_no_vertex_are_ignored_and_morphs_are_named() {
    let mut scene = whole();
    scene.animate((1, "weights"), "LINEAR", &[[0.]], &[[0.]]);
    let pointer = json!({"sampler": 0, "target": {"path": "pointer"}});
    push(&mut scene.json["animations"][0]["channels"], pointer);
    assert_eq!(scene.import().unwrap().actions[0].tod, whole().import().unwrap().actions[0].tod);
    scene.animate((1, "weights"), "LINEAR", &[[0.]], &[[0.5]]);
    assert_eq!(
        scene.import().unwrap().notes,
        ["shape keys do not move, so [\"Go\"] play without theirs"]
    );
    scene.json["animations"][0]["channels"].as_array_mut().unwrap().remove(0);
    let still = scene.import().unwrap();
    assert!(!still.animated && still.notes[0].contains("shape keys do not move"));
}

#[test]
fn converted_files_are_named_after_the_output_whatever_the_animations_are_called() {
    let (mut scene, folder) = (whole(), tempfile::tempdir().unwrap());
    let names = |scene: &Scene, output: &str| -> Vec<_> {
        let files = convert(&scene.save(folder.path()), output.as_ref(), None).unwrap().files;
        files.into_iter().map(|(path, _)| path.to_str().unwrap().to_owned()).collect()
    };
    assert_eq!(names(&scene, "a.tmd"), ["a.tmd", "a-tex0.tim", "a.tod"]);
    assert_eq!(names(&scene, "a.TOD"), ["a.TOD"]);
    let mut second = scene.json["animations"][0].clone();
    second["name"] = json!("../gö");
    push(&mut scene.json["animations"], second);
    assert_eq!(names(&scene, "a.tmd"), ["a.tmd", "a-tex0.tim", "a-go.tod", "a-go_2.tod"]);
}

#[test]
fn descriptions_count_what_the_files_hold() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("a.tmd");
    for (path, bytes) in convert(&whole().save(folder.path()), &output, None).unwrap().files {
        fs::write(path, bytes).unwrap();
    }
    let facts = |name: &str, keys: &[&str]| -> Value {
        let facts = describe(&folder.path().join(name)).unwrap();
        keys.iter().map(|key| facts[key].clone()).collect()
    };
    assert_eq!(
        facts("a.tmd", &["kind", "objects", "vertices", "primitives"]),
        json!(["tmd", 1, 4, 1])
    );
    assert_eq!(facts("a.tod", &["kind", "frames", "objects"]), json!(["tod", 7, 2]));
    assert_eq!(facts("hero.gltf", &["kind", "animations"]), json!(["gltf", {"Go": 7}]));
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
        Value::Number(_) => vec![value],
        _ => Vec::new(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(5), ..Default::default() })]

    #[test]
    fn damage_gives_an_error_or_sound_files(
        changes in prop::collection::vec((any::<Index>(), prop_oneof![0..8u64, any::<u64>()]), 0..3),
        floats in prop::collection::vec((any::<Index>(), any::<u32>()), 0..3),
    ) {
        let mut scene = whole();
        for (place, value) in changes {
            let mut numbers = numbers(&mut scene.json);
            let place = place.index(numbers.len());
            *numbers[place] = json!(value);
        }
        for (place, bits) in floats {
            let at = place.index(scene.buffer.len() / 4) * 4;
            scene.buffer[at..at + 4].copy_from_slice(&bits.to_le_bytes());
        }
        if let Ok(import) = scene.import() {
            prop_assert!(Tmd::parse(&import.tmd).is_ok());
            prop_assert!(import.actions.iter().all(|action| Tod::parse(&action.tod).is_ok()));
        }
    }
}
