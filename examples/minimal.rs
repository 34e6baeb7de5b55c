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
        let places = (0..6).map(|column| (6 + 52 * column, 96));
        console.frame().sprites(&planet, places.zip(looks));
    }
}
