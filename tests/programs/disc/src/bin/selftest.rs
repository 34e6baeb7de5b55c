//! The showcase's self-test by itself, run again whenever Start is pressed.

#![no_std]
#![no_main]

use clutch::{Buttons, Console, Error, Port};
use showcase_selftest::Report;

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let used = console.vram().used_bytes();
    loop {
        let report = Report::run(&mut console)?;
        assert_eq!(console.vram().used_bytes(), used);
        while !console.pad(Port::One).pressed(Buttons::START) {
            let pads = [Port::One, Port::Two].map(|port| console.pad(port));
            report.draw(&mut console.frame(), pads);
        }
    }
}
