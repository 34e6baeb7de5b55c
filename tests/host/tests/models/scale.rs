//! Scales that the GTE's matrix cannot hold, and viewports that do not all show.

use crate::files::{Poly, Step};
use crate::job::Instance;
use crate::shapes::{ball, cuboid, face, floor};
use crate::stage::{at, Scene};
use crate::textures::Tim;

fn scaled(scale: [i32; 3], position: [i32; 3]) -> Instance {
    Instance { scale: scale.map(|factor| 4096 * factor), angles: [200, 300, 0], ..at(position) }
}

#[test]
fn a_model_is_drawn_at_any_scale() {
    let instances = [
        scaled([20; 3], [-400, -20, 1000]),
        scaled([5; 3], [0, -40, 500]),
        scaled([-20, 8, 40], [300, 200, 1200]),
        scaled([1000; 3], [-9000, 9000, 40_000]),
    ];
    for width in [320, 640] {
        let mut scene = Scene::new(cuboid([0; 3], [4; 3]), &instances);
        (scene.job.width, scene.job.far) = (width, 65_535);
        scene.check(&format!("scaled{width}"), 2);
    }
    Scene::new(ball(200.0), &[scaled([30; 3], [5000, 0, 15_000])]).check("scaled-ball", 2);
}

#[test]
fn a_magnified_floor_is_clipped_and_subdivided() {
    let uv = [[4, 4], [20, 4], [4, 20], [20, 20]];
    let tile = Tim::FOUR_BIT.on(Poly { colors: [[128; 3]; 4], uv, ..face(0x2D, 1, [0, 0], 1) }, 0);
    let instance = Instance { scale: [50 * 4096; 3], ..at([0; 3]) };
    let mut scene = Scene::new(floor(&tile, 4, 30), &[instance]);
    (scene.tims, scene.job.eye, scene.job.target) =
        (vec![Tim::FOUR_BIT], [100, -150, -500], [-300, 0, 200]);
    scene.check("scaled-floor", 5);
}

#[test]
fn the_scales_of_an_instance_and_its_parts_multiply() {
    let grow = |add| Step::Coordinate {
        add,
        turn: None,
        scale: Some([4 * 4096; 3]),
        shift: Some([8, 0, 0]),
    };
    let instances = [
        scaled([3; 3], [-200, -100, 500]),
        scaled([20; 3], [400, -400, 3000]),
        Instance { frame: 1, ..scaled([1; 3], [0, 150, 600]) },
    ];
    let mut scene = Scene::new(cuboid([0; 3], [3; 3]), &instances);
    scene.frames =
        vec![(0, vec![(1, Step::Model(1)), (1, grow(false))]), (1, vec![(1, grow(true))])];
    scene.check("scaled-parts", 2);
}

#[test]
fn a_scene_is_centred_on_a_viewport_that_leaves_the_screen() {
    let mut scene = Scene::new(cuboid([0; 3], [100; 3]), &[scaled([1; 3], [0, 0, 900])]);
    scene.job.viewport = [100, 60, 340, 260];
    scene.check("viewport-off-screen", 2);
}
