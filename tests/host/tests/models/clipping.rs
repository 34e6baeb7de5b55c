//! Faces near the camera or past the screen's edge neither vanish, explode, warp nor crack.

use crate::files::Poly;
use crate::job::Instance;
use crate::reference::render;
use crate::shapes::{cuboid, face, floor};
use crate::stage::{at, Scene};
use crate::textures::Tim;

fn textured_floor(count: i32, half: i32) -> Scene {
    // The GPU takes whole texels, so only a span that halves evenly can be matched closely.
    let uv = [[4, 4], [20, 4], [4, 20], [20, 20]];
    let tile = Tim::FOUR_BIT.on(Poly { colors: [[128; 3]; 4], uv, ..face(0x2D, 1, [0, 0], 1) }, 0);
    Scene { tims: vec![Tim::FOUR_BIT], ..Scene::new(floor(&tile, count, half), &[at([0; 3])]) }
}

#[test]
fn floors_do_not_warp_or_crack() {
    let views = [
        (1, 500, [60, -330, -520], [0, 0, 0]),
        (4, 1500, [100, -150, -500], [-300, 0, 200]),
        (4, 1200, [10, -900, -300], [0, 0, 0]),
        (1, 30_000, [4000, -19_000, -29_000], [0, 0, 0]),
        (6, 300, [-20, -70, 33], [200, 0, 150]),
    ];
    for (index, (count, half, eye, target)) in views.into_iter().enumerate() {
        let mut scene = textured_floor(count, half);
        (scene.job.eye, scene.job.target, scene.job.far) = (eye, target, 65_535);
        scene.check(&format!("floor{index}"), 5);
    }
}

#[test]
fn without_subdivision_a_floor_does_warp() {
    let mut scene = textured_floor(1, 500);
    (scene.job.eye, scene.job.target, scene.job.warp) = ([0, -400, -1000], [0; 3], 255);
    let (actual, expected) = (scene.perform().0, render(&scene));
    let differing =
        (0..320 * 240).filter(|n| actual.word(n % 320, n / 320) != expected.word(n % 320, n / 320));
    assert!(differing.count() > 5000);
}

#[test]
fn a_room_is_closed_from_every_point_within() {
    let inside_out = |poly: Poly| Poly { flag: 2, ..poly };
    let room: Vec<_> = cuboid([0; 3], [600, 300, 900]).into_iter().map(inside_out).collect();
    let views = [
        ([0, 0, 0], [1, 0, 3]),
        ([560, 250, -800], [0, 0, 0]),
        ([-540, -240, 100], [-540, -240, 900]),
        ([0, 200, 780], [30, 300, 900]),
        ([100, 0, 100], [101, -300, 103]),
    ];
    for (index, (eye, target)) in views.into_iter().enumerate() {
        let mut scene = Scene::new(room.clone(), &[Instance { tint: 0x80_FFC0, ..at([0; 3]) }]);
        (scene.job.eye, scene.job.target, scene.job.projection) =
            (eye, target, [160, 256, 500][index % 3]);
        scene.check(&format!("room{index}"), 4);
    }
}

#[test]
fn the_near_plane_cuts_polygons_and_lines() {
    let mut polys = cuboid([0; 3], [150; 3]);
    for y in [-400, 350] {
        polys.push(Poly {
            points: vec![[-300, y, 900], [200, y / 2, -3000]],
            ..face(0x40, 1, [0, 0], 1)
        });
    }
    polys.push(Poly {
        points: vec![[-30_000, -420, 500], [30_000, -300, 500]],
        ..face(0x40, 1, [0, 0], 1)
    });
    let mut scene = Scene::new(polys, &[Instance { angles: [300, 400, 0], ..at([0, 0, 700]) }]);
    scene.job.near = 560;
    scene.check("near-plane", 2);
}

#[test]
fn boxes_slide_off_every_edge() {
    let places =
        [[-640, 0], [640, 100], [0, -480], [150, 500], [-700, -520], [2000, 0], [0, 3000], [0, 0]];
    let mut instances =
        places.map(|[x, y]| Instance { angles: [200, 300, 0], ..at([x, y, 1000]) }).to_vec();
    instances.extend([at([0, 0, -1000]), at([i32::MAX, 0, 1000]), at([0, i32::MIN, i32::MIN])]);
    Scene::new(cuboid([0; 3], [120; 3]), &instances).check("edges", 2);
}

#[test]
fn distant_things_do_not_saturate() {
    let places = [
        [0, 0, 60_000],
        [-34_000, 5000, 45_000],
        [40_000, -24_000, 50_000],
        [20_000, 14_000, 30_000],
    ];
    let instances = places.map(|place| Instance { angles: [200, 300, 0], ..at(place) });
    let mut scene = Scene::new(cuboid([0; 3], [4000; 3]), &instances);
    (scene.job.projection, scene.job.far) = (160, 65_535);
    scene.check("distant", 2);
}

#[test]
fn no_pixel_shows_between_the_pieces_of_faces() {
    let walls = cuboid([0; 3], [2000, 300, 3000]).into_iter().map(|poly| Poly { flag: 2, ..poly });
    let room = Scene::new(walls.collect(), &[at([0; 3])]);
    let views = [
        (textured_floor(12, 3000), [130, -260, -900], [300, 0, -650]),
        (textured_floor(2, 15_000), [-70, -40, 90], [-50, 0, 110]),
        (textured_floor(10, 750), [10, -90, 20], [-40, 0, 70]),
        (room.clone(), [1900, 250, -2800], [0, 0, 0]),
        (room, [-300, -240, 100], [-900, 100, 400]),
    ];
    for (index, (mut scene, eye, target)) in views.into_iter().enumerate() {
        (scene.job.eye, scene.job.target, scene.job.background) = (eye, target, 0xF8_00F8);
        let picture = scene.perform().0;
        let is_bare = |pixel: &&[u8; 3]| pixel.map(|channel| channel >> 3) == [31, 0, 31];
        assert_eq!(picture.pixels().iter().filter(is_bare).count(), 0, "view {index}");
    }
}
