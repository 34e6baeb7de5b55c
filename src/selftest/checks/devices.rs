//! The video clock, the pads and the CD drive.

use clutch::disc::{Disc, DiscError};
use clutch::{Buttons, Console, Pad, Port, VideoMode};

use crate::probe::{expect, Fault, Probe};

pub fn frame_time(probe: &mut Probe) -> Result<(), Fault> {
    const FRAMES: u32 = 4;
    // 33,868,800 cycles a second, at 59.826 or 49.761 frames.
    let known: u32 = match probe.console.video_mode() {
        VideoMode::Ntsc => 566_122,
        VideoMode::Pal => 680_629,
    };
    // Presenting may go on to wait for the GPU, but `finish` always returns at a vertical blank.
    probe.draw(&mut |_| ());
    probe.console.finish();
    let stopwatch = probe.console.stopwatch();
    (1..FRAMES).for_each(|_| probe.draw(&mut |_| ()));
    probe.console.finish();
    let cycles = stopwatch.cycles() / FRAMES;
    probe.cycles = cycles;
    // A console that shows the other standard is out by 0.9%, since its video clock differs.
    let is_right = cycles.abs_diff(known) < known / 80;
    is_right.then_some(()).ok_or(Fault::Time { what: "a frame", cycles })
}

/// Which buttons are down is not known, so this checks what must hold whichever they are.
pub fn pads(probe: &mut Probe) -> Result<(), Fault> {
    /// A byte at 250 kHz.
    const BYTE: u32 = 1088;
    let ask = |console: &mut Console| [Port::One, Port::Two].map(|port| console.pad(port));
    ask(probe.console);
    probe.console.finish();
    let pads = probe.timed(ask);
    // They have been read in the background, so asking takes less than the shortest reply would.
    if probe.cycles > 5 * BYTE {
        return Err(Fault::Time { what: "asking for the pads", cycles: probe.cycles });
    }

    // Late in a frame, they are read again.
    probe.console.finish();
    let (stopwatch, before) = (probe.console.stopwatch(), probe.cycles);
    while stopwatch.cycles() < 150_000 {}
    probe.timed(ask);
    let mut bytes = 0;
    for pad in pads {
        let (length, lacks) = match pad.sticks() {
            Some(_) => (9, Buttons(0)),
            None if pad.is_connected() => (5, Buttons::L3 | Buttons::R3),
            None => (1, Buttons::ANY),
        };
        expect("impossible buttons", &[pad.buttons().0 & lacks.0], &|_| 0)?;
        bytes += length;
    }
    // Each byte may be followed by a wait of up to 100 µs.
    let cycles = probe.cycles - before;
    if !(bytes * BYTE..(bytes + 4) * 5 * BYTE).contains(&cycles) {
        return Err(Fault::Time { what: "reading the pads", cycles });
    }
    pads.iter().any(Pad::is_connected).then_some(()).ok_or(Fault::NothingToCheck)
}

/// Nearly every PlayStation disc has this file, so whichever is in the drive will do.
pub fn disc(probe: &mut Probe) -> Result<(), Fault> {
    let (mut disc, mut buffer) = (Disc::new(), [0; 2048]);
    match probe.timed(|_| disc.read("SYSTEM.CNF", &mut buffer)) {
        Ok(text) if text.windows(4).any(|word| word == b"BOOT") => Ok(()),
        Ok(_) => Err(Fault::Failed("SYSTEM.CNF has no BOOT line")),
        Err(DiscError::NoDisc | DiscError::Refused | DiscError::NotFound) => {
            Err(Fault::NothingToCheck)
        }
        Err(error) => Err(error.into()),
    }
}
