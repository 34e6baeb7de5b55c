//! Deep Hue: steer a submarine through three caves. The caves share one set of tiles, and the
//! enemies two sheets: the rest is palettes.

#![no_std]
#![no_main]

mod art;
mod cave;
mod creature;
mod dive;

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

use art::Art;
use cave::{Cave, LEVELS};
use clutch::{Buttons, Console, Error, Font, Frame, Port, Rgb, Time};
use dive::{Dive, Outcome};

const GOLD: Rgb = Rgb::hex(0xF8D060);

/// What carries over from one level to the next.
struct Voyage {
    score: u32,
    hull: i32,
}

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let mut art = Art::load(&mut console)?;
    let (mut headline, mut best) = ("Three caves, one submarine", 0);
    loop {
        title(&mut console, &mut art, headline, best);
        let mut voyage = Voyage { score: 0, hull: 6 };
        let has_won =
            (0..LEVELS.len()).all(|level| play(&mut console, &mut art, level, &mut voyage));
        headline = if has_won { "You reached the open sea!" } else { "The deep keeps its colours" };
        best = best.max(voyage.score);
        clutch::println!("{} with {}", if has_won { "won" } else { "sunk" }, voyage.score);
    }
}

/// Shows the title until Start is pressed.
fn title(console: &mut Console, art: &mut Art, headline: &str, best: u32) {
    clutch::println!("title");
    let cave = Cave::new(&LEVELS[0]);
    art.fade_in(&LEVELS[0]);
    let mut time = Time::ZERO;
    while !art.has_faded_out() {
        time += console.delta();
        if console.pad(Port::One).pressed(Buttons::START) {
            art.fade_out();
        }
        art.show(console, |frame, art| {
            let scroll = (time.as_millis() / 50 % cave::LENGTH as u32) as i32;
            cave.draw(frame, art, scroll);
            frame.sprite(
                &art.title,
                (160 - i32::from(art.title.width()) / 2, 62),
                art.title.clut(),
            );
            for look in 0..6 {
                let jelly = &art.jelly[(time.as_millis() as usize / 160 + look) % 4];
                frame.sprite(jelly, (70 + 32 * look as i32, 118), jelly.clut().row(look as u16));
            }
            centered(frame, 104, Rgb::WHITE, headline);
            centered(frame, 150, GOLD, "Start: dive    X: fire");
            centered(frame, 14, Rgb::WHITE, format_args!("BEST {best:06}"));
        });
    }
}

/// Plays one level, and says whether the submarine came through it.
fn play(console: &mut Console, art: &mut Art, level: usize, voyage: &mut Voyage) -> bool {
    clutch::println!("level {}", level + 1);
    let mut dive = Dive::new(&LEVELS[level], voyage.hull);
    art.fade_in(&LEVELS[level]);
    while !art.has_faded_out() {
        let events = dive.update(console.pad(Port::One), console.delta());
        (voyage.score, voyage.hull) = (voyage.score + events.points, dive.hull());
        if events.was_hurt {
            art.flash_sub();
        }
        if dive.outcome() != Outcome::Diving {
            art.fade_out();
        }
        art.show(console, |frame, art| {
            dive.draw(frame, art);
            frame.text((20, 14), Rgb::WHITE, format_args!("SCORE {:06}", voyage.score));
            centered(frame, 14, GOLD, LEVELS[level].name);
            frame.text((222, 14), Rgb::WHITE, "HULL");
            for plate in 0..voyage.hull {
                frame.rect((250 + 9 * plate, 14), (7, 7), GOLD);
            }
        });
    }
    dive.outcome() == Outcome::Through
}

fn centered(frame: &mut Frame, y: i32, color: Rgb, text: impl core::fmt::Display) {
    frame.text((160 - Font::BUILT_IN.width(&text) / 2, y), color, text);
}
