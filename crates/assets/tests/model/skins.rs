//! Skins, clips and poses, against places that are worked out here.

use std::collections::HashSet;
use std::f64::consts::FRAC_PI_2;

use clutch_assets::model::{convert, describe, ClipData, Compiled};
use clutch_core::math::{Angle, Fixed};
use clutch_core::model::{Action, Matrix, ModelError, Pose, Repeat, Tod, Vec3};
use clutch_core::time::Time;
use glam::{DMat3, DVec3};
use serde_json::json;
use test_support::model::depth::real;
use test_support::model::samples::{worm, WORM_RINGS};

fn open(is_animated: bool, change: impl Fn(usize, &mut [f32; 4])) -> Compiled {
    Compiled::open(&worm(tempfile::tempdir().unwrap().path(), is_animated, change)).unwrap()
}

fn id(model: &Compiled, name: &str) -> u16 {
    model.parts.iter().find(|(own, _)| own == name).unwrap().1
}

/// Checks the worm's vertices in `pose`, given how far it should lean and bend.
#[track_caller]
fn check(model: &Compiled, pose: &Pose<8>, lean: f64, bend: f64) {
    let faces: Vec<_> =
        model.meshes().get(0).unwrap().sorted_faces(pose.parts().as_slice(), 0).collect();
    let points: HashSet<_> = faces
        .iter()
        .flat_map(|(face, _)| face.used_corners())
        .map(|corner| corner.position)
        .collect();
    // Faces that had torn apart would have more corners than this.
    assert!((4 * 5..=4 * WORM_RINGS).contains(&points.len()));
    let expected = (0..4 * WORM_RINGS).map(|vertex| {
        let (x, z, pivot) = ([0.1, -0.1][vertex % 2], [0.1, -0.1][vertex / 2 % 2], DVec3::Y * 0.5);
        let at = DVec3::new(x, (vertex / 4) as f64 / 4.0, z);
        let bent =
            if vertex / 4 < 2 { at } else { DMat3::from_rotation_z(bend) * (at - pivot) + pivot };
        DMat3::from_rotation_x(lean) * bent * DVec3::new(256.0, -256.0, -256.0)
    });
    for point in points.into_iter().map(|point| real(point.into())) {
        let error = expected.clone().map(|other| other.distance(point)).fold(f64::MAX, f64::min);
        assert!(error < 4.0, "{point} is out by {error}");
    }
}

#[test]
fn a_skin_follows_its_strongest_bones_between_keys_and_in_any_order() {
    let (model, mut pose) = (open(true, |_, _| {}), Pose::<8>::new());
    assert_eq!((model.joints(), &model.notes), (4, &vec![]));
    for millis in [990, 0, 505, 17, 250, 249] {
        pose.play(&model.clips[0].action(), Time::millis(millis)).unwrap();
        check(&model, &pose, 0.0, FRAC_PI_2 * f64::from(millis) / 1000.0);
    }
    // Its 31 frames need only a few keys.
    assert!(model.clips[0].bytes() < 100, "{}", model.clips[0].bytes());
    let error = Pose::<3>::new().seek(&model.clips[0].action(), 0);
    assert_eq!(error, Err(ModelError::TooManyObjects(3, None)));
}

#[test]
fn a_cross_fade_takes_each_joint_part_of_the_way() {
    let (model, mut pose, end) = (open(true, |_, _| {}), Pose::<8>::new(), Time::seconds(1));
    let (bend, lean) = (model.clips[0].action(), model.clips[1].action());
    for (percent, share) in [(0, 0.0), (50, 0.5), (100, 1.0)] {
        pose.cross_fade((&bend, end), (&lean, end), Fixed::percent(percent)).unwrap();
        check(&model, &pose, FRAC_PI_2 * share, FRAC_PI_2 * (1.0 - share));
    }
}

#[test]
fn a_turned_bone_carries_its_children_and_what_hangs_from_them() {
    let (model, mut pose) = (open(true, |_, _| {}), Pose::<8>::new());
    pose.seek(&model.rest.as_ref().unwrap().action(), 0).unwrap();
    pose.turn(id(&model, "middle"), Matrix::rotation(Angle::ZERO, Angle::ZERO, -Angle::QUARTER));
    check(&model, &pose, 0.0, FRAC_PI_2);
    let hand = pose.part(id(&model, "high")).unwrap().transform;
    assert_eq!(hand * Vec3::new(0, -100, 0), Vec3::new(-228, -128, 0));
}

#[test]
fn stray_and_nan_weights_are_mended_with_a_note() {
    let model = open(true, |vertex, weights| match vertex {
        24 => *weights = [f32::NAN; 4],
        25 => *weights = [0.0; 4],
        1 => weights[2] = -1.0,
        _ => {}
    });
    assert_eq!(
        model.notes,
        ["mesh \"Worm\" has 3 vertices with stray or NaN weights, which were mended"]
    );
    let mut pose = Pose::<8>::new();
    pose.seek(&model.clips[0].action(), 30).unwrap();
    check(&model, &pose, 0.0, FRAC_PI_2);
}

#[test]
fn a_skin_with_no_animation_is_a_still_mesh_wherever_its_node_is() {
    let model = open(false, |_, _| {});
    assert!(model.clips.is_empty() && !model.meshes().get(0).unwrap().is_skin());
    let points: Vec<_> =
        model.faces(None).unwrap().into_iter().flat_map(|face| face.points).collect();
    assert!(
        points.contains(&Vec3::new(26, -384, 26)) && points.iter().all(|point| point.x.abs() == 26)
    );
}

#[test]
fn inspect_gives_the_bounds_that_the_actions_reach() {
    let facts = describe(&worm(tempfile::tempdir().unwrap().path(), true, |_, _| {})).unwrap();
    // Bent, a metre of it lies toward -X. Leaning, all of it lies toward the viewer.
    let near =
        |fact: &serde_json::Value, expected: i64| (fact.as_i64().unwrap() - expected).abs() <= 3;
    assert!(near(&facts["min"][0], -257) && near(&facts["min"][2], -385), "{facts}");
    assert_eq!(
        (&facts["joints"], &facts["animations"]),
        (&json!(4), &json!({"Bend": 31, "Lean": 31}))
    );
}

#[test]
fn a_tod_becomes_a_clip_that_poses_as_the_file_does() {
    let folder = tempfile::tempdir().unwrap();
    let conversion =
        convert(&worm(folder.path(), true, |_, _| {}), &folder.path().join("a.tmd"), None).unwrap();
    conversion.files.iter().for_each(|(path, bytes)| std::fs::write(path, bytes).unwrap());
    assert!(conversion.notes[0].contains("opens at its joints"));
    let model = Compiled::open(&folder.path().join("a.tmd")).unwrap();
    let (clip, file) = (
        model.clips.iter().find(|clip| clip.name == "a-bend").unwrap(),
        std::fs::read(folder.path().join("a-bend.tod")).unwrap(),
    );
    assert!(matches!(clip.data, ClipData::Keys(_)) && clip.bytes() < file.len() / 4);
    let (mut ours, mut theirs) = (Pose::<8>::new(), Pose::<8>::new());
    for frame in [30, 3, 17] {
        ours.seek(&clip.action(), frame).unwrap();
        theirs.seek(&Action::new("", Tod::parse(&file).unwrap(), Repeat::Once), frame).unwrap();
        let tips = |pose: &Pose<8>| {
            pose.parts()
                .map(|part| (part.id, part.model_id, part.transform * Vec3::new(0, -128, 0)))
                .collect::<Vec<_>>()
        };
        assert_eq!(tips(&ours).len(), 3);
        for (a, b) in tips(&ours).into_iter().zip(tips(&theirs)) {
            assert!((a.0, a.1) == (b.0, b.1) && (a.2 - b.2).length() <= 2, "{a:?} {b:?}");
        }
    }
}
