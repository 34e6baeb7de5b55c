//! Prints the first colour of its art.

#![no_std]
#![no_main]

mod art {
    include!(concat!(env!("OUT_DIR"), "/art.rs"));
}

clutch::entry!(main);

fn main() {
    clutch::println!("hero is {:04x}", art::HERO.palettes[0].0);
    loop {
        core::hint::spin_loop();
    }
}
