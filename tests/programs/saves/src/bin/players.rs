//! Prints each change of eight pads, and rumbles each at its own buttons.

#![no_std]
#![no_main]

use clutch::{println, Buttons, Console, Rumble, Socket, Time};

clutch::entry!(main);

fn main() {
    let mut console = Console::take();
    let (pads, mut seen) = (console.pads(), [None; 8]);
    // The second port's pad is left in whichever mode its player chooses.
    for socket in Socket::ALL.into_iter().filter(|&socket| socket != Socket::TwoA) {
        pads.lock_analog(socket);
    }
    console.finish();
    println!("clutch: ready");
    loop {
        console.frame().present();
        let mut must_crash = false;
        for socket in Socket::ALL {
            let pad = pads.in_socket(socket);
            let sticks = pad.sticks().map(|[left, right]| (left.x, right.y));
            let now = pad.is_connected().then_some((pad.buttons().0, sticks));
            if core::mem::replace(&mut seen[socket as usize], now) != now {
                println!("{socket:?} {now:?}");
            }
            if pad.pressed(Buttons::CROSS) {
                pads.rumble(socket, Rumble::FULL, Time::seconds(60));
            }
            if pad.pressed(Buttons::CIRCLE) {
                pads.rumble(socket, Rumble::large(50), Time::millis(100));
            }
            if pad.pressed(Buttons::SQUARE) {
                pads.rumble(socket, Rumble::SMALL, Time::millis(500));
                // A game that is loading presents no frames.
                let stopwatch = console.stopwatch();
                while stopwatch.cycles() < 60 * 566_117 {}
            }
            if pad.pressed(Buttons::START) {
                let listing = console.card(socket).list();
                let late = console.stats().late_frames;
                while !listing.is_done() {
                    console.frame().present();
                    if pads.in_socket(Socket::TwoD).pressed(Buttons::LEFT) {
                        println!("left");
                    }
                }
                assert_eq!(console.stats().late_frames, late);
                println!("free {:?}", listing.finish().map(|it| it.free_blocks()));
            }
            must_crash |= pad.pressed(Buttons::TRIANGLE);
        }
        assert!(!must_crash);
    }
}
