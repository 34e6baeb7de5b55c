//! Recordings from the emulator, against values that are worked out apart from the code under test.

mod disc;
mod effects;
mod modules;

use emulated_tests::{program, Machine, Pad, Port, Session, READY};
use test_support::sound::{big_file_byte, Order, BIG_FILE_BYTES};

const RATE: f64 = 44_100.0;

fn machine() -> Machine {
    let program = program("sound-programs", "orders");
    let mut files = program.disc_files().clone();
    files.insert("BIG.DAT".into(), (0..BIG_FILE_BYTES).map(big_file_byte).collect());
    Machine::new(program.exe()).files(files).junk()
}

/// The program `orders`, ready for the first.
fn start(machine: Machine) -> Session {
    let mut session = machine.start().unwrap();
    session.run_until(READY).unwrap();
    session.run_frames(2).unwrap();
    session
}

/// Gives an order, and runs until it has been carried out.
#[track_caller]
fn order(session: &mut Session, order: Order) {
    session.hold(Port::One, Pad { buttons: (order as u16) << 8, ..Pad::RELEASED });
    session.run_until(&format!("did {order:?}")).unwrap();
    session.hold(Port::One, Pad::RELEASED);
    session.run_frames(1).unwrap();
}

/// Each side's sound, from before the orders until `frames` after them.
#[track_caller]
fn hear(session: &mut Session, orders: &[Order], frames: u32) -> [Vec<i16>; 2] {
    session.start_recording().unwrap();
    orders.iter().for_each(|&it| order(session, it));
    session.run_frames(frames).unwrap();
    let audio = session.take_recording().unwrap();
    [audio.side(0), audio.side(1)]
}

/// As [`hear`], from when the orders have taken effect.
#[track_caller]
fn hear_after(session: &mut Session, orders: &[Order], frames: u32) -> [Vec<i16>; 2] {
    orders.iter().for_each(|&it| order(session, it));
    hear(session, &[], frames)
}

#[track_caller]
fn report(session: &mut Session) -> String {
    order(session, Order::Report);
    session.text().lines().rfind(|line| line.starts_with("effect")).unwrap().into()
}

#[track_caller]
fn assert_near(got: f64, wanted: f64, share: f64) {
    assert!((got - wanted).abs() <= wanted * share, "{got} is not within {share} of {wanted}");
}
