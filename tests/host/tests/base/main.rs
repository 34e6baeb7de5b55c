//! Start-up, transfers, families, frames and 2D drawing, against values worked out here.

mod drawing;
mod examples;
mod fades;
mod families;
mod far;
mod faults;
mod fonts;
mod frames;
mod limits;
mod maps;
mod reference;
mod transfers;

use emulated_tests::{Machine, Picture, Session};

fn machine(bin: &str) -> Machine {
    emulated_tests::machine("base-programs", bin).junk()
}

fn next_shown(session: &mut Session, name: &str) -> Picture {
    assert_eq!(session.run_until("shown ").unwrap(), format!("shown {name}"));
    session.run_frames(1).unwrap();
    session.snapshot().unwrap().picture()
}
