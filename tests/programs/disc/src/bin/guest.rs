//! Reads the disc with no `Console`, as a game written on `psx` does.

#![no_std]
#![no_main]

use core::hint::black_box;

use clutch::disc::Disc;
use clutch::Static;
use disc_programs::report;

clutch::entry!(main);

fn main() {
    static BUFFER: Static<[u8; 300_000]> = Static::new([0; 300_000]);
    let (mut disc, buffer) = (Disc::new(), BUFFER.take().unwrap());
    report("blocking", disc.read("levels/one/map.bin", buffer));

    // Polling about every 2 ms keeps up with the drive. Every 30 ms loses sectors, but no data.
    let mut buffer = &mut buffer[..];
    for (path, turns) in [("big.bin", 10_000), ("worn.bin", 150_000)] {
        let mut read = disc.start_read(path, buffer);
        while !read.is_done() {
            (0..turns).for_each(|turn| _ = black_box(turn));
        }
        report(path, read.finish());
        buffer = read.cancel();
    }
}
