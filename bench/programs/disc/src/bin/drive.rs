//! Reads files from a disc that holds this executable. The drive's limit is 300 KiB a second.

#![no_std]
#![no_main]

use bench_support::{ballast, report, turns};
use clutch::disc::Disc;
use clutch::{Console, Error, Rgb, Static};

clutch::entry!(main);

const CYCLES_PER_MILLISECOND: u32 = 33_869;
const BALLAST_BYTES: usize = 600 * 1024;

/// Makes the executable long enough to time, and is what the read is checked against.
static BALLAST: [u32; BALLAST_BYTES / 4] = ballast();

static BUFFER: Static<Aligned> = Static::new(Aligned([0; BALLAST_BYTES]));

#[repr(align(4))]
struct Aligned([u8; BALLAST_BYTES]);

fn main() -> Result<(), Error> {
    let (mut console, mut disc) = (Console::take(), Disc::new());
    let buffer = &mut BUFFER.take().unwrap().0[..];
    let turns_when_quiet = turns(&console);
    // The first call also waits for the disc to spin up.
    let executable = disc.find("SLUS_000.00")?;

    let (time, text) = timed(&console, || disc.read("SYSTEM.CNF", buffer));
    report("disc_read_small", time, "ms");
    assert!(text?.starts_with(b"BOOT"));

    // After its header, the file is memory from 80010000 on.
    let offset = 2048 + BALLAST.as_ptr().addr() - 0x8001_0000;
    let (time, bytes) = timed(&console, || disc.read_at(executable, offset, buffer));
    report("disc_read_600k", BALLAST_BYTES as u32 / 1024 * 1000 / time, "KiB/s");
    bytes?;
    check_and_clear(buffer);

    // Each way starts with the drive at rest in the same place.
    let mut in_pieces = |size: usize| {
        disc.read("SYSTEM.CNF", buffer)?;
        (0..30).for_each(|_| console.finish());
        let mut pieces = buffer[..64 * 1024].chunks_mut(size).zip((offset..).step_by(size));
        let (time, result) = timed(&console, || {
            pieces.try_for_each(|(piece, at)| disc.read_at(executable, at, piece).map(drop))
        });
        check_and_clear(&mut buffer[..64 * 1024]);
        result.map(|()| time)
    };
    report("disc_read_pieces", 100 * in_pieces(2048)? / in_pieces(64 * 1024)?, "%");

    disc.read("SYSTEM.CNF", buffer)?;
    (0..30).for_each(|_| console.frame().present());
    let (late, stopwatch) = (console.stats().late_frames, console.stopwatch());
    let mut read = disc.start_read_at(executable, offset, buffer);
    while !read.is_done() {
        let mut frame = console.frame();
        frame.gradient((0, 0), (320, 240), Rgb::hex(0x203060), Rgb::BLACK);
        (0..1000).for_each(|dot| frame.rect((dot % 40 * 8, dot / 40 * 8), (6, 6), Rgb::WHITE));
        frame.text((16, 216), Rgb::WHITE, read.progress().percent());
    }
    let time = stopwatch.cycles() / CYCLES_PER_MILLISECOND;
    report("disc_background", BALLAST_BYTES as u32 / 1024 * 1000 / time, "KiB/s");
    assert_eq!(console.stats().late_frames, late);
    check_and_clear(read.finish()?);

    let mut read = disc.start_read_at(executable, offset, read.cancel());
    while read.progress().done == 0 {}
    let turns_while_reading = turns(&console);
    assert!(!read.is_done());
    let lost = turns_when_quiet - turns_while_reading;
    report("disc_background_cpu", (100 * lost).div_ceil(turns_when_quiet), "%");
    check_and_clear(read.finish()?);
    Ok(())
}

fn timed<R>(console: &Console, work: impl FnOnce() -> R) -> (u32, R) {
    let stopwatch = console.stopwatch();
    let result = work();
    (stopwatch.cycles() / CYCLES_PER_MILLISECOND, result)
}

fn check_and_clear(bytes: &mut [u8]) {
    let known = BALLAST.iter().flat_map(|word| word.to_le_bytes());
    assert!(bytes.len() >= 64 * 1024 && bytes.iter().copied().eq(known.take(bytes.len())));
    bytes.fill(0);
}
