//! Runs effects through the engine, and says where in VRAM each result lies.

#![no_std]
#![no_main]

use clutch::{println, Color, Console, Effect, Error, Family, Palette, Palettes};
use test_support::effects::{original, EFFECTS, ELAPSED};

clutch::entry!(main);

const SPECS: Family = Family::new(include!(concat!(env!("OUT_DIR"), "/specs.rs")));

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    console.pad(clutch::Port::One);
    println!("interrupts are on");
    console.finish();
    let mut palettes = Palettes::<64, 10_240>::new();
    let say = |name: &str, palette: Palette| {
        let clut = palette.clut();
        println!("{name} {} at {} {}", clut.entries(), clut.x(), clut.y());
    };
    for (seed, (name, effect)) in (0..).zip(EFFECTS) {
        for width in [16, 256] {
            let palette = palettes.create(console.vram(), &original(seed)[..width], 0)?;
            palettes.set(palette, 0, effect);
            say(name, palette);
        }
    }
    let specs = palettes.create(console.vram(), &original(0)[..16], SPECS.rows() as u16)?;
    palettes.set_family(specs, SPECS)?;
    say("specs", specs);
    palettes.update(ELAPSED);
    palettes.upload(&mut console);

    // Read back from VRAM, with layers, a family and an effect over all.
    let mut palettes = Palettes::<1, 1536>::new();
    let clut = console.vram().allocate_clut(clutch::Depth::Eight, 5)?;
    console.gpu().load_image(clut.rect(), &original(0))?;
    let stacked = palettes.add(&mut console, clut)?;
    palettes.set(Palette::ALL, 0, Effect::add(0, 0, 100));
    palettes.set_family(stacked, Family::ORDERS)?;
    palettes.set(stacked, 3, Effect::add(-100, 0, 0));
    palettes.set(stacked, 1, Effect::invert());
    palettes.set_colors(stacked, 255, &[Color::WHITE])?;
    palettes.upload(&mut console);
    say("stacked", stacked);
    Ok(())
}
