//! DualShocks and multitaps.

use emulated_tests::{Device, Error, Motors, Pad, Socket};
use test_support::card::holding;

use crate::*;

static PLAYERS: LazyLock<Machine> = LazyLock::new(|| machine("save-programs", "players"));

const FULL: Motors = Motors { small: true, large: 255 };
const STILL: Motors = Motors { small: false, large: 0 };
const ANALOG: &str = "Some((0, Some((0, 0))))";

/// The program, once it has set up a DualShock in each of `sockets`.
fn dualshocks(sockets: &[Socket]) -> Session {
    let plug = |machine: Machine, &socket| machine.device(socket, Device::DualShock);
    let mut session = started(sockets.iter().fold(PLAYERS.clone(), plug));
    session.run_frames(10).unwrap();
    session
}

/// What the program last printed of a pad.
fn seen(session: &Session, socket: Socket) -> &str {
    let prefix = format!("{socket:?} ");
    session.text().lines().rev().find_map(|line| line.strip_prefix(&prefix)).unwrap_or("None")
}

fn tap(session: &mut Session, socket: Socket, button: Button) {
    for pad in [button.into(), Pad::RELEASED] {
        session.hold(socket, pad);
        session.run_frames(4).unwrap();
    }
}

#[test]
fn eight_pads_are_read_each_in_its_own_socket_while_a_card_works() {
    let mut session = dualshocks(&Socket::ALL);
    let buttons = [Button::Up, Button::Down, Button::L1, Button::R3];
    for (socket, number) in Socket::ALL.into_iter().zip(1..) {
        let (left_stick, right_stick) = ([128 + number, 0], [0, 128 - 9 * number]);
        session.hold(
            socket,
            Pad { left_stick, right_stick, ..buttons[socket.slot() as usize].into() },
        );
    }
    session.run_frames(3).unwrap();
    for (socket, number) in Socket::ALL.into_iter().zip(1..) {
        let bit = 1 << buttons[socket.slot() as usize] as u16;
        let sticks = (socket != Socket::TwoA).then_some((number, -9 * number));
        assert_eq!(seen(&session, socket), format!("Some(({bit}, {sticks:?}))"), "{socket:?}");
    }

    session.insert_card(Socket::TwoB, card_of(&holding(&[&[1, 2]]))).unwrap();
    tap(&mut session, Socket::TwoB, Button::Start);
    session.hold(Socket::TwoD, Button::Left);
    session.run_frames(2).unwrap();
    assert!(session.text().ends_with("left\n"), "{}", session.text());
    assert_eq!(session.run_until("free").unwrap(), "free Ok(13)");
}

#[test]
fn pads_come_and_go_on_a_multitap_whose_first_socket_is_empty() {
    let machine = PLAYERS.clone().device(Port::Two, Device::Absent).multitap(Port::Two);
    let mut session = started(machine);
    let plain = "Some((0, None))";
    for (device, expected) in [
        (Device::Digital, plain),
        (Device::Absent, "None"),
        (Device::Analog, ANALOG),
        (Device::DualShock, ANALOG),
    ] {
        session.plug(Socket::TwoC, device).unwrap();
        session.run_frames(16).unwrap();
        let found = Socket::ALL.map(|socket| seen(&session, socket));
        assert_eq!(found, [plain, "None", "None", "None", "None", "None", expected, "None"]);
    }
}

#[test]
fn analog_mode_is_locked_and_comes_back_with_the_motors_after_a_reset() {
    let sockets = [Socket::OneA, Socket::OneD];
    let mut session = dualshocks(&sockets);
    for socket in sockets {
        session.tap_analog(socket).unwrap();
        assert_eq!(seen(&session, socket), ANALOG);
        tap(&mut session, socket, Button::Cross);
        for is_unplugged in [false, true] {
            assert_eq!(session.motors(socket).unwrap(), FULL);
            if is_unplugged {
                session.plug(socket, Device::Absent).unwrap();
                session.run_frames(3).unwrap();
                assert_eq!(seen(&session, socket), "None");
            }
            session.plug(socket, Device::DualShock).unwrap();
            assert_eq!(session.motors(socket).unwrap(), STILL);
            session.run_frames(18).unwrap();
            assert_eq!((session.motors(socket).unwrap(), seen(&session, socket)), (FULL, ANALOG));
        }
    }
}

#[test]
fn a_rumble_has_its_strength_and_its_length_in_either_mode_and_with_no_frames() {
    let mut session = dualshocks(&[Socket::TwoA]);
    let mut record = |button: Button, frames, toggles| {
        if toggles {
            session.tap_analog(Port::Two).unwrap();
            session.run_frames(4).unwrap();
            assert_eq!(seen(&session, Socket::TwoA), ANALOG);
        }
        session.hold(Port::Two, button);
        let mut frame = |_| session.run_frames(1).and_then(|()| session.motors(Port::Two)).unwrap();
        let running: Vec<_> = (0..frames).map(&mut frame).filter(|&it| it != STILL).collect();
        tap(&mut session, Socket::TwoA, Button::L1);
        running
    };
    // 50% is half way from 96 to 255, and 100 ms is six frames.
    let half = Motors { small: false, large: 174 };
    // The first rumble waits for the pad's setup, and starts with the reading that ends that.
    assert_eq!(record(Button::Circle, 16, false), [half; 7]);
    assert_eq!(record(Button::Circle, 10, false), [half; 6]);
    assert_eq!(record(Button::Circle, 10, true), [half; 6]);
    assert_eq!(record(Button::Square, 36, false), [Motors { small: true, large: 0 }; 30]);
}

#[test]
fn only_two_pads_rumble_fully_and_a_crash_stops_them() {
    let sockets = [Socket::OneA, Socket::TwoB, Socket::TwoD];
    let mut session = dualshocks(&sockets);
    sockets.into_iter().for_each(|socket| tap(&mut session, socket, Button::Cross));
    assert_eq!(sockets.map(|socket| session.motors(socket).unwrap()), [FULL, FULL, STILL]);
    session.hold(Port::One, Button::Triangle);
    assert!(matches!(session.run_frames(4), Err(Error::Crashed { .. })));
    assert_eq!(sockets.map(|socket| session.motors(socket).unwrap()), [STILL; 3]);
}
