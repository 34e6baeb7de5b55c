//! Shows the manifest as it loads from the executable.

#![no_std]
#![no_main]

use clutch::{Console, Error};
use level_programs::{embedded as assets, Everything};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let everything = Everything {
        landscape: &console.load(&assets::LANDSCAPE)?,
        marbles: &console.load(&assets::MARBLES)?,
        photo: &console.load(&assets::PHOTO)?,
        logo: &console.load(&assets::LOGO)?,
        walk: &console.load(&assets::WALK)?[..],
        scraps: &console.load(&assets::SCRAPS)?[..],
        reversed: &console.load(&assets::REVERSED)?,
        aeroplane: &console.load(&assets::AEROPLANE)?,
        surfaces: &assets::AEROPLANE_COLLISION,
        fly: &assets::AEROPLANE_FLY,
        top: &console.load(&assets::TOP)?,
        top_actions: assets::TOP_ACTIONS,
        speech: &*console.load(&assets::SPEECH)?,
    };
    console.load(&assets::BRICKS)?;
    everything.show(&mut console)
}
