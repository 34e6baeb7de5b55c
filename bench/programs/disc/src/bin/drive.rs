//! Reads files from a disc that holds this executable. The drive's limit is 300 KiB a second.

#![no_std]
#![no_main]

use bench_support::report;
use clutch::disc::Disc;
use clutch::{Console, Error};

clutch::entry!(main);

const CYCLES_PER_MILLISECOND: u32 = 33_869;
const BALLAST_BYTES: usize = 600 * 1024;

/// Makes the executable long enough to time, and is what the read is checked against.
static BALLAST: [u32; BALLAST_BYTES / 4] = {
    let (mut words, mut at) = ([0; BALLAST_BYTES / 4], 0);
    while at < words.len() {
        words[at] = (at as u32 + 1).wrapping_mul(0x9E37_79B9);
        at += 1;
    }
    words
};

fn main() -> Result<(), Error> {
    let console = Console::take();
    let (mut disc, mut buffer) = (Disc::new(), [0; BALLAST_BYTES]);
    // The first call also waits for the disc to spin up.
    let executable = disc.find("SLUS_000.00")?;

    let stopwatch = console.stopwatch();
    let text = disc.read("SYSTEM.CNF", &mut buffer)?;
    report("disc_read_small", stopwatch.cycles() / CYCLES_PER_MILLISECOND, "ms");
    assert!(text.starts_with(b"BOOT"));

    // After its header, the file is memory from 80010000 on.
    let offset = 2048 + BALLAST.as_ptr().addr() - 0x8001_0000;
    let stopwatch = console.stopwatch();
    let bytes = disc.read_at(executable, offset, &mut buffer)?;
    let milliseconds = stopwatch.cycles() / CYCLES_PER_MILLISECOND;
    report("disc_read_600k", BALLAST_BYTES as u32 / 1024 * 1000 / milliseconds, "KiB/s");
    assert!(bytes.iter().copied().eq(BALLAST.iter().flat_map(|word| word.to_le_bytes())));
    Ok(())
}
