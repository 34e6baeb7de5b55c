//! Reads files while frames are drawn, and prints each one's length and hash, or its error.

#![no_std]
#![no_main]

use clutch::disc::Disc;
use clutch::{Console, Rgb};
use disc_programs::report;

clutch::entry!(main);

const PATHS: [&str; 10] = [
    "big.bin",
    "levels/one/map.bin",
    "\\LEVELS\\ONE\\TILES_OF_THE_FOREST_AT_DUSK.BIN;1",
    "many/file_199.bin",
    "empty",
    "levels/one/lost.bin",
    "levels",
    "huge.bin",
    "worn.bin",
    "levels/one/map.bin",
];

fn main() {
    let mut console = Console::take();
    let mut disc = Disc::new();
    let mut buffer = [0; 300_001];
    for path in PATHS {
        // The GPU is still at work on this while the drive is read.
        console.frame().gradient((0, 0), (320, 240), Rgb::WHITE, Rgb::BLACK);
        report(path, disc.read(path, &mut buffer[1..]));
    }
    let Ok(huge) = disc.find("huge.bin") else { return };
    for (what, offset, length) in [("middle", 301_000, 5000), ("end", 399_990, 99), ("past", !0, 9)]
    {
        report(what, disc.read_at(huge, offset, &mut buffer[..length]));
    }
}
