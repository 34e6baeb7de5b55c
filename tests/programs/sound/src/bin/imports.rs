//! Plays other people's modules, each when one of the pad's upper buttons is pressed.

#![no_std]
#![no_main]

use clutch::{Console, Error, Port, Sound};

include!(concat!(env!("OUT_DIR"), "/imports.rs"));

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let songs = [console.load(&A)?, console.load(&B)?, console.load(&C)?];
    clutch::println!("clutch: ready");
    loop {
        console.frame().present();
        let pad = console.pad(Port::One);
        if let Some(at) = (0..3).find(|at| pad.pressed(clutch::Buttons(0x100 << at))) {
            Sound::new().play_music(&songs[at]);
        }
    }
}
