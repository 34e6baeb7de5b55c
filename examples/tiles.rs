//! A scrolling tile layer with a variant in each cell, under shapes and text.

#![no_std]
#![no_main]

use clutch::math::Rng;
use clutch::{Blend, Console, Error, Font, Rgb, Tile, TileLayer, Time};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let turf = console.load(&assets::TURF)?;
    console.permute(turf.clut())?;

    // Fields of four cells by four, each in its own row of the CLUT.
    let mut rng = Rng::new(1);
    let cells: [Tile; 24 * 24] = core::array::from_fn(|cell| {
        let (across, down) = (cell % 24 / 4, cell / 24 / 4);
        Tile::new(rng.below(8) as u16, ((across + 2 * down) % 6) as u16)
    });
    let fields = TileLayer::new(&turf, (16, 16), &cells, 24).repeat(true, true);

    let caption = "One sheet, six rows";
    let mut time = Time::ZERO;
    loop {
        time += console.delta();
        let scroll = (time.as_millis() / 20) as i32;
        let mut frame = console.frame();
        frame.tiles(&fields, (scroll, scroll / 2), turf.clut());
        let banner = [(80, 108), (250, 108), (240, 132), (70, 132)];
        frame.polygon(&banner, (Rgb::hex(0x909090), Blend::Subtract));
        frame.line((70, 132), (240, 132), Rgb::WHITE);
        frame.text_in(&Font::BUILT_IN.centered(), (160, 116), Rgb::WHITE, caption);
    }
}
