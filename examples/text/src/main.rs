//! Dialogue in a box: it wraps, changes colour and appears a letter at a time. Cross turns the page.

#![no_std]
#![no_main]

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}
mod fonts {
    include!(concat!(env!("OUT_DIR"), "/fonts.rs"));
}

use clutch::{Blend, Buttons, Console, Error, Font, Frame, Port, Rgb, Time};

clutch::entry!(main);

const STORY: &str = include_str!("../assets/story.txt");
const MILLISECONDS_A_LETTER: u32 = 25;

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let (lake, sub) = (console.load(&assets::LANDSCAPE)?, console.load(&assets::SUB)?);
    let (heading, label) = (console.load(&fonts::HEADING)?, console.load(&fonts::LABEL)?);
    let speech = console.load(&fonts::SPEECH)?.wrapped(264).color_codes();

    for page in STORY.lines().cycle() {
        let (letters, mut time) = (speech.measure(page).letters, Time::ZERO);
        loop {
            time += console.delta();
            let shown = (time.as_millis() / MILLISECONDS_A_LETTER) as usize;
            let mut frame = console.frame();
            frame.sprite(&lake, (0, 0), lake.clut());
            frame.sprite(&sub[assets::SUB_FRAMES.at(time)], (150, 142), sub.clut());
            frame.text_in(&heading.centered(), (160, 14), Rgb::NEUTRAL, "Le Lac des Murmures");
            frame.text_in(&label.centered(), (166, 128), Rgb::NEUTRAL, "Zoé");
            dialogue(&mut frame, &speech.revealed(shown), page);
            if shown >= letters {
                frame.text_in(&label.right_aligned(), (298, 212), Rgb::NEUTRAL, "Cross »");
            }
            frame.present();
            if console.pad(Port::One).pressed(Buttons::CROSS) {
                break;
            }
        }
    }
    Ok(())
}

fn dialogue(frame: &mut Frame, font: &Font, text: &str) {
    frame.rect((16, 168), (288, 52), (Rgb::hex(0x101840), Blend::Average));
    frame.rect((18, 170), (284, 48), (Rgb::hex(0x101840), Blend::Average));
    frame.text_in(font, (28, 175), Rgb::NEUTRAL, text);
}
