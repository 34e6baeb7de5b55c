//! What a pad costs a game that leaves the CPU no idle time, the interrupt handler included.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{evict_instructions, report, thrash, Load, SPRITE_LOOPS};
use clutch::math::Rng;
use clutch::{Art, Color, Config, Console, Depth, Error, Frame, Port, Rgb, Texture};

clutch::entry!(main);

const FRAMES: u32 = 20;

/// What the game is doing decides how much of the handler stays in the instruction cache.
const LOADS: [(Load, u32); 6] = {
    let [a, b, c, d] = SPRITE_LOOPS;
    [(a, 30_000), (b, 30_000), (c, 30_000), (d, 30_000), (shapes_and_text, 2800), (thrash, 700)]
};

fn main() -> Result<(), Error> {
    let mut console = Console::take_with(Config::default(), clutch::packet_space!(128 * 1024));
    let art = console.load(&Art::new((4, 4), Depth::Four, &[0x1111; 4], &[Color::WHITE; 16]))?;
    let before = LOADS.map(|load| time(&mut console, load, &art));
    assert!(console.pad(Port::One).is_connected());
    let after = LOADS.map(|load| time(&mut console, load, &art));

    console.frame().present();
    evict_instructions();
    let nothing = console.stopwatch().cycles();
    evict_instructions();
    let stopwatch = console.stopwatch();
    let pad = console.pad(Port::One);
    let asking = stopwatch.cycles() - nothing;
    assert!(black_box(pad).is_connected());

    let [mut sprites @ .., mixed, cold]: [u32; 6] =
        core::array::from_fn(|load| asking + after[load] - before[load]);
    sprites.sort_unstable();
    report("pad_read", sprites.iter().sum::<u32>() / 4, "cycles");
    report("pad_read_clashing", sprites[3], "cycles");
    report("pad_read_mixed", mixed, "cycles");
    report("pad_read_cold", cold, "cycles");
    Ok(())
}

/// The mean time of building a frame that runs on through one vertical blank.
fn time(console: &mut Console, (load, count): (Load, u32), art: &Texture) -> u32 {
    let frame_cycles = console.video_mode().frame_cycles();
    console.frame().present();
    let mut total = 0;
    for _ in 0..FRAMES {
        let stopwatch = console.stopwatch();
        let mut frame = console.frame();
        load(&mut frame, art, count);
        let cycles = stopwatch.cycles();
        assert!((frame_cycles * 21 / 20..frame_cycles * 19 / 10).contains(&cycles), "{cycles}");
        total += cycles;
    }
    total / FRAMES
}

fn shapes_and_text(frame: &mut Frame, _: &Texture, count: u32) {
    let mut rng = Rng::new(1);
    for turn in 0..count {
        let at = (rng.range(0..960), rng.range(0..240));
        match turn % 16 {
            0 => frame.text(at, Rgb::WHITE, turn),
            1 => frame.line(at, (160, 120), Rgb::WHITE),
            _ => frame.rect(at, (2, 2), Rgb::WHITE),
        }
    }
}
