//! Plays a stream, and reads a file meanwhile. The file is this executable, a megabyte from the stream.

#![no_std]
#![no_main]

use bench_support::{ballast, report, turns};
use clutch::disc::Disc;
use clutch::{Console, Error, Sound, Static};

include!(concat!(env!("OUT_DIR"), "/sounds.rs"));

clutch::entry!(main);

const BYTES: usize = 600 * 1024;

static BALLAST: [u32; BYTES / 4] = ballast();
static BUFFER: Static<[u8; BYTES]> = Static::new([0; BYTES]);

fn main() -> Result<(), Error> {
    let (mut console, mut disc, sound) = (Console::take(), Disc::new(), Sound::new());
    let (stream, executable) = (console.load(&LONG)?, disc.find("SLUS_000.00")?);
    let work = |console: &Console| (0..8).map(|_| turns(console)).sum::<u32>();
    (0..30).for_each(|_| console.finish());
    let when_quiet = work(&console);
    sound.play_music(&stream);
    turns(&console);
    let lost = when_quiet - work(&console);
    let tenths = (1000 * lost).div_ceil(when_quiet);
    clutch::println!("bench stream_cpu {}.{} %", tenths / 10, tenths % 10);

    // After its header, the file is memory from 80010000 on.
    let offset = 2048 + BALLAST.as_ptr().addr() - 0x8001_0000;
    let (mut buffer, mut frames) = (&mut BUFFER.take().unwrap()[..], 0);
    for _ in 0..3 {
        (0..3).for_each(|_| console.frame().present());
        let late = console.stats().late_frames;
        let mut read = disc.start_read_at(executable, offset, buffer);
        while !read.is_done() {
            console.frame().present();
            frames += 1;
            assert!(is_sounding(sound), "the stream has a gap");
        }
        frames += console.stats().late_frames - late;
        assert!(read
            .finish()?
            .iter()
            .copied()
            .eq(BALLAST.iter().flat_map(|word| word.to_le_bytes())));
        buffer = read.cancel();
    }
    report("disc_with_stream", 3 * 600 * 59_826 / 1000 / frames, "KiB/s");
    Ok(())
}

/// Whether the hardware's record of the right voice has sound. A gap would last several frames.
fn is_sounding(sound: Sound) -> bool {
    let mut words = [0; 16];
    sound.read_ram(2048, &mut words);
    words != [0; 16]
}
