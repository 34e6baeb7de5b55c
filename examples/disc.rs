//! Loads a TIM from the disc, and draws it in six looks.
//!
//! `clutch run --example disc` puts the package's `disc` folder in the drive, and
//! `clutch disc --example disc` writes the same as an image.

#![no_std]
#![no_main]

use clutch::disc::Disc;
use clutch::tim::Tim;
use clutch::{Console, Error, Order, Rgb, Static};

clutch::entry!(main);

const PATH: &str = "art/planet.tim";

/// A buffer of this size does not belong on the stack.
static BUFFER: Static<[u8; 80 * 1024]> = Static::new([0; 80 * 1024]);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let mut disc = Disc::new();
    let buffer = BUFFER.take().expect("it is taken only here");

    // The disc may be missing, so say what is wrong and keep trying.
    let planet = loop {
        match disc.read(PATH, buffer) {
            Ok(bytes) => break console.load(&Tim::parse(bytes)?)?,
            Err(error) => {
                console.frame().text((16, 110), Rgb::WHITE, format_args!("{PATH}:\n{error}"));
                console.finish();
            }
        }
    };
    let looks = console.permute(planet.clut())?;
    clutch::println!("loaded {PATH}");

    console.set_background(Rgb::hex(0x101828));
    loop {
        let mut frame = console.frame();
        for (place, order) in (0..).zip(Order::ALL) {
            let (x, y) = (32 + place % 3 * 96, 32 + place / 3 * 96);
            frame.sprite(&planet, (x, y), looks[order]);
            frame.text((x + 23, y + 70), Rgb::WHITE, order.name());
        }
    }
}
