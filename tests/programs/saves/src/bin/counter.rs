//! Counts on the memory card how often it has been started.

#![no_std]
#![no_main]

use clutch::card::{CardError, Save};
use clutch::{println, Console, Error, Port};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

const STARTS: Save<u8> = Save::new(assets::SAVE, 1);

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let card = Console::take().card(Port::One);
    let starts = match card.load(&STARTS).finish() {
        Err(CardError::NotFound) => 1,
        loaded => loaded? + 1,
    };
    card.store(&STARTS, &starts).finish()?;
    println!("start {starts}");
    Ok(())
}
