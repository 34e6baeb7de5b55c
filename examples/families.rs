//! Families of any size: sixteen hues, and a ramp into fog whose row goes by distance.

#![no_std]
#![no_main]

use clutch::{Art, Color, Console, Effect, Error, Family, Rgb};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

clutch::entry!(main);

const HAZE: Color = Color::hex(0x8090A8);
const FOG: &[Effect] = &[Effect::saturation(-60), Effect::fade(HAZE)];

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    console.set_background(Rgb::from(HAZE));
    let hued = console.load(&Art { spare_rows: 15, ..assets::PLANET_MOLTEN })?;
    Family::hues(15).write(&mut console, hued.clut())?;
    let fogged = console.load(&Art { spare_rows: 10, ..assets::PLANET_ROCKY })?;
    Family::ramp(FOG, 10).write(&mut console, fogged.clut())?;
    loop {
        let mut frame = console.frame();
        for row in 0..16 {
            let at = (i32::from(row % 8) * 40, 16 + i32::from(row / 8) * 44);
            frame.sprite(&hued, at, hued.clut().row(row));
        }
        for distance in (0..10).rev() {
            let at = (8 + 28 * i32::from(distance), 176 - 6 * i32::from(distance));
            frame.sprite(&fogged, at, fogged.clut().row(distance));
        }
    }
}
