//! What a pad costs a game that leaves the CPU no idle time, the interrupt handler included.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{evict_instructions, report};
use clutch::math::Rng;
use clutch::{Art, Color, Console, Depth, Error, Frame, Port, Rgb, Texture};

clutch::entry!(main);

const FRAMES: u32 = 20;

type Load = fn(&mut Frame, &Texture);

/// What the game is doing decides how much of the handler stays in the instruction cache.
const LOADS: [(&str, Load); 3] =
    [("pad_read", sprites), ("pad_read_mixed", shapes_and_text), ("pad_read_cold", thrash)];

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let art = console.load(&Art::new((4, 4), Depth::Four, &[0x1111; 4], &[Color::WHITE; 16]))?;
    let before = LOADS.map(|(_, load)| time(&mut console, load, &art));
    assert!(console.pad(Port::One).is_connected());
    let after = LOADS.map(|(_, load)| time(&mut console, load, &art));

    console.frame().present();
    evict_instructions();
    let nothing = console.stopwatch().cycles();
    let stopwatch = console.stopwatch();
    let pad = console.pad(Port::One);
    let asking = stopwatch.cycles() - nothing;
    assert!(black_box(pad).is_connected());

    for (((name, _), before), after) in LOADS.into_iter().zip(before).zip(after) {
        report(name, asking + after - before, "cycles");
    }
    Ok(())
}

/// The mean time of building a frame that runs on through one vertical blank.
fn time(console: &mut Console, load: Load, art: &Texture) -> u32 {
    let frame_cycles = console.video_mode().frame_cycles();
    console.frame().present();
    let mut total = 0;
    for _ in 0..FRAMES {
        let stopwatch = console.stopwatch();
        let mut frame = console.frame();
        load(&mut frame, art);
        let cycles = stopwatch.cycles();
        assert!((frame_cycles * 21 / 20..frame_cycles * 19 / 10).contains(&cycles), "{cycles}");
        total += cycles;
    }
    total / FRAMES
}

/// Most are off the screen, so that they fit the packet space.
fn sprites(frame: &mut Frame, art: &Texture) {
    let mut rng = Rng::new(1);
    for _ in 0..black_box(7500) {
        frame.sprite(art, (rng.range(0..1600), rng.range(0..720)), art.clut());
    }
}

fn shapes_and_text(frame: &mut Frame, _: &Texture) {
    let mut rng = Rng::new(1);
    for turn in 0..black_box(2800) {
        let at = (rng.range(0..960), rng.range(0..240));
        match turn % 16 {
            0 => frame.text(at, Rgb::WHITE, turn),
            1 => frame.line(at, (160, 120), Rgb::WHITE),
            _ => frame.rect(at, (2, 2), Rgb::WHITE),
        }
    }
}

/// Pushes the handler out of the cache between its interrupts, as far as any code can.
fn thrash(_: &mut Frame, _: &Texture) {
    (0..black_box(700)).for_each(|_| evict_instructions());
}
