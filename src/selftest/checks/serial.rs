//! Memory cards and motors.

use clutch::card::{Buffer, CardError, Job};
use clutch::{Port, Rumble, Time};

use crate::probe::{expect, Fault, Probe};

const PORTS: [Port; 2] = [Port::One, Port::Two];

/// Lists the first usable card behind frames, and reads the start of a file twice. Every sector is
/// checked against its number and its checksum, and no save is written to.
pub fn card(probe: &mut Probe) -> Result<(), Fault> {
    static BUFFERS: [Buffer<512>; 2] = [const { Buffer::new() }; 2];
    for port in PORTS {
        let card = probe.console.card(port);
        let directory = match behind_frames(probe, card.list())? {
            Err(CardError::Swapped) => behind_frames(probe, card.list())?,
            listed => listed,
        };
        let directory = match directory {
            Err(CardError::NoCard | CardError::Unformatted | CardError::DamagedCard) => continue,
            listed => listed?,
        };
        let Some(file) = directory.files().next() else { return Ok(()) };
        let mut read = |offset: usize| {
            let buffer = BUFFERS[offset].lend().ok_or(CardError::Busy)?;
            Ok::<_, Fault>(behind_frames(probe, card.read_at(file.name(), offset, buffer))??)
        };
        let (first, shifted) = (read(0)?, read(1)?);
        let found: [u16; 511] = core::array::from_fn(|at| shifted[at].into());
        return expect("card byte", &found, &|at| first[at + 1].into());
    }
    Err(Fault::NothingToCheck)
}

fn behind_frames<T>(probe: &mut Probe, job: Job<T>) -> Result<Result<T, CardError>, Fault> {
    let cycles = probe.cycles;
    (0..2).for_each(|_| probe.draw(&mut |_| ()));
    let (late, stopwatch) = (probe.console.stats().late_frames, probe.console.stopwatch());
    while !job.is_done() {
        probe.draw(&mut |_| ());
    }
    probe.cycles = cycles + stopwatch.cycles();
    expect("late frames", &[(probe.console.stats().late_frames - late) as u16], &|_| 0)?;
    Ok(job.finish())
}

/// A pad cannot say that it shakes. So this checks that a DualShock takes its setup, and still
/// answers while first its small motor runs and then its large one, which whoever holds it can feel.
pub fn rumble(probe: &mut Probe) -> Result<(), Fault> {
    let pads = probe.console.pads();
    let stopwatch = probe.console.stopwatch();
    PORTS.into_iter().for_each(|port| pads.rumble(port, Rumble::OFF, Time::ZERO));
    (0..8).for_each(|_| probe.draw(&mut |_| ()));
    let shaking = PORTS.map(|port| pads.has_motors(port));
    if shaking == [false; 2] {
        return Err(Fault::NothingToCheck);
    }
    for rumble in [Rumble::SMALL, Rumble::large(100)] {
        PORTS.into_iter().for_each(|port| pads.rumble(port, rumble, Time::millis(200)));
        for _ in 0..14 {
            probe.draw(&mut |_| ());
            let answers = PORTS.map(|port| pads.get(port).is_connected() && pads.has_motors(port));
            expect("rumbling pad", &answers.map(u16::from), &|at| shaking[at].into())?;
        }
    }
    probe.cycles = stopwatch.cycles();
    Ok(())
}
