//! One sprite in six looks, and a hero who can wear any of them.

// The tests at the end of this file run on your computer.
#![cfg_attr(not(test), no_std, no_main)]

use clutch::{Buttons, Console, Error, Order, Port, Rgb};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    console.set_background(Rgb::hex(0x181828));
    let hero = console.load(&assets::HERO)?;
    let looks = console.permute(hero.clut())?;

    let (mut x, mut y, mut look) = (144, 144, 0);
    let mut is_first_frame = true;
    loop {
        let pad = console.pad(Port::One);
        (x, y) = walk((x, y), pad.direction());
        if pad.pressed(Buttons::CROSS) {
            look = (look + 1) % Order::ALL.len();
        }

        let mut frame = console.frame();
        frame.text((24, 28), Rgb::WHITE, "__NAME__");
        for (left, order) in (24..).step_by(48).zip(Order::ALL) {
            frame.sprite(&hero, (left, 64), looks[order]);
            frame.text((left + 6, 102), Rgb::hex(0x9090B0), order.name());
        }
        frame.text((24, 208), Rgb::hex(0x9090B0), "D-pad: move   Cross: next look");
        frame.sprite(&hero, (x, y), looks[Order::ALL[look]]);
        frame.present();

        // The tests wait for this line.
        if core::mem::take(&mut is_first_frame) {
            clutch::println!("clutch: ready");
        }
    }
}

/// Where the hero is after one frame of walking.
fn walk((x, y): (i32, i32), (right, down): (i32, i32)) -> (i32, i32) {
    ((x + 2 * right).clamp(0, 288), (y + 2 * down).clamp(0, 208))
}

#[test]
fn the_hero_stays_on_the_screen() {
    assert_eq!(walk((100, 100), (1, -1)), (102, 98));
    assert_eq!(walk((287, 1), (1, -1)), (288, 0));
}
