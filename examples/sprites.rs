//! Cropping, tinting, flipping, scaling and turning, in layers and a viewport. The pad moves a planet.

#![no_std]
#![no_main]

use clutch::math::{Angle, Fixed};
use clutch::{Buttons, Console, Error, Order, Point, Port, Rgb};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    console.set_background(Rgb::hex(0x101830));
    let planet = console.load(&assets::PLANET_ROCKY)?;
    let looks = console.permute(planet.clut())?;
    let (mut player, mut angle) = (Point::new(136, 176), Angle::ZERO);
    loop {
        let pad = console.pad(Port::One);
        player += pad.direction().into();
        angle += Angle::from_raw(console.delta().ticks() as i32 / 4);

        let mut frame = console.frame();
        frame.layer(1);
        let order = if pad.held(Buttons::CROSS) { Order::Bgr } else { Order::Rgb };
        frame.sprite(&planet, player, looks[order]);

        frame.layer(0);
        frame.sprite(&planet.crop(0, 0, 24, 48), (32, 24), looks[Order::Rbg]);
        frame.sprite(&planet.tint(Rgb::new(96, 128, 255)), (96, 24), looks[Order::Rgb]);
        frame.sprite(&planet.flip(true, false), (168, 24), looks[Order::Grb]);
        frame.sprite(&planet.rotate(angle), (240, 24), looks[Order::Gbr]);
        frame.viewport((96, 96), (128, 64), |frame| {
            frame.gradient((0, 0), (128, 64), Rgb::BLACK, Rgb::hex(0x503080));
            let large = planet.scale(Fixed::int(2)).rotate(angle).centered();
            frame.sprite(&large, (64, 60), looks[Order::Brg]);
        });
    }
}
