//! Checks a console against known values, through the calls that games use, and shows a verdict
//! to photograph.

#![no_std]

mod checks;
mod probe;
mod screen;

use core::cell::Cell;

use checks::CHECKS;
use clutch::{println, Console, Error, VideoMode};
use probe::{Fault, Probe};

/// What one check found.
#[derive(Clone, Copy)]
struct Outcome {
    name: &'static str,
    /// The time of the work under test, without that of checking it.
    cycles: u32,
    finding: Option<&'static str>,
    result: Result<(), Fault>,
}

impl Outcome {
    fn word(&self) -> &'static str {
        match self.result {
            Ok(()) => "pass",
            Err(Fault::NothingToCheck) => "none",
            Err(_) => "FAIL",
        }
    }

    fn fault(&self) -> Option<Fault> {
        self.result.err().filter(|fault| !matches!(fault, Fault::NothingToCheck))
    }
}

/// What every check found.
pub struct Report {
    outcomes: [Outcome; CHECKS.len()],
    mode: VideoMode,
    /// How often it has been drawn, by which its pages turn.
    frames: Cell<usize>,
}

impl Report {
    /// Runs every check, and writes each result to the text output. It draws frames of its own
    /// for a second or two, and leaves VRAM's allocations as they were.
    ///
    /// An error means that there was no VRAM to work in.
    pub fn run(console: &mut Console) -> Result<Self, Error> {
        let mode = console.video_mode();
        let mut probe = Probe::new(console)?;
        let outcomes = core::array::from_fn(|index| {
            let (name, check) = CHECKS[index];
            let result = probe.reset().and_then(|()| check(&mut probe));
            let outcome = Outcome { name, cycles: probe.cycles, finding: probe.finding, result };
            println!("self-test: {} {name}, {} cycles", outcome.word(), outcome.cycles);
            if let Some(finding) = outcome.finding {
                println!("self-test finding: {name}: {finding}");
            }
            if let Some(fault) = outcome.fault() {
                println!("self-test:   {fault}");
            }
            outcome
        });
        let report = Self { outcomes, mode, frames: Cell::new(0) };
        println!("self-test verdict: {}", report.verdict());
        Ok(report)
    }

    fn failures(&self) -> impl Iterator<Item = Fault> + '_ {
        self.outcomes.iter().filter_map(Outcome::fault)
    }

    fn verdict(&self) -> &'static str {
        self.failures().next().map_or("PASS", |_| "FAIL")
    }
}
