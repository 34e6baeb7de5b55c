//! Lighting a palette, pictures with many CLUTs, and captures.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{cold_cycles, report};
use clutch::art::{CellMap, CellPicture, Picture};
use clutch::math::{Fixed, Rng};
use clutch::palette::{Light, Lighting, Normals};
use clutch::{Art, Color, Console, Depth, Effect, Error, Palettes, Rect, Rgb, Static, Time};
use test_support::effects::original;

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let console = &mut Console::take();
    light(console)?;
    cells(console)?;
    capture(console)
}

/// Three lights on one palette, from setting them to the end of the upload.
fn light(console: &mut Console) -> Result<(), Error> {
    let mut rng = Rng::new(black_box(1));
    // Each entry faces right, down or the viewer, which is one light's way and none of the others'.
    let faces = [(); 256].map(|()| rng.below(3) as usize);
    let normals =
        Normals::new(&faces.map(|axis| core::array::from_fn(|at| 127 * i8::from(at == axis))));
    let lighting = Lighting::ambient(Rgb::BLACK)
        .with(Light::new((1, 0, 0), Rgb::hex(0xFFFF00)))
        .with(Light::new((0, 1, 0), Rgb::hex(0x00FFFF)))
        .with(Light::new((0, 0, 1), Rgb::hex(0xFF00FF)));
    let mut palettes = Palettes::<1, 256>::new();
    let palette = palettes.create(console.vram(), &original(1), 0)?;
    palettes.upload(console);
    let cycles = cold_cycles(console, |console| {
        palettes.set(palette, 0, Effect::light(&normals, black_box(lighting)));
        palettes.update(Time::ZERO);
        palettes.upload(console);
    });
    let mut shown = [Color(0); 256];
    console.gpu().store_image(palette.clut().rect(), &mut shown)?;
    for ((shown, Color(word)), face) in shown.into_iter().zip(original(1)).zip(faces) {
        let lit = Color(word & [0x83FF, 0xFFE0, 0xFC1F][face]);
        assert!(shown == if word != 0 && lit.0 == 0 { Color::NEAR_BLACK } else { lit });
    }
    report("light_1x256", cycles, "cycles");
    Ok(())
}

/// A whole screen with a CLUT for each cell of 16.
fn cells(console: &mut Console) -> Result<(), Error> {
    static TEXELS: [u16; 64 * 240] = [0x1111; 64 * 240];
    static NUMBERS: Static<[u16; 300]> = Static::new([0; 300]);
    let Some(numbers) = NUMBERS.take() else { return Ok(()) };
    numbers.iter_mut().zip(0..).for_each(|(place, number)| *place = number);
    let colors: [Color; 300 * 16] = core::array::from_fn(|at| Color(0x4000 + at as u16));
    let piece = |width: u16| {
        let texels = &TEXELS[..usize::from(width) * 60];
        Art { spare_rows: 0, ..Art::new((width, 240), Depth::Four, texels, &colors) }
    };
    let picture = Picture { width: 320, height: 240, pieces: &[piece(256), piece(64)] };
    let mosaic = console.load(black_box(&CellPicture {
        picture,
        cells: CellMap { side: 16, palettes: numbers },
    }))?;

    let mut palettes = Palettes::<1, { 300 * 16 }>::new();
    let all = palettes.add_all(console, &mosaic)?;
    palettes.upload(console);
    let fade = black_box(Effect::fade(Color::BLACK).amount(Fixed::ratio(13, 32)));
    let cycles = cold_cycles(console, |console| {
        palettes.set(all, 0, fade);
        palettes.update(Time::ZERO);
        palettes.upload(console);
    });
    report("fade_300x16_one_handle", cycles, "cycles");

    let stopwatch = console.stopwatch();
    let mut frame = console.frame();
    let start = stopwatch.cycles();
    frame.sprite(&mosaic, black_box((0, 0)), mosaic.clut());
    let cycles = stopwatch.cycles() - start;
    frame.present();
    let mut expected = [colors[299 * 16 + 1]];
    fade.apply(&mut expected);
    assert!(last_pixel(console)? == expected[0]);
    report("picture_cell_cpu", cycles / 300, "cycles");
    console.free(mosaic);
    Ok(())
}

fn capture(console: &mut Console) -> Result<(), Error> {
    let (still, mut expected) = (console.capture()?, [last_pixel(console)?]);
    report("capture", cold_cycles(console, |console| still.retake(console)), "cycles");
    let grey = black_box(Effect::grey());
    report(
        "capture_grey",
        cold_cycles(console, |console| still.apply(console.gpu(), &[grey])),
        "cycles",
    );
    console.frame().sprite(&still, (0, 0), still.clut());
    grey.apply(&mut expected);
    assert!(last_pixel(console)?.channels() == expected[0].channels());
    Ok(())
}

fn last_pixel(console: &mut Console) -> Result<Color, Error> {
    let (top, mut pixel) = (console.last_frame().y, [Color(0)]);
    console.gpu().store_image(Rect::new(319, top + 239, 1, 1), &mut pixel)?;
    Ok(pixel[0])
}
