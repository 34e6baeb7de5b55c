//! Checks where art lands in VRAM, and that a load which fails or is freed leaves none in use.

#![no_std]
#![no_main]

use clutch::art::{Art, Home, PaletteSet};
use clutch::tim::Tim;
use clutch::{Asset, Console, Error, Rect, VramError};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/art.rs"));
}

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let before = console.vram().used_bytes();

    // Loaded alone, it still takes its packed place, which is not the allocator's first.
    let home = console.load(&assets::MASKS)?;
    assert_eq!(Home { x: home.rect().x, y: home.rect().y }, assets::MASKS.home);
    assert_eq!(Home { x: home.clut().x(), y: home.clut().y() }, assets::MASKS.clut_home);
    let elsewhere = console.load(&assets::MASKS)?;
    assert!(elsewhere.rect().x < home.rect().x && elsewhere.clut() != home.clut());
    assert_eq!(home.palette(1).y(), home.clut().y() + 6);
    assert_eq!(home.palette(9), home.palette(1));
    console.free(home);
    console.free(elsewhere);

    let (wide, tiles) = (console.load(&assets::WIDE)?, console.load(&assets::TILES)?);
    console.free(wide);
    console.free(tiles);
    assert_eq!(console.vram().used_bytes(), before);

    let short = Art { palettes: &assets::MASKS.palettes[..20], ..assets::MASKS };
    fails(&mut console, &short, Error::WrongLength);
    fails(
        &mut console,
        &PaletteSet { spare_rows: 600, ..assets::REVERSED },
        VramError::Full.into(),
    );
    let large = Tim::parse(include_bytes!("../../fixtures/large.tim"))?;
    fails(&mut console, &large, VramError::BadTextureSize.into());

    // Room for the palette and some of the textures, but not all.
    console.vram().reserve(Rect::new(320, 10, 704, 502))?;
    console.vram().reserve(Rect::new(400, 0, 624, 10))?;
    console.vram().reserve(Rect::new(64, 240, 256, 16))?;
    console.vram().reserve(Rect::new(0, 496, 320, 10))?;
    fails(&mut console, &assets::TILES, VramError::Full.into());
    Ok(())
}

fn fails(console: &mut Console, asset: &impl Asset, expected: Error) {
    let before = console.vram().used_bytes();
    assert_eq!(console.load(asset).err(), Some(expected));
    assert_eq!(console.vram().used_bytes(), before);
}
