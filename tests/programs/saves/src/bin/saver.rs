//! Does a job on a memory card for each button, while it draws heavy frames and reads its pad.

#![no_std]
#![no_main]

use core::fmt::Debug;

use clutch::card::{Buffer, CardError, Job, OldSave, Save};
use clutch::{println, Buttons, Color, Console, Port, Rgb, Socket};
use serde::{Deserialize, Serialize};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

/// The fixture holds these two types, so they must stay as they are.
#[derive(Debug, Serialize, Deserialize)]
struct First {
    level: u8,
}

#[derive(Serialize, Deserialize)]
struct Second {
    level: u32,
    name: [char; 3],
    map: [[u8; 32]; 16],
}

const FIRST: Save<First> = Save::new(assets::SAVE, 1);
const SECOND: Save<Second> = Save::new(assets::SAVE, 2).migrating(migrate);

fn migrate(old: OldSave) -> Result<Second, CardError> {
    match old.version {
        1 => old.read().map(|First { level }| second(u32::from(level) * 100)),
        _ => Err(CardError::UnknownVersion),
    }
}

fn second(level: u32) -> Second {
    Second { level, name: ['Z', 'o', 'ë'], map: [[level as u8; 32]; 16] }
}

clutch::entry!(main);

fn main() {
    static BUFFER: Buffer<{ 3 * 8192 }> = Buffer::new();
    let (console, mut level, mut socket) = (&mut Console::take(), 0, 0);
    println!("clutch: ready");
    loop {
        console.frame().present();
        let (pad, card) = (console.pad(Port::One), console.card(Socket::ALL[socket]));
        if !pad.pressed(Buttons::ANY) {
            continue;
        }
        match pad.buttons() {
            Buttons::CROSS => {
                level += 1;
                run(console, card.store(&SECOND, &second(level)), drop);
            }
            Buttons::CIRCLE => run(console, card.load(&SECOND), |it| {
                (it.level, it.name == second(0).name && it.map == second(it.level).map)
            }),
            Buttons::TRIANGLE => {
                run(console, card.list(), |it| (it.files().count(), it.free_blocks()))
            }
            Buttons::SQUARE => run(console, card.format(), drop),
            Buttons::SELECT => run(console, card.store(&FIRST, &First { level: 7 }), drop),
            Buttons::START => run(console, card.load(&FIRST), |it| it),
            Buttons::UP => run(console, card.delete(SECOND.name()), drop),
            Buttons::DOWN => run(console, card.load(&Save::<u32>::new(assets::SAVE, 2)), |it| it),
            Buttons::RIGHT => {
                let other = FIRST.numbered(3).with_palette([Color(0x1234); 16]);
                // The first is dropped and goes on, so the second waits for it, and the third is refused.
                drop(card.store(&other, &First { level: 1 }));
                let job = card.load(&other);
                let refused =
                    [card.format().finish(), card.write("a*", BUFFER.lend().unwrap()).finish()];
                let loaded = job.finish();
                let large = Save::new(assets::SAVE, 3);
                let large = card.store(&large, &[[[0u8; 32]; 32]; 4]).finish();
                println!("result {loaded:?} {refused:?} {large:?}");
            }
            Buttons::L1 => socket = (socket + 1) % 8,
            Buttons::R1 => {
                let mut bytes = BUFFER.lend().unwrap().truncated(9000);
                bytes.iter_mut().zip(0..).for_each(|(byte, at)| *byte = (at % 251) as u8);
                run(console, card.write("RAW", bytes), drop);
            }
            Buttons::R2 => {
                let job = card.read("BASLUS-00000THREE", BUFFER.lend().unwrap());
                let add = |sum: u32, &byte: &u8| sum.wrapping_mul(31).wrapping_add(u32::from(byte));
                run(console, job, |bytes| (bytes.len(), bytes.iter().fold(0, add)));
            }
            _ => {}
        }
    }
}

/// Sees a job through behind frames that take four fifths of the CPU, and prints how it went.
fn run<T, S: Debug>(console: &mut Console, job: Job<T>, show: impl FnOnce(T) -> S) {
    // Filling a buffer may have taken the rest of this frame.
    console.frame().present();
    let late = console.stats().late_frames;
    while !job.is_done() {
        let (pads, stopwatch) = (console.pads(), console.stopwatch());
        let mut frame = console.frame();
        frame.text((16, 16), Rgb::WHITE, job.progress().written);
        // This asks late, while the card has the bus.
        while stopwatch.cycles() < 120_000 {}
        if pads.get(Port::One).pressed(Buttons::LEFT) {
            println!("left");
        }
        while stopwatch.cycles() < 450_000 {}
    }
    assert_eq!(console.stats().late_frames, late);
    println!("result {:?}", job.finish().map(show));
}
