//! Changes one palette in every frame, while the GPU is still drawing the last with it.
//!
//! The top 16 lines show the colour that the rest should have. Holding Cross uploads too late.

#![no_std]
#![no_main]

use clutch::{println, Art, Buttons, Color, Console, Depth, Effect, Error, Palettes, Port, Rgb};
use clutch::{Time, Tween};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let colors: [Color; 16] = core::array::from_fn(|entry| Color::new(2 * entry as u8, 9, 20));
    let tile = console.load(&Art::new((32, 32), Depth::Four, &[0; 256], &colors))?;
    let mut palettes = Palettes::<1, 96>::new();
    let palette = palettes.add(&mut console, tile.clut())?;
    let frame_time = console.video_mode().frame_time();
    let lap = Tween::looped(Time::from_ticks(16 * frame_time.ticks()));
    palettes.set(palette, 0, Effect::cycle(0..16, lap));
    // This changes no entry that is drawn.
    palettes.set(palette, 1, Effect::flash(Color::WHITE, Time::seconds(2)).on(15..16));

    for number in 1.. {
        let was_done = palettes.is_done(palette, 1);
        palettes.update(console.delta());
        if palettes.is_done(palette, 1) && !was_done {
            println!("two seconds took {number} frames");
        }
        let is_late = console.pad(Port::One).held(Buttons::CROSS);
        let mut frame = console.frame();
        frame.rect((0, 0), (320, 16), Rgb::from(colors[15 - (number - 1) % 16]));
        // Eight times over, to keep the GPU busy long after the CPU has begun the next frame.
        for place in 0..8 * 70 {
            frame.sprite(&tile, (place % 10 * 32, 16 + place / 10 % 7 * 32), palette.clut());
        }
        if is_late {
            frame.present();
            palettes.upload(&mut console);
        } else {
            frame.present_after(|gpu| palettes.upload(gpu));
        }
    }
    Ok(())
}
