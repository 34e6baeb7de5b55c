//! A verdict on the console that the showcase is running on.

use clutch::{Console, Error, Pad, Port, Sound};
use showcase_selftest::Report;

use crate::shell::Shell;

pub fn run(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    // Its interrupts would show in the times, and the checks need its voices.
    Sound::new().stop_music();
    let read_pads = |console: &mut Console| [Port::One, Port::Two].map(|port| console.pad(port));
    let sockets = |pads: [Pad; 2]| pads.map(|pad| pad.is_connected());
    let mut tested = sockets(read_pads(console));
    let mut report = Report::run(console)?;
    while shell.next_frame(console).is_some() {
        let pads = read_pads(console);
        // A pad that is plugged in late is tested too.
        if sockets(pads) != tested {
            (tested, report) = (sockets(pads), Report::run(console)?);
        }
        let mut frame = console.frame();
        report.draw(&mut frame, pads);
        shell.draw(&mut frame);
    }
    Sound::new().play_music(shell.theme());
    Ok(())
}
