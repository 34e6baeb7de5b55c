//! Each effect on one palette, from setting it to the end of its upload.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{cold_cycles, report};
use clutch::palette::apply;
use clutch::{Color, Console, Error, Palettes};
use test_support::effects::{original, EFFECTS, ELAPSED};

clutch::entry!(main);

/// These run the same code as another effect does, on other numbers.
const REPEATS: [&str; 7] =
    ["fade_color", "brightness", "multiply", "contrast", "variant", "blink", "pulse"];

fn main() -> Result<(), Error> {
    let console = &mut Console::take();
    let mut palettes = Palettes::<2, 272>::new();
    for width in [16, 256] {
        let palette = palettes.create(console.vram(), &original(1)[..width], 0)?;
        for (name, effect) in black_box(&EFFECTS).iter().filter(|(name, _)| !REPEATS.contains(name))
        {
            palettes.clear(palette, 0);
            palettes.upload(console);
            let cycles = cold_cycles(console, |console| {
                palettes.set(palette, 0, *effect);
                palettes.update(ELAPSED);
                palettes.upload(console);
            });

            let (mut shown, mut expected) = ([Color(0); 256], original(1));
            console.gpu().store_image(palette.clut().rect(), &mut shown[..width])?;
            apply(&[*effect], ELAPSED, &mut expected[..width]);
            assert!(shown[..width] == expected[..width] && shown[..width] != original(1)[..width]);
            report(format_args!("effect_{name}_1x{width}"), cycles, "cycles");
        }
    }
    Ok(())
}
