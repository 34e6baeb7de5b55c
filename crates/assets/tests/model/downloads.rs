//! What downloaded files bring with them: odd sizes and names, keyed cameras, and many actions.

use clutch_assets::model::Compiled;
use clutch_core::model::Repeat;
use serde_json::json;
use test_support::model::samples::{obj_box, worm};

use crate::obj;
use crate::scene::{push, Scene, SQUARE};

fn open(scene: &Scene, keys: &str) -> clutch_assets::Result<Compiled> {
    Compiled::open_with(&scene.save(tempfile::tempdir().unwrap().path()), keys)
}

fn moving(node: usize) -> Scene {
    let mut scene = Scene::of(&SQUARE);
    scene.json["nodes"] =
        json!([{"children": [1, 2, 3]}, {"mesh": 0}, {"camera": 0}, {"name": "spawn"}]);
    scene.animate((node, "translation"), "LINEAR", &[[0.], [1.]], &[[0.; 3], [1.; 3]]);
    scene
}

#[test]
fn a_height_sizes_a_skin_as_it_stands_at_rest() {
    let folder = tempfile::tempdir().unwrap();
    let path = worm(folder.path(), true, |_, _| {});
    // The worm is 1.5 m tall.
    assert_eq!(Compiled::open_with(&path, "height = 0.75").unwrap().scale, Some(128.0));
    for (keys, cause) in [("height = 0", "above 0"), ("height = 1\nscale = 9", "both set")] {
        assert!(Compiled::open_with(&path, keys).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_level_whose_camera_moves_is_still_and_so_is_one_with_no_actions_listed() {
    for model in [open(&moving(2), ""), open(&moving(1), "actions = []")].map(Result::unwrap) {
        assert!(model.clips.is_empty() && model.markers.len() == 1 && model.surfaces.len() == 2);
    }
    assert_eq!(open(&moving(0), "").unwrap().clips.len(), 1);
}

#[test]
fn an_action_may_be_named_without_its_armature() {
    let mut scene = moving(1);
    scene.json["animations"][0]["name"] = json!("Armature|Jump");
    for keys in ["once = ['Jump']", "once = ['Jump']\nactions = [{ name = 'Jump' }]"] {
        assert_eq!(open(&scene, keys).unwrap().clips[0].repeat, Repeat::Once);
    }
    assert!(open(&scene, "once = ['ump']").is_err());
}

#[test]
fn a_character_with_76_actions_says_what_each_costs() {
    let mut scene = Scene::of(&SQUARE);
    let times: Vec<_> = (0..240u8).map(|frame| [f32::from(frame) / 30.0]).collect();
    let places: Vec<_> = (0..240u8).map(|frame| [f32::from(frame % 2), 0.0, 0.0]).collect();
    scene.animate((0, "translation"), "LINEAR", &times, &places);
    for number in 1..76 {
        let mut copy = scene.json["animations"][0].clone();
        copy["name"] = json!(format!("Move{number}"));
        push(&mut scene.json["animations"], copy);
    }
    // An action has a header of 8 bytes, 4 for its one joint, and 8 for each key.
    let notes = open(&scene, "").unwrap().notes.concat();
    assert!(notes.contains(&format!("its 76 actions take {} bytes", 76 * 1932)), "{notes}");
    assert!((1..76).all(|number| notes.contains(&format!("Move{number} 1932"))));
}

#[test]
fn an_accessor_that_is_read_over_and_over_is_refused() {
    let mut scene = moving(1);
    let zeros = json!({"componentType": 5126, "count": 1 << 20, "type": "SCALAR"});
    let output = push(&mut scene.json["accessors"], zeros);
    let animation = &mut scene.json["animations"][0];
    animation["samplers"][0]["output"] = json!(output);
    let channel = json!({"sampler": 0, "target": {"node": 1, "path": "weights"}});
    animation["channels"] = json!(vec![channel; 1000]);
    assert!(open(&scene, "").unwrap_err().to_string().contains("elements in all"));
}

#[test]
fn an_invisible_material_is_left_out_and_tr_is_the_opposite_of_d() {
    let cube =
        |name, x: f64| format!("usemtl {name}\n") + &obj_box(name, [x, 0., 0.], [x + 1., 1., 1.]);
    let text =
        ["mtllib my paint.mtl\n".into(), cube("none", 0.), cube("glass", 2.), cube("odd", 4.)];
    let mtl = "newmtl none\nd 0\nnewmtl glass\nTr 0.5\nnewmtl odd\nTr 1\n";
    for face in obj::open(&text.concat(), mtl).unwrap().faces(None).unwrap() {
        let x = face.points[0].x;
        assert!(x >= 512 && face.face.blend.is_some() == (x < 1024));
    }
}

#[test]
fn a_budget_that_cannot_be_met_and_too_many_named_nodes_are_noted() {
    let folder = tempfile::tempdir().unwrap();
    let cube =
        |n: u8| obj_box(&format!("cube{n}"), [n.into(), 0., 0.], [f64::from(n) + 0.5, 1., 1.]);
    let path = folder.path().join("row.obj");
    std::fs::write(&path, (0..130).map(cube).collect::<String>()).unwrap();
    let notes = Compiled::open_with(&path, "triangles = 10").unwrap().notes.concat();
    assert!(notes.contains("brought down to 10") && notes.contains("130 named nodes"), "{notes}");
}

#[test]
fn a_tmd_of_one_sprite_with_no_tim_is_a_model_with_a_note() {
    // The header, one object, a sprite of one texel, and its vertex.
    let words: [u32; 15] =
        [0x41, 0, 1, 40, 1, 0, 0, 28, 1, 0, 0x6C01_0200, 5 << 16, 0x7800 << 16, 0, 0];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dot.tmd");
    std::fs::write(&path, bytemuck::cast_slice(&words)).unwrap();
    let model = Compiled::open_with(&path, "").unwrap();
    assert!(model.faces(None).unwrap().len() == 1 && model.notes[0].contains("white dots"));
}
