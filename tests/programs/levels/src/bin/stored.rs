//! Shows the manifest as it loads from the disc, or says why it did not.

#![no_std]
#![no_main]

use clutch::disc::Disc;
use clutch::{Console, Error, Static};
use level_programs::{show_level, stored, RAM_WORDS};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    static RAM: Static<[u32; RAM_WORDS]> = Static::new([0; RAM_WORDS]);
    let mut console = Console::take();
    if let Ok(note) = Disc::new().read("note.txt", &mut [0; 64]) {
        clutch::println!("{}", note.escape_ascii());
    }
    let before = console.vram().used_bytes();
    match stored::Level::load(&mut console, RAM.take().unwrap()) {
        Ok(level) => show_level(&mut console, &level),
        Err(error) => {
            let leaked = console.vram().used_bytes() - before;
            clutch::println!("failed, leaking {leaked}: {error}\nclutch: done");
            Ok(())
        }
    }
}
