//! `pose_bone` and `foxes_30fps`.

use core::hint::black_box;

use bench_support::{held, report};
use clutch::math::Angle;
use clutch::model::{Camera, Matrix, Pose, Style, Transform, Vec3, View};
use clutch::{Console, Error, Static, Time};
use models_bench::lit_pixels;

use crate::assets::{FOX, FOX_JOINTS, FOX_PART_B_HEAD_05, FOX_WALK};

const MOST: usize = 30;
/// The file's skin has this many. The pose also has two nodes above them, which are not counted.
const SKIN_JOINTS: u32 = 24;

static POSES: Static<[Pose<FOX_JOINTS>; MOST]> = Static::new([const { Pose::new() }; MOST]);

pub fn measure(console: &mut Console) -> Result<(), Error> {
    let (fox, walk, mut pose) =
        (console.load(&FOX)?, black_box(&FOX_WALK), Pose::<FOX_JOINTS>::new());
    pose.play(walk, Time::ZERO)?;
    let head = |pose: &Pose<FOX_JOINTS>| pose.part(FOX_PART_B_HEAD_05).map(|part| part.transform);
    let (first, stopwatch) = (head(&pose), console.stopwatch());
    // The moments lie between keys, and go back as well as forward.
    (0..16).try_for_each(|step| pose.play(walk, Time::from_ticks(step * 2713 + 31)))?;
    report("pose_bone", stopwatch.cycles() / 16 / SKIN_JOINTS, "cycles");
    assert!(first.is_some() && head(&pose) != first);

    let camera = Camera::looking_at(Vec3::new(0, -1900, -2500), Vec3::new(0, -150, -150));
    let (view, mut time) = (black_box(View { camera, ..View::DEFAULT }), Time::ZERO);
    let place = |number: usize| {
        let at = Vec3::new(number as i32 % 5 * 520 - 1040, 0, number as i32 / 5 * 620 - 1050);
        Transform::new(Matrix::heading(Angle::degrees(35 + 11 * number as i32 % 30)), at)
    };
    let places: [_; MOST] = core::array::from_fn(place);
    let poses = POSES.take().unwrap();
    let mut frame = |console: &mut Console, count: usize| {
        time += console.delta();
        for (pose, start) in poses[..count].iter_mut().zip((0..).step_by(397)) {
            pose.play(walk, time + Time::from_ticks(start)).unwrap();
        }
        let mut frame = console.frame();
        let mut scene = frame.scene(&view);
        for (pose, place) in poses[..count].iter().zip(&places) {
            scene.draw_posed(&fox, pose, place, &Style::DEFAULT);
        }
    };
    let count = held(console, MOST, &mut frame);
    frame(console, count as usize);
    // About half of a fox's 576 triangles face the camera, and each takes 32 bytes.
    assert!(
        console.stats().packet_bytes > count * 200 * 32
            && lit_pixels(console) > count as usize * 300
    );
    let mut frame = console.frame();
    let scene = frame.scene(&view);
    for (place, end) in
        places[..count as usize].iter().flat_map(|place| [(place, -270), (place, 360)])
    {
        let at = scene.project(*place * Vec3::new(0, -200, end));
        assert!(
            at.is_some_and(|at| (0..320).contains(&at.x) && (0..240).contains(&at.y)),
            "a fox is off screen"
        );
    }
    report("foxes_30fps", count, "foxes");
    Ok(())
}
