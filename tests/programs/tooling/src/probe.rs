//! Shows a blue screen that turns red while Circle is held, spends its time in `busy`, and crashes on Cross.

#![no_std]
#![no_main]

use core::hint::black_box;

use clutch::{Buttons, Console, Port, Rgb, VideoMode};

clutch::entry!(main);

fn main() {
    let mut console = Console::take();
    clutch::println!(
        "{}",
        if console.video_mode() == VideoMode::Pal { "probe: PAL" } else { "probe: NTSC" }
    );
    loop {
        let pad = console.pad(Port::One);
        if pad.held(Buttons::CROSS) {
            crash();
        }
        console.set_background(Rgb::hex(if pad.held(Buttons::CIRCLE) {
            0xFF0000
        } else {
            0x0000FF
        }));
        busy();
        console.frame();
    }
}

#[inline(never)]
fn busy() {
    for turn in 0..50_000 {
        black_box(turn);
    }
}

#[inline(never)]
#[allow(unsafe_code)]
fn crash() {
    let misaligned = black_box(0x8010_0001usize) as *mut u32;
    // SAFETY: the CPU traps this store before it writes anything.
    unsafe { misaligned.write_volatile(0) }; // The faulty line.
}
