//! Writes and reads a block of a memory card whose directory is known.

#![no_std]
#![no_main]

use bench_support::{report, thrash, SPRITE_LOOPS};
use clutch::card::{Buffer, Job, Loan, BLOCK_BYTES};
use clutch::{Art, Color, Config, Console, Depth, Error, Frame, Port, Rgb};

clutch::entry!(main);

const CYCLES_PER_MILLISECOND: u32 = 33_869;
const NAME: &str = "BASLUS-00000BENCH";

fn main() -> Result<(), Error> {
    let mut console = Console::take_with(Config::default(), clutch::packet_space!(704 * 1024));
    let card = console.card(Port::One);
    assert!(console.pad(Port::One).is_connected());
    let art = console.load(&Art::new((4, 4), Depth::Four, &[0x1111; 4], &[Color::WHITE; 16]))?;

    let listing = card.list();
    report("card_mount", behind_frames(&mut console, &listing, |_| false), "ms");
    assert_eq!(listing.finish()?.free_blocks(), 15);

    let bytes = block(pattern);
    console.frame().present();
    let writing = card.write(NAME, bytes);
    let pass =
        behind_frames(&mut console, &writing, |job| job.progress().written * 128 >= BLOCK_BYTES);
    report("card_write_block", pass, "ms");
    report("card_write_checked", pass + behind_frames(&mut console, &writing, |_| false), "ms");
    writing.finish()?;

    let buffer = block(|_| 0);
    console.frame().present();
    let reading = card.read(NAME, buffer);
    report("card_read_block", behind_frames(&mut console, &reading, |_| false), "ms");
    assert!(reading.finish()?.iter().copied().eq((0..BLOCK_BYTES).map(pattern)));

    let mut shares = [0; 4];
    for (share, load) in shares.iter_mut().zip(SPRITE_LOOPS) {
        *share = share_of_cpu(&mut console, &|frame| load(frame, &art, 200_000))?;
    }
    shares.sort_unstable();
    report("card_cpu", shares[0], "%");
    report("card_cpu_clashing", shares[3], "%");
    report("card_cpu_cold", share_of_cpu(&mut console, &|frame| thrash(frame, &art, 3000))?, "%");
    Ok(())
}

/// The percent of the CPU that `load` loses while a file is written or read back, whichever is more.
fn share_of_cpu(console: &mut Console, load: &dyn Fn(&mut Frame)) -> Result<u32, Error> {
    let card = console.card(Port::One);
    // This builds one frame for many vertical blanks, so that the CPU is never idle.
    let mut time = || {
        console.frame().present();
        let (stopwatch, mut frame) = (console.stopwatch(), console.frame());
        load(&mut frame);
        stopwatch.cycles()
    };
    let quiet = time();
    let writing = card.write(NAME, block(pattern));
    let while_writing = time();
    while writing.progress().read == 0 {}
    let busy = while_writing.max(time());
    assert!(!writing.is_done());
    writing.finish()?;
    Ok((100 * (busy - quiet)).div_ceil(busy))
}

fn pattern(at: usize) -> u8 {
    (at % 251) as u8
}

fn block(byte: fn(usize) -> u8) -> Loan {
    static BUFFER: Buffer<BLOCK_BYTES> = Buffer::new();
    let mut bytes = BUFFER.lend().unwrap();
    bytes.iter_mut().enumerate().for_each(|(at, place)| *place = byte(at));
    bytes
}

/// The milliseconds until a game that asks once a frame finds `job` done or far enough.
fn behind_frames<T>(console: &mut Console, job: &Job<T>, is_enough: fn(&Job<T>) -> bool) -> u32 {
    let stopwatch = console.stopwatch();
    let mut late = None;
    while !job.is_done() && !is_enough(job) {
        assert!(console.pad(Port::One).is_connected());
        let mut frame = console.frame();
        (0..1000).for_each(|dot| frame.rect((dot % 40 * 8, dot / 40 * 8), (6, 6), Rgb::WHITE));
        frame.present();
        assert_eq!(*late.get_or_insert(console.stats().late_frames), console.stats().late_frames);
    }
    stopwatch.cycles() / CYCLES_PER_MILLISECOND
}
