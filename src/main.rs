//! The showcase.

#![no_std]
#![no_main]

use clutch::{Console, Rgb};

clutch::entry!(main);

fn main() {
    let mut console = Console::take();
    console.frame().text((16, 16), Rgb::WHITE, "Clutch");
}
