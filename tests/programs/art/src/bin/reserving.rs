//! Checks that nothing lands in the cells that a manifest reserves, whatever is loaded first.

#![no_std]
#![no_main]

use clutch::tim::Tim;
use clutch::{Asset, Color, Console, Depth, Error, Gpu, Palettes, Rect, Texture, Vram, VramError};

mod reserving {
    include!(concat!(env!("OUT_DIR"), "/reserving.rs"));
}

mod other {
    include!(concat!(env!("OUT_DIR"), "/art.rs"));
}

const RESERVED: [Rect; 2] = [Rect::new(320, 0, 704, 64), Rect::new(0, 496, 1024, 16)];

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let tim = Tim::parse(include_bytes!("../../fixtures/pixels.tim"))?;
    check(&console.load(&tim)?);
    check(&console.load(&reserving::ODD_E)?);
    // Its own manifest put it in the other's reserved cells.
    const { assert!(other::MASKS.home.y < 64) };
    check(&console.load(&other::MASKS)?);
    let created = Palettes::<1, 16>::new().create(console.vram(), &[Color::WHITE], 0)?;
    check_rect(created.clut().rect());

    // The game can still mark those cells as its own, and they stay reserved when it frees them.
    console.vram().reserve(RESERVED[0])?;
    console.vram().free(RESERVED[0]);
    check(&console.load(&tim)?);
    assert_eq!(console.vram().reserve(Rect::new(316, 0, 8, 8)), Err(VramError::Occupied));

    let (mut gpu, mut vram) = (Gpu::new(), Vram::new());
    vram.reserve(Rect::new(0, 0, 320, 480))?;
    check(&tim.load(&mut gpu, &mut vram)?);
    vram.adopt_clut(16, 500, Depth::Four, 0)?;
    Ok(())
}

fn check(texture: &Texture) {
    check_rect(texture.rect());
    check_rect(texture.clut().family_rect());
}

fn check_rect(rect: Rect) {
    assert!(!RESERVED.iter().any(|reserved| reserved.overlaps(rect)), "{rect} is reserved");
}
