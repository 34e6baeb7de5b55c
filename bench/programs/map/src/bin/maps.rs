//! What drawing a whole map costs at its worst camera, and what moving a box does.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{cold_cycles, evict_instructions, report};
use clutch::map::MapArt;
use clutch::math::Vec2;
use clutch::{Color, Console, Error, Rect, Rgb};

mod meadow {
    include!(concat!(env!("OUT_DIR"), "/meadow.rs"));
}
#[cfg(imports)]
mod imports {
    include!(concat!(env!("OUT_DIR"), "/imports.rs"));
}

clutch::entry!(main);

/// No map here has this colour.
const UNCOVERED: Rgb = Rgb::hex(0xF800F8);

fn main() -> Result<(), Error> {
    let console = &mut Console::take();
    console.set_background(UNCOVERED);
    scroll(console, "map_meadow", &meadow::MEADOW)?;
    #[cfg(imports)]
    {
        scroll(console, "map_outside", &imports::OUTSIDE)?;
        scroll(console, "map_platformer", &imports::PLATFORMER)?;
    }
    #[cfg(not(imports))]
    clutch::println!(
        "note: map_outside and map_platformer are left out, since CLUTCH_IMPORTS is not set"
    );

    let level = console.load(&meadow::MEADOW)?.level(0);
    let (at, step) = black_box((Vec2::int(94, 174), Vec2::int(3, 3)));
    let mut landed = None;
    let cycles = cold_cycles(console, |_| {
        landed = Some(level.slide(meadow::MEADOW_LAYER_GROUND, at, (10, 16), step))
    });
    assert!(landed.is_some_and(|it| it.hit_floor && it.at == Vec2::int(97, 176)));
    report("map_slide", cycles, "cycles");
    Ok(())
}

/// Reports the most that any of many cameras costs the CPU, from a cold cache, and the GPU.
fn scroll(console: &mut Console, name: &str, art: &MapArt) -> Result<(), Error> {
    let map = console.load(black_box(art))?;
    let (level, mut worst) = (map.level(0), (0, 0));
    let (width, height) = level.size();
    for camera in (3..width - 320)
        .step_by(61)
        .flat_map(|x| (5..height - 240).step_by(43).map(move |y| (x, y)))
    {
        console.finish();
        evict_instructions();
        let stopwatch = console.stopwatch();
        let mut frame = console.frame();
        frame.map(&level, camera);
        let cpu = stopwatch.cycles();
        assert!(!frame.overflowed());
        frame.present();
        let stopwatch = console.stopwatch();
        console.gpu().wait();
        worst = (worst.0.max(cpu), worst.1.max(stopwatch.cycles()));

        let (mut row, top) = ([Color(0); 320], console.last_frame().y);
        console.gpu().store_image(Rect::new(0, top + 239, 320, 1), &mut row)?;
        assert!(!row.contains(&UNCOVERED.into()));
    }
    report(format_args!("{name}_cpu"), worst.0, "cycles");
    report(format_args!("{name}_gpu"), worst.1, "cycles");
    console.free(map);
    Ok(())
}
