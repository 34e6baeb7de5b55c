//! The video clock, the pads and the CD drive.

use clutch::disc::{Disc, DiscError};
use clutch::{Buttons, Port, VideoMode};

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
    probe.draw(&mut |_| ());
    probe.cycles = 0;
    let mut result = Err(Fault::NothingToCheck);
    for port in [Port::One, Port::Two] {
        let before = probe.cycles;
        let pad = probe.timed(|console| console.pad(port));
        let cycles = probe.cycles - before;
        let (bytes, lacks) = match pad.sticks() {
            Some(_) => (9, Buttons(0)),
            None if pad.is_connected() => (5, Buttons::L3 | Buttons::R3),
            None => (1, Buttons::ANY),
        };
        expect("impossible buttons", &[pad.buttons().0 & lacks.0], &|_| 0)?;
        // Each byte may be followed by a wait of up to 100 µs.
        if !(bytes * BYTE..(bytes + 2) * 5 * BYTE).contains(&cycles) {
            return Err(Fault::Time { what: "a pad", cycles });
        }
        if pad.is_connected() {
            result = Ok(());
        }
    }
    result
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
