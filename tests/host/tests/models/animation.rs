//! Poses on the console, and the files that it refuses.

use crate::files::{tmd, tod, Moment, Step};
use crate::job::Instance;
use crate::shapes::cuboid;
use crate::stage::{at, perform, Scene};

fn coordinate(add: bool, degrees: [i32; 3], shift: [i32; 3]) -> Step {
    Step::Coordinate {
        add,
        turn: Some(degrees.map(|angle| angle * 4096)),
        scale: None,
        shift: Some(shift),
    }
}

/// A waist (object 4) with two legs of three parts, which then kick, shrink, fade and fall off.
fn kick() -> Vec<Moment> {
    let parents = [2, 3, 4, 0, 4, 5, 6];
    let shifts = [
        [0, 150, 0],
        [0, 150, 0],
        [-70, 70, 0],
        [0, -170, 0],
        [70, 70, 0],
        [0, 150, 0],
        [0, 150, 0],
    ];
    let setup = (1..8).zip(parents).zip(shifts).flat_map(|((id, parent), shift)| {
        [Step::Create, Step::Model(id), Step::Parent(parent), coordinate(false, [0; 3], shift)]
            .map(|step| (id, step))
    });
    let swing = vec![
        (3, coordinate(true, [-15, 0, 12], [0; 3])),
        (2, coordinate(true, [10, 0, 0], [0; 3])),
        (4, coordinate(true, [0, 12, 0], [0, -5, 0])),
    ];
    let shrink = Step::Coordinate { add: true, turn: None, scale: Some([3000; 3]), shift: None };
    let flags = |set| Step::Attributes { keep: !0, set };
    let mirror = Step::Matrix([-3547, -2048, 0, -2048, 3547, 0, 0, 0, 4096], [70, 70, 0]);
    vec![
        (0, setup.collect()),
        (1, swing.clone()),
        (2, swing),
        (4, vec![(3, shrink), (5, mirror), (9, Step::Other(7, 5))]),
        (5, vec![(2, flags(1 << 31)), (6, flags(1 << 6)), (7, flags(5 << 28))]),
        (6, vec![(1, Step::Remove), (4, Step::Model(1))]),
    ]
}

#[test]
fn seven_parts_from_four_meshes_follow_floating_point() {
    for baked in [0, 1] {
        let instances = [2, 0, 6, 4, 5, 3].into_iter().zip(0..).map(|(frame, n)| Instance {
            frame,
            baked,
            angles: [0, 150 * n - 300, 0],
            scale: [if n == 5 { 3000 } else { 4096 }; 3],
            tint: 0x40_FF80 << (n % 3 * 4) & 0xFF_FFFF | 0x20_2020,
            ..at([n % 3 * 600 - 600, n / 3 * 640 - 350, 1500])
        });
        let mut scene = Scene::new(Vec::new(), &instances.collect::<Vec<_>>());
        let limb = |half| cuboid([0, 60, 0], [half, 50, half]);
        scene.objects = vec![
            cuboid([0, 20, -20], [30, 15, 50]),
            limb(25),
            limb(35),
            cuboid([0; 3], [90, 35, 45]),
        ];
        (scene.frames, scene.job.objects) = (kick(), [0, 1, 2, 3, 2, 1, 0, 0]);
        scene.check(&format!("legs{baked}"), 2);
    }
}

#[test]
fn the_console_refuses_bad_files() {
    let (model, animation) = (tmd(&[cuboid([0; 3], [50; 3])]), tod(1, &kick()));
    let changed = |at: usize, byte: u8| [&model[..at], &[byte], &model[at + 1..]].concat();
    let cycle = tod(1, &[(0, vec![(1, Step::Parent(2)), (2, Step::Parent(1))])]);
    let cases: [(&[u8], &[u8], &str); 6] = [
        (&changed(50, 24), &[], "offset 40: object 0, primitive 0: a vertex index is out of range"),
        (&changed(48, 24), &[], "offset 40: object 0, primitive 0: a normal index is out of range"),
        (&changed(43, 0x84), &[], "offset 40: object 0, primitive 0: only polygons, lines"),
        (&model[..model.len() - 1], &[], "offset 12: object 0: the file is cut short"),
        // One byte more of model leaves the animation unaligned.
        (
            &[&model[..], &[0]].concat(),
            &animation[..animation.len() - 1],
            &format!("offset {}: frame 5: the file is cut short", tod(1, &kick()[..5]).len()),
        ),
        (&model, &cycle, "offset 8: frame 0: an object is its own ancestor"),
    ];
    for (tmd, tod, message) in cases {
        let text = perform(&Scene::new(Vec::new(), &[]).job, &[at([0, 0, 500])], tmd, tod, &[]).1;
        assert!(text.contains(&format!("refused: {message}")), "{text}");
    }
}

#[test]
fn a_guest_that_poses_gets_its_rotation_back() {
    let state = emulated_tests::run("models-programs", "guest").snapshot().unwrap();
    assert_eq!([0, 1, 2, 3, 4].map(|word| state.variable("GTE/CR", word).unwrap()), [0; 5]);
}
