//! The CPU's cost for each kind of 2D drawing, and for a frame itself.

#![no_std]
#![no_main]

mod assets {
    include!(concat!(env!("OUT_DIR"), "/font.rs"));
}

use core::hint::black_box;

use bench_support::report;
use clutch::math::{Angle, Fixed, Rng};
use clutch::{
    Art, Color, Config, Console, Depth, Error, Font, Frame, Point, Rect, Rgb, Tile, TileLayer,
};

clutch::entry!(main);

const COUNT: usize = 250;
const INK: Color = Color::new(16, 16, 16);
const GREY: Rgb = Rgb::NEUTRAL;
const PROSE: &str =
    "Hold the lantern high, Théo. The golden key lies beneath the waterfall, where the \
    lake is twenty-five fathoms deep and the café’s lights never reach. Take the little yellow \
    submarine, follow the fish, and don’t wake whatever guards it. You have until dawn.";

fn main() -> Result<(), Error> {
    let console = &mut Console::take_with(Config::default(), clutch::packet_space!(128 * 1024));
    let sheet = console.load(&Art::new((64, 64), Depth::Four, &[0x1111; 1024], &[INK; 16]))?;
    let looks = console.permute(sheet.clut())?;
    let other = console.load(&Art::new((16, 16), Depth::Sixteen, &[INK.0; 256], &[]))?;
    let (sprite, clut) = black_box((sheet.crop(16, 16, 16, 16), looks[3]));
    let odd = black_box(sheet.crop(1, 0, 16, 16));

    each(console, "sprite_odd", |frame, at| frame.sprite(&odd, at, clut))?;
    each(console, "sprite_pair_two_pages", |frame, at| {
        frame.sprite(&sprite, at, clut);
        frame.sprite(&other, at, clut);
    })?;
    each(console, "sprite_flipped", |frame, at| frame.sprite(&sprite.flip(true, false), at, clut))?;
    let at_edge = black_box(sheet.crop(0, 0, 16, 16));
    assert!(at_edge.uv().0 == 0);
    each(console, "sprite_flipped_at_page_edge", |frame, at| {
        frame.sprite(&at_edge.flip(true, false), at, clut)
    })?;
    each(console, "sprite_centered", |frame, at| {
        frame.sprite(&sprite.centered(), at + Point::new(8, 8), clut)
    })?;
    let factor = black_box(Fixed::ONE + Fixed::HALF);
    each(console, "sprite_scaled", |frame, at| frame.sprite(&sprite.scale(factor), at, clut))?;
    each(console, "sprite_doubled", |frame, at| {
        frame.sprite(&sprite.scale(Fixed::int(2)), at, clut)
    })?;
    each(console, "sprite_rotated", |frame, at| {
        frame.sprite(&sprite.rotate(Angle::from_raw(13 * i32::from(at.x()) + 1)), at, clut);
    })?;
    each(console, "sprite_pair_one_off_left", |frame, at| {
        frame.sprite(&sprite, Point::new(-4, at.y()), clut);
        frame.sprite(&sprite, at, clut);
    })?;
    each(console, "sprite_own_layer", |frame, at| {
        frame.layer(at.y() as usize / 32);
        frame.sprite(&sprite, at, clut);
    })?;
    each(console, "sprite_own_viewport", |frame, at| {
        frame.viewport(at, (12, 12), |frame| frame.sprite(&sprite, Point::ZERO, clut));
    })?;
    each(console, "rect", |frame, at| frame.rect(at, (16, 16), GREY))?;
    each(console, "line", |frame, at| frame.line(at, at + Point::new(16, 16), GREY))?;
    each(console, "shaded_quad", |frame, at| {
        let corner = |x, y| (at + Point::new(x, y), GREY);
        frame.shaded_polygon(&[corner(0, 0), corner(16, 0), corner(16, 16), corner(0, 16)], None);
    })?;

    let line = black_box("HHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHHH");
    let cycles = timed(console, Point::new(0, 3), |frame| {
        (0..20).for_each(|row| frame.text((0, 10 * row), GREY, line));
    })?;
    report("text_cpu", cycles / 800, "cycles/letter");

    each(console, "text_score", |frame, at| {
        frame.text(at + Point::new(8, 5), GREY, format_args!("HI {:05}", at.x()))
    })?;
    let font = black_box(Font::new(&sheet, clut, (8, 8), 'A'));
    let cycles = timed(console, Point::new(0, 3), |frame| {
        (0..20).for_each(|row| frame.text_in(&font, (0, 10 * row), GREY, line));
    })?;
    report("text_own_font_cpu", cycles / 800, "cycles/letter");
    let accented = black_box("Éàüöñéàüöñéàüöñéàüöñéàüöñéàüöñéàüöñéàüöñ");
    // The accents reach VRAM when the first is drawn.
    console.frame().text((0, 0), GREY, accented);
    let cycles = timed(console, Point::new(0, 3), |frame| {
        (0..5).for_each(|row| frame.text((0, 20 * row), GREY, accented));
    })?;
    report("text_accented_cpu", cycles / 200, "cycles/letter");

    let typeface = console.load(&assets::FONT)?;
    let cycles = timed(console, Point::new(0, 3), |frame| {
        (0..20).for_each(|row| frame.text_in(&typeface, (0, 10 * row), GREY, black_box("Hello")));
    })?;
    report("text_word_cpu", cycles / 20, "cycles");
    let boxed = black_box(typeface.wrapped(280));
    assert!(boxed.measure(PROSE).lines == 5);
    // Spaces are not counted as letters.
    let letters = PROSE.chars().filter(|&letter| letter != ' ').count() as u32;
    for (name, font) in [("text_wrapped", boxed), ("text_wrapped_centered", boxed.centered())] {
        let first_line = font.width(font.split(PROSE, 1).0);
        let left = if name == "text_wrapped" { 20 } else { 160 - first_line / 2 };
        let cycles = timed(console, (left, 3).into(), |frame| {
            (0..3).for_each(|row| frame.text_in(&font, (20, 70 * row), GREY, black_box(PROSE)));
        })?;
        report(name, cycles / (3 * letters), "cycles/letter");
    }

    let mut rng = Rng::new(3);
    let cells: [Tile; 64 * 64] =
        core::array::from_fn(|_| Tile::new(rng.below(16) as u16, rng.below(6) as u16));
    let layer = TileLayer::new(&sheet, (16, 16), black_box(&cells), 64).repeat(true, true);
    let scroll = black_box((901, -77));
    let cycles =
        timed(console, Point::new(319, 239), |frame| frame.tiles(&layer, scroll, sheet.clut()))?;
    report("tile_cpu", cycles / (21 * 16), "cycles/tile");

    fade(console, "fade_gpu", Rgb::BLACK, 8)?;
    fade(console, "fade_to_color_gpu", Rgb::WHITE, 24)?;
    Ok(())
}

/// Reports the GPU's time to fade a grey screen half-way to `color`, which must leave it at `level`.
fn fade(console: &mut Console, name: &str, color: Rgb, level: u8) -> Result<(), Error> {
    console.set_background(GREY);
    let mut time = |amount: Fixed| {
        console.frame().fade_to(color, black_box(amount));
        let stopwatch = console.stopwatch();
        console.gpu().wait();
        stopwatch.cycles()
    };
    let (plain, faded) = (time(Fixed::ZERO), time(Fixed::HALF));
    assert!(pixel(console, Point::new(319, 239))?.channels() == [level; 3]);
    report(name, faded - plain, "cycles");
    Ok(())
}

fn pixel(console: &mut Console, at: Point) -> Result<Color, Error> {
    let mut pixel = [Color(0)];
    let place = Rect::new(at.x() as u16, console.last_frame().y + at.y() as u16, 1, 1);
    console.gpu().store_image(place, &mut pixel)?;
    Ok(pixel[0])
}

/// Reports the mean cost of drawing something of about 16×16 at many places.
fn each(console: &mut Console, name: &str, draw: impl Fn(&mut Frame, Point)) -> Result<(), Error> {
    let mut rng = Rng::new(5);
    let places: [Point; COUNT] =
        core::array::from_fn(|_| (rng.range(0..300), rng.range(0..220)).into());
    let cycles = timed(console, places[0] + Point::new(8, 8), |frame| {
        black_box(&places).iter().for_each(|&at| draw(frame, at));
    })?;
    report(format_args!("{name}_cpu"), cycles / COUNT as u32, "cycles");
    Ok(())
}

/// The cycles that building a frame takes. It must ink the pixel at `inked`.
#[inline(never)]
fn timed(console: &mut Console, inked: Point, draw: impl Fn(&mut Frame)) -> Result<u32, Error> {
    let stopwatch = console.stopwatch();
    let mut frame = console.frame();
    draw(&mut frame);
    let cycles = stopwatch.cycles();
    assert!(!frame.overflowed());
    frame.present();

    // Dithering may take a step off.
    assert!(pixel(console, inked)?.channels().iter().all(|channel| (15..=16).contains(channel)));
    Ok(cycles)
}
