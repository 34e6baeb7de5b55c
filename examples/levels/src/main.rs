//! A submarine travels between two levels. Each loads from the disc while the journey is drawn.
//!
//! `clutch run -p levels` puts both on the disc. Cross leaves a level early.

#![no_std]
#![no_main]

mod scenery;

mod common {
    include!(concat!(env!("OUT_DIR"), "/common.rs"));
}
mod lake {
    include!(concat!(env!("OUT_DIR"), "/lake.rs"));
}
mod reef {
    include!(concat!(env!("OUT_DIR"), "/reef.rs"));
}

use clutch::level::{Loading, OnDisc};
use clutch::{Buttons, Console, Error, Frame, Port, Rgb, Static, Time};
use scenery::Submarine;

clutch::entry!(main);

const STAY: Time = Time::seconds(4);
/// The levels are small, so a journey would otherwise be over before it is seen.
const SHORTEST_JOURNEY: Time = Time::seconds(2);

/// The meshes and actions of whichever level is loaded. Only the lake has any.
static RAM: Static<[u32; lake::Level::RAM_WORDS]> = Static::new([0; lake::Level::RAM_WORDS]);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let ram = RAM.take().unwrap();
    let sub = Submarine::load(&mut console)?;
    loop {
        let loading = reef::Level::start(console.vram(), ram)?;
        let reef = travel(&mut console, loading, &sub, "Diving", 1)?;
        stay(&mut console, "reef", |frame, time| scenery::reef(frame, &reef, &sub, time))?;
        console.free(reef);

        let loading = lake::Level::start(console.vram(), ram)?;
        let lake = travel(&mut console, loading, &sub, "Surfacing", -1)?;
        stay(&mut console, "lake", |frame, time| scenery::lake(frame, &lake, &sub, time))?;
        console.free(lake);
    }
}

/// Draws the journey, up or down, while the level loads.
fn travel<'a, L: OnDisc<'a>>(
    console: &mut Console,
    mut loading: Loading<'a, L>,
    sub: &Submarine,
    caption: &str,
    downward: i32,
) -> Result<L, Error> {
    let mut time = Time::ZERO;
    while !loading.is_done() || time < SHORTEST_JOURNEY || loading.error().is_some() {
        // If the lid is open, the journey lasts until it is closed.
        let caption = if loading.error().is_some() { "Close the lid" } else { caption };
        loading.retry();
        time += console.delta();
        let mut frame = console.frame();
        scenery::open_water(&mut frame, sub, time, downward);
        let percent = loading.progress().percent() as i32;
        frame.text((60, 194), Rgb::WHITE, caption);
        frame.rect((58, 206), (204, 8), Rgb::hex(0x081828));
        frame.gradient((60, 208), (2 * percent, 4), Rgb::hex(0xFFE890), Rgb::hex(0xF09020));
        loading.present(frame);
    }
    loading.finish(console)
}

fn stay(
    console: &mut Console,
    name: &str,
    mut draw: impl FnMut(&mut Frame, Time) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut time = Time::ZERO;
    draw(&mut console.frame(), time)?;
    clutch::println!("at the {name}, with {} late frames", console.stats().late_frames);
    while time < STAY && !console.pad(Port::One).pressed(Buttons::CROSS) {
        time += console.delta();
        draw(&mut console.frame(), time)?;
    }
    clutch::println!("leaving the {name}");
    Ok(())
}
