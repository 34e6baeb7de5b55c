//! What the build does for still models: sides, swatches, textures, pieces and budgets.

use clutch_assets::model::{Compiled, Import};
use clutch_core::color::Rgb;
use clutch_core::math::Angle;
use clutch_core::model::{Matrix, Pose, Shape, Transform, Vec3};
use clutch_core::order::Order;
use clutch_core::palette::Effect;
use serde_json::json;
use test_support::model::samples::{obj_ball, obj_box};

use crate::manifest::{constants, pack};
use crate::obj::{self, area};
use crate::scene::{polygons, Scene, SQUARE};

fn compiled(scene: &Scene) -> Compiled {
    Compiled::open(&scene.save(tempfile::tempdir().unwrap().path())).unwrap()
}

fn chequered(repeats: f32) -> Scene {
    let mut scene = Scene::of(&SQUARE);
    let pixels: Vec<_> =
        (0..16).map(|at| [[255, 0, 0, 255], [0, 0, 255, 255]][(at + at / 4) % 2]).collect();
    scene.texture(4, &pixels, &SQUARE.map(|[x, y, _]| [x * repeats, 1.0 - y]));
    scene
}

#[test]
fn only_backs_that_can_be_seen_are_kept() {
    let (cube, room) = (obj_box("cube", [0.0; 3], [1.0; 3]), obj_box("room", [-2.0; 3], [3.0; 3]));
    let area_of = |text: &str| area(&obj::open(text, "").unwrap()).round();
    assert_eq!(area_of(&cube), 6.0);
    assert_eq!(area_of(&room), 150.0);
    // A cup shows its inside, and so does a room with something in it.
    assert_eq!(area_of(cube.trim_end().rsplit_once('\n').unwrap().0), 10.0);
    assert_eq!(area_of(&(room + &cube)), 306.0);
}

#[test]
fn swatches_become_colours_that_can_be_changed() {
    let mut scene = Scene::of(&SQUARE);
    // The left column fades from red to black, and the right one is blue.
    let pixels: Vec<_> =
        (0..32u8).flat_map(|y| [[248 - 8 * y, 0, 0, 255], [0, 0, 248, 255]]).collect();
    scene.texture(2, &pixels, &SQUARE.map(|[_, y, _]| [0.25, 1.0 - y]));
    let model = compiled(&scene);
    let faces = model.faces(None).unwrap();
    assert!(model.textures.is_empty() && faces[0].face.texture.is_none());
    for corner in faces[0].face.used_corners() {
        assert_eq!(corner.color, Rgb::new(if corner.position[1] == 0 { 4 } else { 252 }, 4, 4));
    }
    let turned = model.meshes().colors().with(&[Effect::permute(Order::Grb)]);
    assert!(turned.iter().any(|color| color.r < 8 && color.g > 240));
    assert_eq!(compiled(&chequered(1.0)).textures.len(), 1, "a pattern is no swatch");
}

#[test]
fn a_repeating_texture_is_cut_along_its_own_lines() {
    let import =
        Import::open(&chequered(3.0).save(tempfile::tempdir().unwrap().path()), None).unwrap();
    assert_eq!(
        polygons(&import, 0).iter().map(|polygon| polygon.shape).collect::<Vec<_>>(),
        [Shape::Quad; 3]
    );
    assert_eq!(compiled(&chequered(3.0)).faces(None).unwrap().len(), 3);
}

#[test]
fn the_edge_texels_of_a_small_texture_are_as_wide_as_the_rest() {
    let model = compiled(&chequered(1.0));
    let (texture, faces) = (&model.textures[0], model.faces(None).unwrap());
    let right = faces[0].face.used_corners().iter().map(|corner| corner.uv[0]).max().unwrap();
    // The GPU steps evenly from corner to corner, and rounds to the nearest texel.
    let texel = |x: usize| (x * usize::from(right) + 32) / 64;
    let row: Vec<_> =
        (0..64).map(|x| texture.cells[texel(x) / 4] >> (texel(x) % 4 * 4) & 15).collect();
    assert_eq!(row.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>(), [16; 4]);
}

#[test]
fn models_that_name_one_texture_share_it_and_the_manifest_can_size_it() {
    let folder = tempfile::tempdir().unwrap();
    chequered(1.0).save(folder.path());
    let (made, source) = pack(
        folder.path(),
        "file = 'hero.gltf'\n[[model]]\nfile = 'hero.gltf'\nname = 'twin'\nscale = 99",
    )
    .unwrap();
    assert_eq!(made.units.iter().filter(|unit| unit.art().is_some()).count(), 1);
    assert!(constants(&source).contains(&"TWIN_TEXTURE_0"));

    let (made, _) =
        pack(folder.path(), "file = 'hero.gltf'\ntexture_depth = 16\ntexture_size = 2").unwrap();
    assert_eq!(made.units[1].vram_bytes(), 2 * 2 * 2);
    for (key, expected) in [
        ("texture_depth = 5", "4, 8 or 16"),
        ("triangles = [5, 9]", "that fall"),
        ("sides = 'all'", "front"),
    ] {
        let error =
            pack(folder.path(), &format!("file = 'hero.gltf'\n{key}")).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn repeated_pieces_are_stored_once_and_nodes_keep_their_pivots_and_markers() {
    let fan: Vec<_> = (0..200u8)
        .map(f32::from)
        .flat_map(|n| [[0., n / 8., 0.], [0.1, n / 8., 0.], [0., n / 8., 1.]])
        .collect();
    let (mut scene, turn) = (Scene::of(&fan), [0.0, 0.5f64.sqrt(), 0.0, 0.5f64.sqrt()]);
    let once = compiled(&scene);
    scene.json["nodes"] = json!([
        {"children": [1, 2, 3]}, {"mesh": 0, "name": "left"}, {"mesh": 0, "name": "wheel", "translation": [4, 0, 0], "rotation": turn},
        {"name": "spawn", "translation": [1, 2, 3], "rotation": turn},
    ]);
    let model = compiled(&scene);
    assert!(model.words.len() < once.words.len() * 5 / 4);
    assert_eq!(
        model.markers,
        [(
            "spawn".into(),
            Transform::new(Matrix::heading(-Angle::QUARTER), Vec3::new(256, -512, -768))
        )]
    );
    let corners = |mesh: usize| {
        model
            .meshes()
            .get(mesh)
            .unwrap()
            .faces()
            .flat_map(|face| face.corners.map(|corner| Vec3::from(corner.position)))
            .collect::<Vec<_>>()
    };
    assert!(
        corners(0).contains(&Vec3::new(0, 0, -256)) && corners(1).contains(&Vec3::new(1280, 0, 0))
    );

    let mut pose = Pose::<8>::new();
    pose.seek(&model.rest.as_ref().unwrap().action(), 0).unwrap();
    pose.turn(
        model.parts.iter().find(|part| part.0 == "wheel").unwrap().1,
        Matrix::heading(Angle::HALF),
    );
    let place = |model_id| pose.parts().find(|part| part.model_id == model_id).unwrap().transform;
    assert_eq!(
        (place(1), place(2) * Vec3::new(1280, 0, 0)),
        (Transform::IDENTITY, Vec3::new(768, 0, 0))
    );
}

#[test]
fn a_budget_gives_simpler_versions_that_keep_the_shape() {
    let folder = tempfile::tempdir().unwrap();
    let model = Compiled::open_with(&obj_ball(folder.path()), "triangles = [300, 60]").unwrap();
    let mesh = model.meshes().get(0).unwrap();
    for (error, range) in [(0, 250..=300), (200, 40..=60)] {
        let faces: Vec<_> = mesh.sorted_faces(&[], error).map(|(face, _)| face).collect();
        let triangles: usize = faces.iter().map(|face| face.used_corners().len() - 2).sum();
        assert!(range.contains(&triangles), "{triangles}");
        let reach = |axis: usize| {
            faces
                .iter()
                .flat_map(|face| face.used_corners())
                .map(|corner| corner.position[axis])
                .max()
                .unwrap()
        };
        assert!((0..3).all(|axis| reach(axis) > 210));
    }
}
