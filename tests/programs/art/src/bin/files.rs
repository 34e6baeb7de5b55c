//! Draws TIM files that the console parses from odd addresses.

#![no_std]
#![no_main]

use clutch::art::LargeTim;
use clutch::tim::Tim;
use clutch::{Console, Error};

clutch::entry!(main);

#[repr(C, align(4))]
struct Misaligned<B: ?Sized>(u8, B);

static PIXELS: &Misaligned<[u8]> = &Misaligned(0, *include_bytes!("../../fixtures/pixels.tim"));
static COLORS: &Misaligned<[u8]> = &Misaligned(0, *include_bytes!("../../fixtures/colors.tim"));
static LARGE: &Misaligned<[u8]> = &Misaligned(0, *include_bytes!("../../fixtures/large.tim"));

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let (pixels, colors) = (Tim::parse(&PIXELS.1)?, Tim::parse(&COLORS.1)?);
    let joined = console.load(&pixels.with_clut(&colors))?;
    let (bare, palettes) = (console.load(&pixels)?, console.load(&colors)?);
    let large = console.load(&LargeTim(Tim::parse(&LARGE.1)?))?;

    for _ in 0..2 {
        let mut frame = console.frame();
        frame.sprite(&joined, (0, 0), joined.clut());
        frame.sprite(&bare, (0, 10), palettes.palette(1));
        frame.sprite(&large, (0, 20), large.clut());
    }
    console.finish();
    Ok(())
}
