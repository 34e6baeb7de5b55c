//! Loads levels while it draws, one of them where another has its homes, and reports on each.

#![no_std]
#![no_main]

use clutch::disc::DiscError;
use clutch::level::{Loading, OnDisc};
use clutch::{Console, Error, Rgb, Static, VramError};
use level_programs::{crumbs, empty, show_level, stored, RAM_WORDS};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    static RAM: Static<[u32; RAM_WORDS]> = Static::new([0; RAM_WORDS]);
    let (mut console, ram) = (Console::take(), RAM.take().unwrap());
    let unused = console.vram().used_bytes();

    let short = stored::Level::start(console.vram(), &mut ram[1..]).err();
    assert_eq!(short, Some(Error::Disc(DiscError::BufferTooSmall)));
    let most = console.vram().allocate(624, 500)?;
    let full = stored::Level::start(console.vram(), ram).err();
    assert_eq!(full, Some(Error::Vram(VramError::Full)));
    console.vram().free(most);
    let mut cancelled = stored::Level::start(console.vram(), ram)?;
    while cancelled.progress().percent() < 30 {
        cancelled.present(console.frame());
    }
    console.free(cancelled);
    let nothing = empty::Level::load(&mut console, &mut [])?;
    console.free(nothing);
    let level = load::<stored::Level>(&mut console, "alone", ram)?;
    console.free(level);
    assert_eq!(console.vram().used_bytes(), unused);

    let _crumbs = load::<crumbs::Level>(&mut console, "crumbs", &mut [])?;
    let level = load(&mut console, "displaced", ram)?;
    show_level(&mut console, &level)
}

fn load<'a, L: OnDisc<'a>>(
    console: &mut Console,
    name: &str,
    ram: &'a mut [u32],
) -> Result<L, Error> {
    // The frame after a pause is late through no fault of loading.
    (0..2).for_each(|_| console.frame().present());
    let (before, mut stalls) = (console.stats(), 0);
    let mut loading = Loading::<L>::start(console.vram(), ram)?;
    while !loading.is_done() {
        let (mut frame, done) = (console.frame(), loading.progress().done);
        frame.gradient((0, 0), (320, 240), Rgb::BLACK, Rgb::WHITE);
        loading.present(frame);
        stalls += u32::from(done > 0 && loading.progress().done == done);
    }
    let sectors = loading.progress().done / 2048;
    let level = loading.finish(console)?;
    console.frame().present();
    let after = console.stats();
    let (frames, late) = (after.frames - before.frames, after.late_frames - before.late_frames);
    clutch::println!(
        "{name}: {late} late, {stalls} stalled, of {frames} frames for {sectors} sectors"
    );
    Ok(level)
}
