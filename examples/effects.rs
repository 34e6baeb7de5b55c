//! The palette engine: a fade in, cycling lava, and a flash when Cross is pressed.

#![no_std]
#![no_main]

use clutch::{Buttons, Color, Console, Effect, Error, Palette, Port, Time, Tween};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let planet = console.load(&assets::PLANET_MOLTEN)?;
    let looks = console.permute(planet.clut())?;

    let mut palettes = clutch::palettes![assets::PLANET_MOLTEN];
    let lava = palettes.add(&mut console, planet.clut())?;
    palettes.set(lava, 0, Effect::cycle(8..16, Tween::looped(Time::seconds(1))).smooth());
    palettes.set(Palette::ALL, 0, Effect::flash(Color::BLACK, Time::seconds(1)));
    loop {
        if console.pad(Port::One).pressed(Buttons::CROSS) {
            palettes.set(lava, 1, Effect::flash(Color::WHITE, Time::millis(300)));
        }
        palettes.update(console.delta());

        let mut frame = console.frame();
        for (x, look) in (10..).step_by(52).zip(looks) {
            frame.sprite(&planet, (x, 100), look);
        }
        frame.present_after(|gpu| palettes.upload(gpu));
    }
}
