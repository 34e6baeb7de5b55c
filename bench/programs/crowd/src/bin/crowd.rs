//! `crowd_30fps` and `crowd_live_30fps`: people who walk, with move checks, in the textured square, all on screen.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{held, report};
use clutch::model::Vec3;
use clutch::{Config, Console, Error, Time};
use showcase_crowd::{Poses, Shot, Stage, World, FLOOR, MOST_PEOPLE};

clutch::entry!(main);

/// The top of a jumping person's raised hands.
const HEIGHT: i32 = 680;
/// 13 boxes show about three sides each, and the smallest quad's packet has 24 bytes.
const LEAST_BYTES_EACH: u32 = 13 * 5 / 2 * 24;
const STEP: Time = Time::from_ticks(Time::TICKS_PER_SECOND / 30);

fn main() -> Result<(), Error> {
    let mut console = Console::take_with(Config::default(), clutch::packet_space!(320 * 1024));
    console.set_frame_interval(2);
    let stage = Stage::load(&mut console)?;
    let mut world = World::new(black_box(1));
    let shot = black_box(Shot::WIDE);

    let count = held(&mut console, MOST_PEOPLE, |console, count| {
        world.set_count(count);
        world.step(console.delta(), None);
        stage.draw(&mut console.frame(), &world, shot);
    });

    let mut poses = Poses::default();
    let live = held(&mut console, MOST_PEOPLE, |console, count| {
        world.set_count(count);
        world.step(console.delta(), None);
        stage.draw_live(&mut console.frame(), &world, shot, &mut poses).unwrap();
    });
    let live_bytes = console.stats().packet_bytes;

    let mut packet_bytes = |count: u32| {
        world.set_count(count as usize);
        stage.draw(&mut console.frame(), &world, shot);
        console.stats().packet_bytes
    };
    assert!(
        packet_bytes(1) + (count - 1) * LEAST_BYTES_EACH < packet_bytes(count),
        "faces are missing"
    );

    assert!(live_bytes.abs_diff(packet_bytes(live)) < live * LEAST_BYTES_EACH / 4);
    world.set_count(count as usize);

    let before = world.clone();
    let stopwatch = console.stopwatch();
    (0..30).for_each(|_| world.step(STEP, None));
    let step_cycles = stopwatch.cycles() / 30 / count;
    let pairs = before.people().iter().zip(world.people());
    assert!(pairs.filter(|(then, now)| then.spot() != now.spot()).count() as u32 > count * 3 / 4);

    let mut frame = console.frame();
    let scene = stage.draw(&mut frame, &world, shot);
    for corner in 0..8 {
        let side = |bit: i32, reach: i32| if corner & bit == 0 { -reach } else { reach };
        let point = Vec3::new(side(1, FLOOR.x), side(2, HEIGHT).min(0), side(4, FLOOR.z));
        let at = scene.project(point).expect("the floor is in front of the camera");
        assert!(
            (0..320).contains(&at.x) && (0..240).contains(&at.y),
            "someone could be off screen"
        );
    }
    report("crowd_30fps", count, "people");
    report("crowd_live_30fps", live, "people");
    report("crowd_step", step_cycles, "cycles");
    Ok(())
}
