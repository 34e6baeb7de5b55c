//! A pause screen: Start captures the picture, and turns it sepia.

#![no_std]
#![no_main]

use clutch::math::Angle;
use clutch::{Buttons, Clut, Console, Effect, Error, Port, Rgb};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

const SEPIA: Effect = Effect::matrix([[39, 77, 19, 0], [35, 69, 17, 0], [27, 53, 13, 0]]);

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let landscape = console.load(&assets::LANDSCAPE)?;
    let planet = console.load(&assets::PLANET_RINGED)?;
    let mut angle = Angle::ZERO;
    loop {
        angle += Angle::degrees(1);
        let mut frame = console.frame();
        frame.sprite(&landscape, (0, 0), landscape.clut());
        frame.sprite(&planet, (120 + (angle.sin() * 100).round(), 10), planet.clut());
        frame.present();
        if console.pad(Port::One).pressed(Buttons::START) {
            pause(&mut console)?;
        }
    }
}

fn pause(console: &mut Console) -> Result<(), Error> {
    let still = console.capture()?;
    still.apply(console.gpu(), &[SEPIA]);
    loop {
        let mut frame = console.frame();
        frame.sprite(&still, (0, 0), Clut::NONE);
        frame.rect((124, 110), (72, 20), Rgb::hex(0x281808));
        frame.text((142, 116), Rgb::WHITE, "Paused");
        frame.present();
        if console.pad(Port::One).pressed(Buttons::START) {
            console.free(still);
            return Ok(());
        }
    }
}
