//! Shows pictures with many CLUTs, lit art and captures, and names each screen once it is up.

#![no_std]
#![no_main]

use clutch::palette::{Light, Lighting};
use clutch::{println, Blend, Clut, Color, Console, Effect, Error, Frame, Rect, Rgb};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/pictures.rs"));
}

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let console = &mut Console::take();
    let wide = console.load(&assets::LANDSCAPE)?;
    show(console, "whole", |frame| frame.sprite(&wide, (0, 0), wide.clut()));
    show(console, "variant, flipped and moved", |frame| {
        frame.sprite(&wide.flip(true, true), (-37, 21), wide.clut().row(assets::LANDSCAPE_INVERT));
        frame.sprite(&wide, (i32::MAX, i32::MIN), wide.clut());
    });
    show(console, "parts", |frame| {
        let part = wide.crop(201, 13, 101, 90);
        frame.sprite(&part, (0, 0), wide.clut());
        frame.sprite(&part.tint(Rgb::new(64, 128, 255)), (110, 0), wide.clut());
        frame.sprite(&part.flip(true, false).crop(10, 20, 999, 30), (0, 100), wide.clut());
        frame.sprite(&wide.crop(320, 0, 9, 9), (0, 200), wide.clut());
    });

    let used = console.vram().used_bytes();
    let still = console.capture()?;
    console.set_background(Rgb::hex(0x400000));
    show(console, "capture", |frame| frame.sprite(&still, (0, 0), Clut::NONE));
    still.apply(console.gpu(), &[Effect::invert(), Effect::multiply(100, 50, 0)]);
    show(console, "capture changed and added", |frame| {
        frame.sprite(&still.blend(Blend::Add), (0, 0), Clut::NONE);
    });
    console.free(still);
    assert_eq!(console.vram().used_bytes(), used);
    console.set_background(Rgb::BLACK);

    let (marbles, sun) = (console.load(&assets::MARBLES)?, console.load(&assets::SUN)?);
    show(console, "rows of light", |frame| {
        frame.sprite(&sun, (0, 0), sun.clut().row(1));
        frame.sprite(&sun, (160, 0), sun.clut().row(4));
    });
    let mut palettes = clutch::palettes![assets::MARBLES, assets::SUN];
    let (all, lit) = (palettes.add_all(console, &marbles)?, palettes.add(console, sun.clut())?);
    let lighting = Lighting::ambient(Rgb::hex(0x202020))
        .with(Light::new((-3, -2, 2), Rgb::hex(0xFF8040)))
        .with(Light::new((5, 1, 1), Rgb::hex(0x2040FF)));
    palettes.set(all, 0, Effect::hue(120));
    palettes.set(lit, 0, Effect::light(assets::SUN_NORMALS, lighting));
    palettes.set(lit, 1, Effect::contrast(20));
    palettes.upload(console);
    show(console, "engine", |frame| {
        frame.sprite(&marbles, (0, 0), marbles.clut());
        frame.sprite(&sun, (160, 0), sun.clut());
    });
    copy_every_way(console)
}

fn show(console: &mut Console, name: &str, draw: impl FnOnce(&mut Frame)) {
    draw(&mut console.frame());
    (0..2).for_each(|_| console.finish());
    println!("showing {name}");
    (0..4).for_each(|_| console.finish());
}

/// Moves a rectangle over itself in each direction, and compares that with a copy made in RAM.
fn copy_every_way(console: &mut Console) -> Result<(), Error> {
    const WIDTH: usize = 160;
    let area = console.vram().allocate(WIDTH as u16, 16)?;
    let before: [Color; WIDTH * 16] = core::array::from_fn(|at| Color((at * 40_503) as u16));
    let (gpu, from) = (console.gpu(), Rect::new(area.x + 4, area.y + 4, 151, 7));
    for (x, y) in [(4, 4), (1, 4), (7, 4), (4, 1), (4, 6), (5, 5), (0, 9), (9, 0)] {
        let (mut seen, mut expected) = (before, before);
        for row in 0..7 {
            expected[(y + row) * WIDTH + x..][..151]
                .copy_from_slice(&before[(4 + row) * WIDTH + 4..][..151]);
        }
        gpu.load_image(area, &before)?;
        gpu.copy_image(from, (area.x + x as u16, area.y + y as u16))?;
        gpu.store_image(area, &mut seen)?;
        assert!(seen == expected, "the copy to ({x}, {y}) is wrong");
    }
    assert!(gpu.copy_image(from, (1000, 0)).is_err());
    Ok(())
}
