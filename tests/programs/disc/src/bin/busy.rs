//! Keeps the drive and both pads busy. The host then takes the main program's place.

#![no_std]
#![no_main]

use clutch::disc::Disc;
use clutch::{println, Console, Port, Static};

clutch::entry!(main);

fn main() {
    static BUFFER: Static<[u8; 900_000]> = Static::new([0; 900_000]);
    let mut console = Console::take();
    let buffer = BUFFER.take().unwrap();
    let address = buffer.as_ptr().addr();
    let read = Disc::new().start_read("long.bin", buffer);
    while read.progress().done == 0 {
        let _ = [Port::One, Port::Two].map(|port| console.pad(port));
        console.finish();
    }
    println!("buffer {address}");
    core::mem::forget(read);
}
