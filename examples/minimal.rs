//! The main job: one planet in six looks.

#![no_std]
#![no_main]

use clutch::{Console, Error};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let planet = console.load(&assets::PLANET_ROCKY)?;
    let looks = console.permute(planet.clut())?;
    loop {
        let mut frame = console.frame();
        for row in 0..6 {
            frame.sprite(&planet, (6 + 52 * row as i32, 96), looks[row]);
        }
    }
}
