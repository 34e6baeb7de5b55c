//! Draws text in a manifest's fonts.

#![no_std]
#![no_main]

mod assets {
    include!(concat!(env!("OUT_DIR"), "/fonts.rs"));
}

use clutch::{Console, Error, Rgb, Typeface};

clutch::entry!(main);

const TEXT: &str = "Ta ^1banana^0 mango-papaya sundaes";

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let unused = console.vram().used_bytes();
    let (plain, decorated) = (console.load(&assets::PLAIN)?, console.load(&assets::DECORATED)?);
    let tiles: Typeface<2> = console.load(&assets::TILES)?;
    let boxed = plain.wrapped(60).color_codes();
    let extent = boxed.measure(TEXT);
    assert_eq!((extent.width, extent.height, extent.lines, extent.letters), (51, 48, 4, 30));
    assert_eq!(boxed.split(TEXT, 2), ("Ta ^1banana^0 mango-", "papaya sundaes"));
    assert_eq!(boxed.split(TEXT, 3).0, "Ta ^1banana^0 mango-papaya");
    assert_eq!((boxed.split("a\r\nb", 1), boxed.split(TEXT, 4)), (("a", "b"), (TEXT, "")));

    for _ in 0..2 {
        let mut frame = console.frame();
        for (x, font) in [(10, boxed), (100, boxed.centered()), (190, boxed.right_aligned())] {
            frame.text_in(&font, (x, 0), Rgb::NEUTRAL, TEXT);
            let (a, b, c) = (&TEXT[..4], &TEXT[4..18], &TEXT[18..]);
            frame.text_in(
                &font.row(2).revealed(19),
                (x, 60),
                Rgb::NEUTRAL,
                format_args!("{a}{b}{c}"),
            );
            // The GPU would wrap these onto the screen.
            for at in [(x + 2048, 200), (x - 2048, 200), (x, 200 - 2048), (i32::MAX, i32::MIN)] {
                frame.text_in(&font, at, Rgb::NEUTRAL, TEXT);
            }
        }
        frame.text_in(&boxed, (270, -24), Rgb::NEUTRAL, TEXT);
        frame.text_in(&decorated, (10, 130), Rgb::NEUTRAL, "Hey");
        frame.text_in(&tiles.right_aligned(), (300, 130), Rgb::NEUTRAL, "PAP");
        frame.text_in(&tiles, (0, 230), Rgb::NEUTRAL, "A");
        frame.text((10, 200), Rgb::WHITE, "…’œ€éÇ");
    }
    console.finish();
    console.free(plain);
    console.free(decorated);
    console.free(tiles);
    assert_eq!(console.vram().used_bytes(), unused);
    Ok(())
}
