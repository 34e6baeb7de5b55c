//! Work that interrupts must not disturb, and reads that must not disturb frames.

use core::hint::black_box;

use clutch::disc::{Disc, DiscError};
use clutch::{palette, Color, Effect, Port, Time};

use crate::probe::{expect, pattern, Fault, Probe};

/// Reading both pads interrupts this some 200 times. A GTE command that ran twice would change a
/// colour, and so would a register or a product that was lost.
pub fn interrupts(probe: &mut Probe) -> Result<(), Fault> {
    const CYCLES: u32 = 20 * 566_122;
    let effect = Effect::hue(100);
    let original: [Color; 256] = core::array::from_fn(|at| Color(pattern(at)));
    let mut known = original;
    effect.apply(&mut known);
    probe.timed(|console| {
        let _ = [Port::One, Port::Two].map(|port| console.pad(port));
        let stopwatch = console.stopwatch();
        while stopwatch.cycles() < CYCLES {
            let (mut by_gte, mut by_cpu) = (original, black_box(original));
            palette::apply(&[effect], Time::ZERO, &mut by_gte);
            effect.apply(&mut by_cpu[..32]);
            if by_gte != known || by_cpu[..32] != known[..32] {
                expect("GTE colour", &by_gte.map(|color| color.0), &|at| known[at].0)?;
                expect("CPU colour", &by_cpu.map(|color| color.0)[..32], &|at| known[at].0)?;
            }
        }
        Ok(())
    })
}

/// Streams the start of the disc's own executable behind frames, and then reads that again, blocking.
pub fn disc(probe: &mut Probe) -> Result<(), Fault> {
    const BYTES: usize = 20 * 2048;
    let (mut disc, mut buffer, mut settings) = (Disc::new(), [0; 2048], [0; 2048]);
    let path = match disc.read("SYSTEM.CNF", &mut settings) {
        Ok(text) => boot_file(text).ok_or(Fault::Failed("SYSTEM.CNF names no file"))?,
        Err(DiscError::NoDisc | DiscError::Refused | DiscError::NotFound) => {
            return Err(Fault::NothingToCheck)
        }
        Err(error) => return Err(error.into()),
    };
    let add = |sum: u16, bytes: &[u8]| {
        bytes.iter().fold(sum, |sum, &byte| sum.wrapping_mul(33) ^ u16::from(byte))
    };

    (0..2).for_each(|_| probe.draw(&mut |_| ()));
    let (late, stopwatch) = (probe.console.stats().late_frames, probe.console.stopwatch());
    let (mut stream, mut streamed, mut done) = (disc.stream(path), 0, 0);
    while done < BYTES && !stream.is_done() {
        for _ in 0..3 {
            let length = stream.read(&mut buffer[..(BYTES - done).min(2048)])?;
            (streamed, done) = (add(streamed, &buffer[..length]), done + length);
        }
        probe.draw(&mut |_| ());
    }
    drop(stream);
    probe.cycles = stopwatch.cycles();
    expect("late frames", &[(probe.console.stats().late_frames - late) as u16], &|_| 0)?;

    let (file, mut known) = (disc.find(path)?, 0);
    for offset in (0..BYTES).step_by(buffer.len()) {
        known = add(known, disc.read_at(file, offset, &mut buffer)?);
    }
    expect("checksum", &[streamed], &|_| known)
}

/// The path in a line such as `BOOT = cdrom:\GAME.EXE;1`.
fn boot_file(settings: &[u8]) -> Option<&str> {
    let path =
        settings.split(|&byte| byte == b':').nth(1)?.split(u8::is_ascii_whitespace).next()?;
    core::str::from_utf8(path).ok()
}
