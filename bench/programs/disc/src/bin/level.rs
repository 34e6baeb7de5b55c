//! Loads a level from the disc, at once and behind frames.

#![no_std]
#![no_main]

mod level {
    include!(concat!(env!("OUT_DIR"), "/level.rs"));
}

use bench_support::report;
use clutch::disc::Disc;
use clutch::{Console, Error, Rgb, Static};
use level::Level;

clutch::entry!(main);

const CYCLES_PER_MILLISECOND: u32 = 33_869;

fn main() -> Result<(), Error> {
    static RAM: Static<[u32; Level::RAM_WORDS]> = Static::new([0; Level::RAM_WORDS]);
    let (mut console, ram) = (Console::take(), RAM.take().unwrap());
    let unused = console.vram().used_bytes();
    // The first load also waits for the disc to spin up, and reads its directories.
    let level = Level::load(&mut console, ram)?;
    let kibibytes = (console.vram().used_bytes() - unused + 4 * Level::RAM_WORDS) as u32 / 1024;
    report("level_data", kibibytes, "KiB");
    report("level_file", Disc::new().find("CLUTCH/LEVEL.DAT")?.size() as u32 / 1024, "KiB");
    console.free(level);

    rest(&mut console)?;
    let stopwatch = console.stopwatch();
    let level = Level::load(&mut console, ram)?;
    report("level_load", kibibytes * 1000 / (stopwatch.cycles() / CYCLES_PER_MILLISECOND), "KiB/s");
    assert_eq!(level[level::LANDSCAPE].clut().entries(), 256);
    console.free(level);

    rest(&mut console)?;
    let (late, stopwatch) = (console.stats().late_frames, console.stopwatch());
    let mut loading = Level::start(console.vram(), ram)?;
    while !loading.is_done() {
        let mut frame = console.frame();
        frame.gradient((0, 0), (320, 240), Rgb::hex(0x203060), Rgb::BLACK);
        (0..1000).for_each(|dot| frame.rect((dot % 40 * 8, dot / 40 * 8), (6, 6), Rgb::WHITE));
        frame.text((16, 216), Rgb::WHITE, loading.progress().percent());
        loading.present(frame);
    }
    loading.finish(&mut console)?;
    let time = stopwatch.cycles() / CYCLES_PER_MILLISECOND;
    report("level_background", kibibytes * 1000 / time, "KiB/s");
    assert_eq!(console.stats().late_frames, late);
    Ok(())
}

/// Each load starts with the drive at rest in the same place.
fn rest(console: &mut Console) -> Result<(), Error> {
    Disc::new().read("SYSTEM.CNF", &mut [0; 256])?;
    (0..30).for_each(|_| console.frame().present());
    Ok(())
}
