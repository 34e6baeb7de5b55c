//! Draws to the edges of the screen width that the host picks.

#![no_std]
#![no_main]

use clutch::{Config, Console, Gpu, Rect, Rgb, Width};

clutch::entry!(main);

/// The host changes this while the program idles.
static CHOICE: [u8; 4] = [1; 4];

fn main() {
    // Pads need the console, so there is no better way to wait for the host.
    let mut gpu = Gpu::new();
    (0..100)
        .for_each(|_| assert!(gpu.load_image(Rect::new(0, 0, 128, 128), &[0u32; 8192]).is_ok()));
    let widths = [Width::W256, Width::W320, Width::W368, Width::W512, Width::W640];
    let width = widths[usize::from(core::hint::black_box(&CHOICE)[0])];
    let mut console =
        Console::take_with(Config { width, ..Config::default() }, clutch::packet_space!(512));
    console.set_background(Rgb::hex(0x000080));
    let (right, bottom) = console.size();
    for _ in 0..2 {
        console.frame().rect((right - 2, bottom - 3), (50, 50), Rgb::WHITE);
    }
}
