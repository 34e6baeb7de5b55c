//! Hierarchy, axes, winding, scale and animation.

use std::f32::consts::FRAC_1_SQRT_2;

use clutch_core::model::{Tmd, Tod};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::scene::{distance, posed, Point, Scene, SQUARE};

const TRIANGLE: [[f32; 3]; 3] = [[0., 0., 0.], [1., 0., 0.], [0., 0.5, 0.25]];

/// A node that turns about `axis` and moves, evenly, for one second.
#[derive(Clone, Debug)]
struct Joint {
    axis: Point,
    angles: [f64; 2],
    places: [Point; 2],
    scale: Point,
}

impl Joint {
    /// Rodrigues' formula, which shares nothing with quaternions or Euler angles.
    fn apply(&self, point: Point, t: f64) -> Point {
        let (k, v) = (self.axis, [0, 1, 2].map(|i| point[i] * self.scale[i]));
        let (sin, cos) = (self.angles[0] + t * (self.angles[1] - self.angles[0])).sin_cos();
        let along = (k[0] * v[0] + k[1] * v[1] + k[2] * v[2]) * (1.0 - cos);
        [0, 1, 2].map(|i| {
            let cross = k[(i + 1) % 3] * v[(i + 2) % 3] - k[(i + 2) % 3] * v[(i + 1) % 3];
            let moved = self.places[0][i] + t * (self.places[1][i] - self.places[0][i]);
            v[i] * cos + cross * sin + k[i] * along + moved
        })
    }

    fn quaternions(&self) -> [[f32; 4]; 2] {
        self.angles.map(|angle| {
            let ([x, y, z], (sin, cos)) = (self.axis, (angle / 2.0).sin_cos());
            [x * sin, y * sin, z * sin, cos].map(|part| part as f32)
        })
    }
}

fn joint() -> impl Strategy<Value = Joint> {
    let point = || [-1.0..1.0, -1.0..1.0, -1.0..1.0];
    let factor = || prop_oneof![3 => Just(1.0), 2 => 0.7..1.4, 1 => Just(-1.0)];
    let axis = prop_oneof![point(), Just([0.0, 1.0, 0.0])];
    let start = prop_oneof![-3.2..3.2, Just(std::f64::consts::FRAC_PI_2)];
    (axis, start, -3.0..3.0, [point(), point()], [factor(), factor(), factor()]).prop_map(
        |(axis, start, turn, places, scale)| {
            let axis = axis.map(|part| part / distance(axis, [0.0; 3]));
            Joint { axis, angles: [start, start + turn], places, scale }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(5), ..Default::default() })]

    #[test]
    fn a_chain_lies_where_gltf_puts_it_and_faces_the_same_way(
        joints in prop::collection::vec(joint(), 1..5),
        frame in 0..=30u32,
        animated: bool,
    ) {
        let mut scene = Scene::of(&TRIANGLE);
        let node = |(index, joint): (usize, &Joint)| json!({
            "mesh": 0, "scale": joint.scale, "translation": joint.places[0],
            "rotation": joint.quaternions()[0],
            "children": (index + 1..joints.len()).take(1).collect::<Vec<_>>(),
        });
        scene.json["nodes"] = joints.iter().enumerate().map(node).collect();
        for (index, joint) in joints.iter().enumerate().filter(|_| animated) {
            let places = joint.places.map(|place| place.map(|part| part as f32));
            scene.animate((index, "rotation"), "LINEAR", &[[0.], [1.]], &joint.quaternions());
            scene.animate((index, "translation"), "LINEAR", &[[0.], [1.]], &places);
        }
        let t = if animated { f64::from(frame) / 30.0 } else { 0.0 };
        let parts = posed(&scene.import().unwrap(), frame);
        prop_assert_eq!(parts.len(), joints.len());
        for (index, corners) in parts.iter().enumerate() {
            let chain = &joints[..=index];
            let place = |point: [f32; 3]| {
                chain.iter().rev().fold(point.map(f64::from), |point, joint| joint.apply(point, t))
            };
            // Clockwise is glTF's order reversed, unless a mirror has reversed it already.
            let mut expected = TRIANGLE.map(place);
            if chain.iter().flat_map(|joint| joint.scale).product::<f64>() > 0.0 {
                expected.reverse();
            }
            for (corner, expected) in corners.iter().zip(expected) {
                prop_assert!(distance(*corner, expected) < 0.03, "{corner:?} {expected:?}");
            }
        }
    }
}

/// Where the triangle's first vertex, which is its node's origin, is along X at each frame.
fn xs(scene: &Scene, frames: [u32; 4]) -> [f64; 4] {
    let import = scene.import().unwrap();
    frames.map(|frame| posed(&import, frame)[0][2][0])
}

#[test]
fn steps_hold_and_change_on_the_frame_of_their_key() {
    let mut scene = Scene::of(&TRIANGLE);
    let values = [[1., 0., 0.], [2., 0., 0.], [4., 0., 0.]];
    scene.animate((0, "translation"), "STEP", &[[0.], [0.1], [1.]], &values);
    assert_eq!(xs(&scene, [0, 2, 3, 30]), [1.0, 1.0, 2.0, 4.0]);
}

#[test]
fn a_loop_whose_first_key_is_late_starts_at_that_key() {
    let mut scene = Scene::of(&TRIANGLE);
    let (times, values) =
        ([5., 15., 25.].map(|frame| [frame / 24.]), [0., 25., 0.].map(|x| [x, 0., 0.]));
    scene.animate((0, "translation"), "LINEAR", &times, &values);
    assert_eq!(scene.import().unwrap().actions[0].loop_frames, 25);
    assert_eq!(xs(&scene, [0, 1, 2, 25]), [0.0, 2.0, 4.0, 0.0]);
}

#[test]
fn a_spline_follows_its_tangents() {
    // x = t³ - t has the slopes -1 at 0 and 11 at 2.
    let mut scene = Scene::of(&TRIANGLE);
    let values = [99., 0., -1., 11., 6., 99.].map(|x| [x, 0., 0.]);
    scene.animate((0, "translation"), "CUBICSPLINE", &[[0.], [2.]], &values);
    assert_eq!(xs(&scene, [15, 30, 45, 60]), [-0.375, 0.0, 1.875, 6.0]);
}

#[test]
fn a_turn_takes_the_short_way_whatever_the_sign_of_its_key() {
    let mut scene = Scene::of(&TRIANGLE);
    let keys = [[0., 0., 0., 1.], [0., 0., -FRAC_1_SQRT_2, -FRAC_1_SQRT_2]];
    scene.animate((0, "rotation"), "LINEAR", &[[0.], [1.]], &keys);
    let tip = posed(&scene.import().unwrap(), 10)[0][1];
    assert!(distance(tip, [0.866, 0.5, 0.0]) < 0.005, "{tip:?}");
}

#[test]
fn scales_far_past_a_tods_range_are_kept() {
    let mut scene = Scene::of(&TRIANGLE);
    scene.json["nodes"] = json!([{"scale": [0.001, 0.001, 0.001], "children": [1]}, {"mesh": 0}]);
    scene.animate((1, "scale"), "LINEAR", &[[0.], [1.]], &[[0.; 3], [4000.; 3]]);
    let import = scene.import().unwrap();
    assert_eq!([0, 15, 30].map(|frame| posed(&import, frame)[0][1][0]), [0.0, 2.0, 4.0]);
}

#[test]
fn a_loop_leaves_out_a_last_frame_that_repeats_the_first() {
    for (end, expected) in [(0., 30), (1., 31)] {
        let mut scene = Scene::of(&TRIANGLE);
        let values = [0., 2., end].map(|x| [x, 0., 0.]);
        scene.animate((0, "translation"), "LINEAR", &[[0.], [0.5], [1.]], &values);
        let action = &scene.import().unwrap().actions[0];
        assert_eq!((Tod::parse(&action.tod).unwrap().length(), action.loop_frames), (31, expected));
    }
}

#[test]
fn moving_nodes_share_their_mesh_and_empty_ones_are_left_out() {
    let mut scene = Scene::of(&SQUARE);
    scene.json["nodes"] = json!([
        {"children": [1, 2, 3]}, {"name": "Lamp"}, {"mesh": 0, "name": "Left"},
        {"mesh": 0, "name": "Right", "matrix": [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1]},
    ]);
    scene.animate((0, "translation"), "LINEAR", &[[0.]], &[[0., 2., 0.]]);
    let import = scene.import().unwrap();
    assert_eq!(Tmd::parse(&import.tmd).unwrap().object_count(), 1);
    assert_eq!(import.parts, [("Left".into(), 2), ("Right".into(), 3)]);
    assert!(posed(&import, 0)[1].contains(&[4.0, 3.0, 0.0]));
}

#[test]
fn the_scale_changes_only_for_what_would_not_fit_or_would_vanish() {
    for (size, expected) in [(0.1, 256.0), (80.0, 256.0), (1000.0, 16.0), (0.001, 262_144.0)] {
        let import =
            Scene::of(&SQUARE.map(|point| point.map(|part| part * size))).import().unwrap();
        assert_eq!((import.scale, import.notes.is_empty()), (expected, expected == 256.0));
    }
}

#[test]
fn a_skin_that_does_not_bend_moves_with_its_bone() {
    let mut scene = Scene::of(&TRIANGLE);
    scene.json["nodes"] = json!([{"children": [1, 2]}, {"mesh": 0, "skin": 0}, {}]);
    let unbind =
        scene.accessor(&[[1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., -1., 0., 0., 1.]]);
    scene.json["skins"] = json!([{"joints": [2], "inverseBindMatrices": unbind}]);
    scene.attribute("JOINTS_0", &[[0.; 4]; 3]);
    scene.attribute("WEIGHTS_0", &[[1., 0., 0., 0.]; 3]);
    scene.animate((2, "translation"), "LINEAR", &[[0.], [1.]], &[[1., 0., 0.], [4., 0., 0.]]);
    assert_eq!(xs(&scene, [0, 10, 20, 30]), [0.0, 1.0, 2.0, 3.0]);
}
