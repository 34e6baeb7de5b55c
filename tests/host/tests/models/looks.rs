//! Palettes, fog and levels of detail on imported models, shadows and billboards.

use std::fs;

use clutch_assets::model::Compiled;
use emulated_tests::{picture_path, run, Picture};
use test_support::model::samples::{obj_ball, worm};

use crate::files::Poly;
use crate::imported::{poly, words};
use crate::job::Instance;
use crate::reference;
use crate::stage::{are_alike, at, perform_words, strays, Scene};

/// A 4-bit TIM of a whole page, all of whose texels have `color`.
fn plain_tim(color: [u8; 3]) -> Vec<u8> {
    let entry = (0..3).map(|channel| u32::from(color[channel] >> 3) << (5 * channel)).sum::<u32>();
    let clut = [0x10, 8, 12 + 32, 480 << 16, 1 << 16 | 16].into_iter().chain([entry * 0x1_0001; 8]);
    let texels = [12 + 128 * 256, 640, 256 << 16 | 64].into_iter().chain([0; 32 * 256]);
    clut.chain(texels).flat_map(u32::to_le_bytes).collect()
}

fn textured_worm() -> Compiled {
    let folder = tempfile::tempdir().unwrap();
    let path = worm(folder.path(), true, |_, _| {});
    let chequer = Picture::from_fn(8, 8, |x, y| [[250, 0, 0], [0, 0, 250]][(x + y) % 2]);
    chequer.save(folder.path().join("skin.png")).unwrap();
    let paint = r#""images":[{"uri":"skin.png"}],"textures":[{"source":0}],
        "materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],"meshes""#;
    let json = fs::read_to_string(&path).unwrap().replace(r#""meshes""#, paint);
    fs::write(&path, json.replace(r#""indices":3"#, r#""indices":3,"material":0"#)).unwrap();
    Compiled::open(&path).unwrap()
}

#[test]
fn a_skin_takes_a_clut_row_and_a_recoloured_one_fades_through_its_own_rows() {
    // The stage puts the six orders of a palette's channels in its rows: RGB, RBG, GRB, GBR, BRG, BGR.
    let (own, other) = ([240, 128, 32], [200, 8, 96]);
    // The fog starts at 800, and each 400 units of it are one row. `recolor` picks the second TIM's CLUT.
    let cases = [
        ([3, 3], 0, 760, 0x80_20F0),
        ([0, 5], 0, 1600, 0x80_F020),
        ([0, 5], 1, 800, 0xC8_0860),
        ([0, 5], 1, 1200, 0xC8_6008),
        ([0, 5], 1, 2400, 0x60_C808),
        ([0, 3], 1, 3200, 0x08_60C8),
    ];
    let instances = cases.into_iter().zip(0..).map(|((rows, recolor, depth, tint), number)| {
        let position = [(number % 3 - 1) * depth * 3 / 8, number / 3 * depth * 3 / 10, depth];
        Instance { rows, recolor, tint, unlit: 1, frame: 20, ..at(position) }
    });
    let (model, instances) = (textured_worm(), instances.collect::<Vec<_>>());
    let faces = model.faces(Some((&model.clips[0].action(), 20))).unwrap();
    assert!(faces.iter().all(|face| face.face.texture.is_some()));

    // The reference has white faces that take each instance's tint, and no fog.
    let white = |face| Poly { colors: [[255; 3]; 4], ..poly(face) };
    let mut scene = Scene::new(faces.iter().map(white).collect(), &instances);
    let expected = reference::render(&scene);
    scene.job.fog = [800, 2800, 0xFF_FFFF];
    let tims = [own, other].map(plain_tim);
    let actual = perform_words(&scene.job, &instances, words(&model), &[], &[], &tims).0;
    actual.save(picture_path("imported-skin-cluts")).unwrap();
    for (.., tint) in cases {
        let color = [16, 8, 0].map(|shift| (tint >> shift) as u8);
        assert!(
            actual.pixels().iter().filter(|&&it| are_alike(it, color)).count() > 50,
            "{tint:x}"
        );
    }
    assert_eq!(strays(&actual, &expected, 1, are_alike), []);
    assert_eq!(strays(&expected, &actual, 1, are_alike), []);
}

#[test]
fn a_simpler_version_takes_over_where_it_is_within_a_pixel_and_a_half() {
    let folder = tempfile::tempdir().unwrap();
    let model = Compiled::open_with(&obj_ball(folder.path()), "triangles = [600, 120]").unwrap();
    let count = |error| model.meshes().get(0).unwrap().sorted_faces(&[], error).count();
    let error = (1..256).find(|&error| count(error) < count(0)).unwrap();
    let polys: Vec<_> = model.faces(None).unwrap().iter().map(poly).collect();
    // The ball's front is 256 units nearer than its middle.
    let [near, far] = [0.9, 1.25].map(|share| {
        let depth = 256 + (share * f64::from(error) * 256.0 / 1.5) as i32;
        let instances = [Instance { unlit: 1, ..at([0, 0, depth]) }];
        let scene = Scene::new(polys.clone(), &instances);
        let (actual, text) = perform_words(&scene.job, &instances, words(&model), &[], &[], &[]);
        let finest = reference::render(&scene);
        assert_eq!(strays(&actual, &finest, 2, are_alike), []);
        assert_eq!(strays(&finest, &actual, 2, are_alike), []);
        let bytes = text.lines().find_map(|line| line.strip_prefix("packet bytes "));
        bytes.unwrap().parse::<u32>().unwrap()
    });
    // The ordering table takes a little over 8 KiB of each, and a face takes at least 20 bytes.
    assert!(near > 8192 + 150 * 20 && far < 8192 + 100 * 24, "{near} and {far} bytes");
}

#[test]
fn shadows_and_billboards_fade_into_fog() {
    let mut session = run("models-programs", "fog");
    let picture = session.snapshot().unwrap().picture();
    picture.save(picture_path("models-fog")).unwrap();
    let (fog, texel) = ([64.0, 128.0, 192.0], 128.0);
    for (x, depth, thickness) in [(-250, 600, 0.0), (0, 1400, 0.5), (700, 2200, 1.0)] {
        // The camera is level, 250 units above the floor and 250 beneath the billboards.
        let pixel = |y: i32| {
            picture.pixels()[((120 + y * 256 / depth) * 320 + 160 + x * 256 / depth) as usize]
        };
        let shadow = fog.map(|level: f64| ((level + level * thickness) / 2.0) as u8);
        let billboard =
            fog.map(|level| (texel * (128.0 + (level - 128.0) * thickness) / 128.0) as u8);
        assert!(are_alike(pixel(250), shadow), "{:?} at {depth}", pixel(250));
        assert!(are_alike(pixel(-250), billboard), "{:?} at {depth}", pixel(-250));
    }
}

#[test]
fn a_shared_texture_stays_until_its_last_model_is_freed_in_the_executable_or_a_disc_level() {
    let session = run("models-programs", "sharing");
    let expected = "both 8192\none 8192\nnone 0\ntwice 16384\nfreed 0\nboth, and one twice 16384\n\
        freed 0\nlevel shares true\nas much as one model true\nlevel freed 0\nclutch: done\n";
    assert_eq!(session.text(), expected);
}
