//! What a model's units hold, beyond its meshes.

use std::fs;

use serde_json::json;

use crate::manifest::{constants, pack};
use crate::scene::{Scene, SQUARE};

#[test]
fn a_texture_stays_shared_when_one_of_its_models_changes() {
    let (mut scene, folder) = (Scene::of(&SQUARE), tempfile::tempdir().unwrap());
    let texels: [_; 16] =
        std::array::from_fn(|at| [at as u8 % 3 * 99, 99, at as u8 % 2 * 199, 255]);
    scene.texture(8, &texels, &SQUARE.map(|[x, y, _]| [x, y]));
    scene.save(folder.path());
    let textures = |scale: u32| {
        let keys = format!(
            "file = 'hero.gltf'\n[[model]]\nfile = 'hero.gltf'\nname = 'twin'\nscale = {scale}"
        );
        pack(folder.path(), &keys).unwrap().0.units.iter().flat_map(|unit| unit.art()).count()
    };
    assert_eq!([textures(200), textures(300)], [1, 1]);
}

#[test]
fn an_animated_part_collides_where_it_rests() {
    let (mut scene, folder) = (Scene::of(&SQUARE), tempfile::tempdir().unwrap());
    scene.json["nodes"][0]["translation"] = json!([3, 0, 0]);
    let collision = |scene: &Scene| {
        scene.save(folder.path());
        let (_, source) = pack(folder.path(), "file = 'hero.gltf'\ncollision = true").unwrap();
        fs::remove_dir_all(folder.path().join("clutch-art")).unwrap();
        let line = source.lines().find(|line| line.contains("Collision::embedded"));
        (line.unwrap().to_owned(), constants(&source).contains(&"HERO_COLLISION_2"))
    };
    let (still, _) = collision(&scene);
    scene.animate((0, "translation"), "LINEAR", &[[0.], [0.1]], &[[3., 0., 0.], [1.; 3]]);
    scene.json["animations"][0]["name"] = json!("Collision");
    assert_eq!(collision(&scene), (still, true));
}
