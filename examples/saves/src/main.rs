//! A submarine gathers pearls. Each one rumbles the pad and is saved while the game goes on.

#![no_std]
#![no_main]

use clutch::card::{CardError, Save};
use clutch::math::{Fixed, Rng, Vec2};
use clutch::{println, Buttons, Console, Error, Port, Rgb, Rumble, Time};
use serde::{Deserialize, Serialize};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

#[derive(Default, Serialize, Deserialize)]
struct Progress {
    pearls: u32,
    place: (i32, i32),
}

const SAVE: Save<Progress> = Save::new(assets::SAVE, 1);

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let (deep, pearl) = (console.load(&assets::DEEP)?, console.load(&assets::PEARL)?);
    let sub = console.load(&assets::SUB)?;
    let (pads, card) = (console.pads(), console.card(Port::One));
    pads.lock_analog(Port::One);

    let loading = card.load(&SAVE);
    while !loading.is_done() {
        console.frame().text((100, 116), Rgb::WHITE, "Reading the memory card");
    }
    let new_game = Progress { place: (60, 120), ..Progress::default() };
    let (mut progress, mut trouble) = match loading.finish() {
        Ok(progress) => (progress, None),
        Err(CardError::NotFound) => (new_game, None),
        Err(error) => (new_game, Some(error)),
    };
    println!("clutch: ready, with {} pearls", progress.pearls);

    let (mut at, mut storing, mut is_saved) = (Vec2::from(progress.place), None, true);
    loop {
        let pad = pads.get(Port::One);
        at += pad.movement() * 120 * console.delta().as_seconds();
        at.x = at.x.clamp(Fixed::int(16), Fixed::int(304));
        at.y = at.y.clamp(Fixed::int(16), Fixed::int(224));
        let mut random = Rng::new(progress.pearls);
        let goal = match progress.pearls {
            0 => Vec2::int(160, 120),
            _ => Vec2::int(random.range(30..290), random.range(60..190)),
        };
        if at.is_near(goal, Vec2::int(20, 14)) {
            progress = Progress { pearls: progress.pearls + 1, place: at.round() };
            pads.rumble(Port::One, Rumble::large(60), Time::millis(200));
            is_saved = false;
        }

        // After an error the card may hold someone else's save, so the player decides.
        if trouble.is_some() && pad.pressed(Buttons::START) {
            (trouble, is_saved) = (None, false);
        }
        if !is_saved && storing.is_none() && trouble.is_none() {
            (storing, is_saved) = (Some(card.store(&SAVE, &progress)), true);
        }
        if let Some(job) = storing.take_if(|job| job.is_done()) {
            trouble = job.finish().err();
            println!("{}", trouble.map_or("saved", CardError::message));
        }

        let mut frame = console.frame();
        [0, 256].into_iter().for_each(|x| frame.sprite(&deep, (x, 0), deep.clut()));
        frame.sprite(&pearl.centered(), goal.round(), pearl.clut());
        frame.sprite(&sub[0].centered(), at.round(), sub[0].clut());
        frame.sprite(&pearl, (16, 16), pearl.clut());
        frame.text((34, 20), Rgb::WHITE, progress.pearls);
        if storing.is_some() {
            frame.text((262, 20), Rgb::hex(0xFFE070), "Saving");
        }
        if let Some(error) = trouble {
            let (cause, remedy) = error.message().split_once("; ").unwrap_or_default();
            frame.text((16, 196), Rgb::hex(0xFF9090), cause);
            frame.text((16, 206), Rgb::WHITE, remedy);
            frame.text((16, 216), Rgb::WHITE, "Start saves on the card that is there.");
        }
    }
}
