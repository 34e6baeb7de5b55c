//! Art of more than one texture: a picture wider than a page, and a sheet played by a clip.

#![no_std]
#![no_main]

use clutch::art::{Clip, Step};
use clutch::{Console, Error, Time};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

/// The top row of the sheet. The manifest makes clips like this of an Aseprite file's tags.
const MARCH: Clip = Clip {
    steps: &[Step::new(0, 150), Step::new(1, 300), Step::new(2, 450), Step::new(3, 600)],
    loops: true,
};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let landscape = console.load(&assets::LANDSCAPE)?;
    let soldier = console.load(&assets::SOLDIER)?;
    let mut elapsed = Time::ZERO;
    loop {
        elapsed += console.delta();
        let mut frame = console.frame();
        frame.sprite(&landscape, (0, 0), landscape.clut());
        frame.sprite(&soldier[MARCH.at(elapsed)], (232, 194), soldier.clut());
    }
}
