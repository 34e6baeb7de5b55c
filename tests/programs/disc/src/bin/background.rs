//! Reads in the background while frames are drawn, and prints what each read gave.

#![no_std]
#![no_main]

use clutch::disc::{Disc, Read};
use clutch::{println, Console, Error, Port, Rgb, Static};
use disc_programs::{hash, report};

clutch::entry!(main);

static BUFFER: Static<[u8; 320_000]> = Static::new([0; 320_000]);

fn main() -> Result<(), Error> {
    let (mut console, mut disc) = (Console::take(), Disc::new());
    let console = &mut console;
    let (large, small) = BUFFER.take().unwrap().split_at_mut(300_001);
    let mut pieces = small.chunks_mut(2000);
    let mut piece = || pieces.next().unwrap();

    let mut reads = [
        disc.start_read("big.bin", &mut large[1..]),
        disc.start_read("a_top_folder_name_of_thirty_ch/zz.json", piece()),
        disc.start_read("levels/lost.bin", piece()),
        disc.start_read("zzz_thirty_characters_on_top.ab", piece()),
    ];
    let mut percent = 0;
    let frames = animate(console, || {
        let before = core::mem::replace(&mut percent, reads[0].progress().percent());
        assert!((before..before + 10).contains(&percent));
        reads.iter().all(Read::is_done)
    });
    assert!(percent == 100 && frames > 55);
    reads.iter_mut().for_each(finish);
    let [large, ..] = reads.map(Read::cancel);

    let (mut stream, mut sum) = (disc.stream("huge.bin"), 0);
    animate(console, || {
        let length = stream.read(&mut large[..9000]).unwrap();
        sum = hash(sum, &large[..length]);
        stream.is_done()
    });
    println!("read stream: {} {sum}", stream.progress().done);
    drop(stream);

    // A blocking call goes on from a cancelled read, and past streams that nobody takes from.
    let read = disc.start_read("big.bin", large);
    animate(console, || read.progress().done > 50_000);
    let large = read.cancel();
    let huge = disc.find("huge.bin")?;
    report("part", disc.read_at(huge, 1001, &mut large[..5000]));
    let streams = [(); 8].map(|()| disc.stream("huge.bin"));
    finish(&mut disc.start_read("ninth", piece()));
    report("past streams", disc.read("levels/one/map.bin", large));
    drop(streams);

    // The handler carries on while the game presents nothing.
    finish(&mut disc.start_read("big.bin", large));
    Ok(())
}

/// Draws frames until `is_done`, which is asked while one is open. None may be late.
fn animate(console: &mut Console, mut is_done: impl FnMut() -> bool) -> u32 {
    let pads = console.pads();
    (0..2).for_each(|_| console.frame().present());
    let before = console.stats();
    loop {
        let mut frame = console.frame();
        assert!(!pads.get(Port::One).held(clutch::Buttons::ANY));
        frame.gradient((0, 0), (320, 240), Rgb::WHITE, Rgb::BLACK);
        if is_done() {
            break;
        }
    }
    assert_eq!(console.stats().late_frames, before.late_frames);
    console.stats().frames - before.frames
}

fn finish(read: &mut Read) {
    match read.finish() {
        Ok(bytes) => report("whole", Ok::<_, ()>(bytes)),
        Err(error) => println!("read whole: {}", Error::from(error)),
    }
}
