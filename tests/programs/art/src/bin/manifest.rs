//! Draws everything that the manifest yields, where `tests/host/tests/art.rs` looks for it.

#![no_std]
#![no_main]

use clutch::{println, Console, Error, Time};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/art.rs"));
}

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let odd = console.load(&assets::ODD_E)?;
    let baked = console.load(&assets::BAKED)?;
    let wide = console.load(&assets::WIDE)?;
    let direct = console.load(&assets::DIRECT)?;
    let tiles = console.load(&assets::TILES)?;
    let pair = console.load(&assets::PAIR)?;
    let walk = console.load(&assets::WALK)?;
    let masks = console.load(&assets::MASKS)?;
    let reversed = console.load(&assets::REVERSED)?;
    console.permute(wide.cluts().palette(assets::WIDE_REVERSED))?;
    println!("walk has {} textures", walk.len());

    for _ in 0..2 {
        let mut frame = console.frame();
        for row in 0..=assets::ODD_E_INVERT {
            frame.sprite(&odd, (16 * i32::from(row), 0), odd.clut().row(row));
            frame.sprite(&baked, (16 * i32::from(row), 10), baked.clut().row(row));
        }
        frame.sprite(&wide, (0, 20), wide.clut());
        frame.sprite(&wide, (0, 40), wide.cluts().palette(assets::WIDE_REVERSED).row(5));
        frame.sprite(&wide, (0, 60), reversed.clut());
        frame.sprite(&direct, (0, 80), direct.clut());
        frame.sprite(&tiles[4], (0, 90), tiles.clut());
        frame.sprite(&pair[assets::PAIR_ODD_E], (0, 100), pair.clut());
        for (x, millis) in [(0, 0), (10, 50), (20, 150), (30, 400)] {
            let time = Time::millis(millis);
            frame.sprite(&walk[assets::WALK_FRAMES.at(time)], (x, 110), walk.clut());
            frame.sprite(&pair[assets::PAIR_WALK_FRAMES.at(time)], (x, 120), pair.clut());
        }
        frame.sprite(&masks, (0, 130), masks.palette(assets::MASKS_TWO));
        frame.sprite(&masks, (0, 140), masks.palette(assets::MASKS_FOUR));
    }
    console.finish();
    Ok(())
}
