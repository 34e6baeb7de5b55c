//! Imported models on the console, against the ray caster and its depth buffer.

use clutch_assets::model::{ClipData, Compiled, PlacedFace};
use clutch_core::model::{Pose, Vec3};
use emulated_tests::picture_path;
use test_support::model::depth::{imported_models, sphere};
use test_support::model::samples::{stacked_platforms, worm};

use crate::files::Poly;
use crate::job::Instance;
use crate::reference;
use crate::stage::{are_alike, at, perform_words, strays, Scene};

/// `face` for the ray caster, without any texture.
pub fn poly(PlacedFace { face, points, transform, .. }: &PlacedFace) -> Poly {
    let is_flat = face.used_corners().iter().all(|corner| {
        (corner.normal, corner.color) == (face.corners[0].normal, face.corners[0].color)
    });
    Poly {
        mode: 0x20 | if points.len() == 4 { 8 } else { 0 } | if is_flat { 0 } else { 0x10 },
        flag: if face.lit { 4 } else { 1 },
        points: points.iter().map(|point| point.to_array().map(|part| part as i16)).collect(),
        normals: face.corners.map(|corner| (transform.matrix * Vec3::from(corner.normal)).unit()),
        colors: face.corners.map(|corner| [corner.color.r, corner.color.g, corner.color.b]),
        ..Poly::default()
    }
}

/// Its meshes, and the skeleton and the clip of its first action.
pub fn words(model: &Compiled) -> [&[u32]; 3] {
    match model.clips.first().map(|clip| &clip.data) {
        Some(ClipData::Keys(keys)) => [&model.words, &keys.skeleton, &keys.clip],
        _ => [&model.words, &[], &[]],
    }
}

/// Draws `instances` of `model`, at `frame` of its first action, and checks that at most `percent` of
/// their pixels differ from the reference's. The pose must be the host's, bit for bit.
#[track_caller]
fn check(
    name: &str,
    model: &Compiled,
    frame: u32,
    instances: &[Instance],
    percent: usize,
    change: impl Fn(&mut Scene),
) {
    let action = model.clips.first().map(|clip| clip.action());
    let faces = model.faces(action.as_ref().map(|action| (action, frame))).unwrap();
    let instances: Vec<_> =
        instances.iter().map(|&instance| Instance { frame, ..instance }).collect();
    let mut scene = Scene::new(faces.iter().map(poly).collect(), &instances);
    change(&mut scene);
    // Texels of half brightness leave a face in its own colour, as the reference has it.
    let tim = |_| {
        [0x10, 2, 12 + 2 * 256 * 256, 640, 256 << 16 | 256]
            .into_iter()
            .chain([0x4210_4210; 128 * 256])
            .flat_map(u32::to_le_bytes)
            .collect()
    };
    let tims: Vec<_> = model.textures.iter().map(tim).collect();
    let ((actual, text), expected) = (
        perform_words(&scene.job, &instances, words(model), &[], &[], &tims),
        reference::render(&scene),
    );
    actual.save(picture_path(&format!("imported-{name}"))).unwrap();
    expected.save(picture_path(&format!("imported-{name}.expected"))).unwrap();
    assert!(text.contains("overflowed 0") && !text.contains("refused"), "{text}");
    if let Some(action) = &action {
        let mut pose = Pose::<64>::new();
        pose.seek(action, frame).unwrap();
        let hash = pose
            .parts()
            .flat_map(|part| part.transform.to_words())
            .fold(0, |hash: u32, word| hash.rotate_left(5) ^ word);
        assert!(text.contains(&format!("pose {hash}\n")), "{name}: {text}");
    }
    let background = [16, 8, 0].map(|shift| (scene.job.background >> shift) as u8);
    let drawn = expected.pixels().iter().filter(|&&pixel| !are_alike(pixel, background)).count();
    let wrong = strays(&actual, &expected, 1, are_alike)
        .len()
        .max(strays(&expected, &actual, 1, are_alike).len());
    assert!(
        drawn > 500 && 100 * wrong <= percent * drawn,
        "{name}: {wrong} of {drawn} pixels are wrong"
    );
}

fn bending_worm() -> Compiled {
    Compiled::open(&worm(tempfile::tempdir().unwrap().path(), true, |_, _| {})).unwrap()
}

fn one_light(scene: &mut Scene) {
    scene.job.lights[1] = [0; 4];
}

#[test]
fn a_skin_is_tinted_fogged_mirrored_and_scaled() {
    let turned = |position, tint| Instance { angles: [200, 500, 0], tint, ..at(position) };
    let instances = [
        turned([-200, 100, 700], 0xFF_4020),
        turned([300, 500, 1900], 0x40_FF40),
        Instance { scale: [-5000, 5000, 5000], ..turned([150, 100, 900], 0x40_80FF) },
        Instance { scale: [40_000; 3], ..turned([5000, 2000, 12_000], 0xFF_FFFF) },
    ];
    check("skin-lights", &bending_worm(), 20, &instances, 1, |_| {});
    check("skin-fog", &bending_worm(), 20, &instances[..3], 1, |scene| {
        one_light(scene);
        scene.job.fog = [800, 3000, 0xC0_C0C0];
    });
}

#[test]
fn a_skin_is_clipped_where_it_passes_the_camera() {
    // At the usual scale, a unit of rounding would cover several pixels so near the camera.
    let folder = tempfile::tempdir().unwrap();
    let large = Compiled::open_with(&worm(folder.path(), true, |_, _| {}), "scale = 4096").unwrap();
    let instance = Instance { angles: [900, 300, 0], ..at([960, 640, 3680]) };
    check("skin-near", &large, 10, &[instance], 2, one_light);
}

#[test]
fn a_level_is_right_from_afar_and_from_within() {
    let level = Compiled::open(&stacked_platforms(tempfile::tempdir().unwrap().path())).unwrap();
    for (name, eye) in [("level-afar", [1500, -1900, -2400]), ("level-within", [700, -300, -800])] {
        check(name, &level, 0, &[at([0; 3])], 1, |scene| {
            one_light(scene);
            (scene.job.eye, scene.job.target) = (eye, [0, -200, 0]);
        });
    }
}

#[test]
#[ignore = "needs CLUTCH_IMPORTS"]
fn imports_look_as_a_depth_buffer_shows_them() {
    for path in imported_models().unwrap() {
        let bounds = |model: &Compiled| {
            let action = model.clips.first().map(|clip| clip.action());
            sphere(&model.faces(action.as_ref().map(|action| (action, 1))).unwrap())
        };
        // A large model must fit the depths that there are.
        let mut model = Compiled::open(&path).unwrap();
        if bounds(&model).1 > 8000.0 {
            let scale = model.scale.unwrap() * 8000.0 / bounds(&model).1;
            model = Compiled::open_with(&path, &format!("scale = {scale:?}")).unwrap();
        }
        // A small one is drawn larger, or rounding to whole units would move its edges by pixels.
        let (centre, radius) = bounds(&model);
        let zoom = (2000.0 / radius).clamp(1.0, 7.0).floor();
        let (centre, radius) = (centre * zoom, radius * zoom);
        let instance = Instance { scale: [4096 * zoom as i32; 3], ..at([0; 3]) };
        // Seen whole, a level has many edges that are thinner than a pixel.
        let name = path.file_stem().unwrap().to_str().unwrap();
        check(name, &model, 1, &[instance], if name == "level" { 4 } else { 1 }, |scene| {
            one_light(scene);
            scene.job.target = centre.to_array().map(|part| part as i32);
            scene.job.eye =
                [0, 1, 2].map(|axis| (centre[axis] + radius * [1.5, -1.4, -3.0][axis]) as i32);
            (scene.job.projection, scene.job.near, scene.job.far) = (420, 1, (5.0 * radius) as u32);
        });
    }
}
