//! Memory cards, DualShocks and multitaps, on the emulator.

mod cards;
mod pads;
mod readers;

use std::sync::LazyLock;

use emulated_tests::{machine, Button, Card, Machine, Port, Session, READY};

const NAME: &str = "BASLUS-00000CLUTCH";

// What each button has the `saver` program do.
const STORE: Button = Button::Cross;
const LOAD: Button = Button::Circle;
const LIST: Button = Button::Triangle;
const FORMAT: Button = Button::Square;
const STORE_FIRST_VERSION: Button = Button::Select;
const LOAD_FIRST_VERSION: Button = Button::Start;
const DELETE: Button = Button::Up;
const LOAD_WRONG_TYPE: Button = Button::Down;
const MISUSE: Button = Button::Right;
const NEXT_SOCKET: Button = Button::L1;
const WRITE_RAW: Button = Button::R1;
const READ_THREE: Button = Button::R2;

static SAVER: LazyLock<Machine> = LazyLock::new(|| machine("save-programs", "saver"));

fn started(machine: Machine) -> Session {
    let mut session = machine.start().unwrap();
    session.run_until(READY).unwrap();
    session
}

fn saver(card: Card) -> Session {
    started(SAVER.clone().card(Port::One, card))
}

fn card_of(image: &[u8]) -> Card {
    let mut card = Card::unformatted();
    card.bytes_mut().copy_from_slice(image);
    card
}

#[track_caller]
fn result(session: &mut Session) -> String {
    session.run_until("result ").unwrap()["result ".len()..].into()
}

/// Has `saver` do a job, and returns its result.
#[track_caller]
fn job(session: &mut Session, button: Button) -> String {
    session.tap(button).unwrap();
    result(session)
}
