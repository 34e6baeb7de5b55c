//! Asking a level for its floor, casting rays, walking a sphere over it, and drawing a shadow.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{cold_cycles, evict_instructions, report};
use clutch::math::Rng;
use clutch::model::{Camera, Collision, Vec3, View};
use clutch::{Console, Error, Rgb, Static};
use models_bench::lit_pixels;

clutch::entry!(main);

/// Hills of this many squares each way, which is 4,608 triangles.
const SQUARES: i16 = 48;
const SIDE: i16 = 128;
const WORDS: usize = Collision::words_for(2 * (SQUARES * SQUARES) as usize);
const TURNS: u32 = 100;

static STORAGE: Static<[u32; WORDS]> = Static::new([0; WORDS]);

fn corner(column: i16, row: i16) -> [i16; 3] {
    [column * SIDE, -30 * ((column % 8 - 4).abs() + (row % 6 - 3).abs()), row * SIDE]
}

fn main() -> Result<(), Error> {
    let console = &mut Console::take();
    console.set_background(Rgb::new(8, 8, 8));
    let hills = (0..2 * SQUARES * SQUARES).map(|n| {
        let (x, z, half) = (n / 2 % SQUARES, n / 2 / SQUARES, n % 2);
        [corner(x + half, z), corner(x + 1, z + half), corner(x, z + 1)]
    });
    let level = black_box(Collision::build(hills, STORAGE.take().unwrap())?);

    let (mut rng, mut totals) = (Rng::new(black_box(1)), [0; 4]);
    for _ in 0..TURNS {
        let (column, row) = (rng.range(8..40) as i16, rng.range(8..40) as i16);
        let known = Vec3::from(corner(column, row));
        assert!(level.floor_below(Vec3 { y: -500, ..known }).is_some_and(|hit| hit.point == known));

        let high = Vec3::new(known.x + rng.range(0..128), -500, known.z + rng.range(0..128));
        let (mut floor, mut seen, mut ball) =
            (None, None, level.slide(high, 50, Vec3::new(0, 600, 0)));
        totals[0] += cold_cycles(console, |_| floor = level.floor_below(high));
        let target = Vec3::new(high.x + rng.range(-800..800), 10, high.z + rng.range(-800..800));
        totals[1] += cold_cycles(console, |_| seen = level.cast_ray(high, target));
        let motion = Vec3::new(rng.range(-8..8), 8, rng.range(-8..8));
        totals[2] += cold_cycles(console, |_| ball = level.slide(ball.center, 50, motion));
        assert!(floor.is_some() && seen.is_some() && ball.floor.is_some());

        let camera = Camera::looking_at(high + Vec3::new(300, -200, -900), ball.center);
        evict_instructions();
        let stopwatch = console.stopwatch();
        let mut frame = console.frame();
        let mut scene = frame.scene(&View { camera, ..View::DEFAULT });
        let before = stopwatch.cycles();
        scene.draw_shadow(&level, ball.center, black_box(76));
        totals[3] += stopwatch.cycles() - before;
        drop(scene);
        drop(frame);
    }
    // On a dark grey background, only the last shadow is dim enough to count as unlit.
    assert!((100..2000).contains(&(320 * 240 - lit_pixels(console))));
    let names = ["collision_floor", "collision_ray", "collision_slide", "shadow"];
    for (name, total) in names.iter().zip(totals) {
        report(name, total / TURNS, "cycles");
    }
    Ok(())
}
