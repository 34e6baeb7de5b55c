//! Checks that statics start as zeros, then fails in the way that a button picks.

#![no_std]
#![no_main]

use core::hint::black_box;

use clutch::disc::Disc;
use clutch::{Buttons, Console, Depth, Error, Port, Static};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    static ZEROS: Static<[u8; 1_500_001]> = Static::new([0; 1_500_001]);
    let zeros = black_box(ZEROS.take()).ok_or(Error::Other("the flag was not cleared"))?;
    assert!(zeros.iter().all(|&byte| byte == 0) && ZEROS.take().is_none());

    let mut console = Console::take();
    clutch::println!("clutch: ready");
    loop {
        match console.pad(Port::One).buttons() {
            Buttons::CROSS => panic!("planet {} is lost", black_box(9)),
            Buttons::CIRCLE => loop {
                console.vram().allocate_texture(256, 256, Depth::Eight)?;
            },
            Buttons::SQUARE => black_box(planted as fn())(),
            Buttons::TRIANGLE => descend(&mut console, 400),
            // An upload whose data never comes.
            Buttons::START => console.frame().packet([0xA000_0000, 0, 0x0010_0010]),
            Buttons::SELECT => drop(Console::take()),
            Buttons::L1 => _ = Disc::new().read("moon.tim", &mut [0; 16])?,
            _ => console.frame().present(),
        }
    }
}

/// The host overwrites this with an instruction that faults.
fn planted() {
    clutch::println!("nothing was planted");
}

#[inline(never)]
fn descend(console: &mut Console, depth: u32) {
    let ballast = [depth; 256];
    console.frame().present();
    if depth > 0 {
        descend(console, depth - 1);
    }
    black_box(&ballast);
}
