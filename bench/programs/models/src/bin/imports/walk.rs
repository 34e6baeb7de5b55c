//! `kit_frame`: a knight runs the length of a level of kit pieces, in fog, with four others in view.

use core::hint::black_box;

use bench_support::report;
use clutch::math::Angle;
use clutch::model::{Camera, Fog, Matrix, Pose, Style, Transform, Vec3, View};
use clutch::{Console, Error, Rgb, Time};
use models_bench::lit_pixels;

use crate::assets::*;

/// From the spawn to the flag.
const LENGTH: i32 = 25 * 256;
const STRIDE: i32 = 32;
/// Where the others stand, from the knight.
const OTHERS: [Vec3; 4] = [
    Vec3::new(-300, 0, 100),
    Vec3::new(320, 0, 350),
    Vec3::new(-380, 0, 800),
    Vec3::new(260, 0, 1200),
];

pub fn measure(console: &mut Console) -> Result<(), Error> {
    let (level, knight, other) =
        (console.load(&LEVEL)?, console.load(&KNIGHT)?, console.load(&CHARACTER)?);
    let (mut knight_pose, mut other_pose) =
        (Pose::<KNIGHT_JOINTS>::new(), Pose::<CHARACTER_JOINTS>::new());
    let fog = black_box(Some(Fog { near: 1800, far: 4096, color: Rgb::BLACK }));
    let (mut worst, mut most_bytes, mut time, before) = (0, 0, Time::ZERO, console.stats());
    for along in (0..LENGTH).step_by(STRIDE as usize) {
        time += Time::from_ticks(Time::TICKS_PER_SECOND / 30);
        let feet = Vec3 { y: -13, ..LEVEL_MARKER_SPAWN.position } + Vec3::new(0, 0, along);
        let camera = Camera {
            far: 4096,
            ..Camera::looking_at(feet + Vec3::new(0, -480, -800), feet + Vec3::new(0, -150, 0))
        };
        let stopwatch = console.stopwatch();
        let mut frame = console.frame();
        let mut scene = frame.scene(&View { camera, fog, ..View::DEFAULT });
        scene.draw_all(&level, &Transform::IDENTITY, &Style::DEFAULT);
        knight_pose.play(&KNIGHT_HUMANARMATURE_RUN, time)?;
        scene.draw_posed(
            &knight,
            &knight_pose,
            &Transform::new(Matrix::heading(Angle::HALF), feet),
            &Style::DEFAULT,
        );
        for (number, &offset) in (0..).zip(&OTHERS) {
            other_pose.play(&CHARACTER_WALK, time + Time::millis(110 * number))?;
            scene.draw_posed(&other, &other_pose, &Transform::at(feet + offset), &Style::DEFAULT);
        }
        worst = worst.max(stopwatch.cycles());
        let is_on_screen = |&offset| {
            scene
                .project(feet + offset)
                .is_some_and(|at| (0..320).contains(&at.x) && (0..240).contains(&at.y))
        };
        assert!(OTHERS.iter().all(is_on_screen));
        drop(scene);
        drop(frame);
        most_bytes = most_bytes.max(console.stats().packet_bytes);
    }
    let after = console.stats();
    assert!(after.overflowed_frames == before.overflowed_frames && lit_pixels(console) > 320 * 50);
    report("kit_frame", worst, "cycles");
    report("kit_packets", most_bytes, "bytes");
    // The first frame follows a pause.
    report("kit_late_frames", (after.late_frames - before.late_frames).saturating_sub(1), "frames");
    Ok(())
}
