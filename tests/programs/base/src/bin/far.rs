//! Draws what is very large, or starts very far off the screen.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use base_programs::{load_noise, show};
use clutch::math::{Angle, Fixed, Vec2};
use clutch::{Console, Depth, Error, Frame, Point, Rgb, Texture, Tile, TileLayer};

clutch::entry!(main);

const RED: Rgb = Rgb::hex(0xFF0000);
const GREEN: Rgb = Rgb::hex(0x00F800);
const BLUE: Rgb = Rgb::hex(0x0000F8);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    console.set_background(Rgb::hex(0x405060));
    let (art, _) = load_noise(&mut console, Depth::Eight, 256)?;
    let pages: [fn(&mut Frame, &Texture); 3] = [shapes, stretched, turned];
    for page in pages {
        page(&mut console.frame(), &art);
        show(&mut console, "far");
    }
    for (x, y) in [(0, 0), (600, 250), (1000, 0), (0, 600), (30_000, 70_000), (2_000_000_000, 9)] {
        let size = (x + 300, y + 230);
        console.frame().viewport((-x, -y), size, |frame| everything(frame, &art, (x, y)));
        show(&mut console, "far");
    }
    Ok(())
}

fn shapes(frame: &mut Frame, _: &Texture) {
    frame.polygon(&[(-100_000, 50_120), (100_000, -49_880), (100_000, 90_000)], BLUE);
    frame.rect((-20_000, 200), (20_100, 10), GREEN);
    frame.rect((i32::MIN, 0), (i32::MAX, 240), GREEN);
    frame.rect(Vec2::int(300, -400_000), (10, 400_030), GREEN);
    frame.gradient((-90_000, 220), (90_050, 10), RED, RED);
    frame.line(Point::ZERO, (100_000, 20_000), RED);
}

fn stretched(frame: &mut Frame, art: &Texture) {
    let mut bar = |texels: u16, scale: i32, at: (i32, i32)| {
        let bar = art.crop(3, 5, texels, 4).stretch(Fixed::int(scale), Fixed::int(2));
        frame.sprite(&bar, at, art.clut());
    };
    bar(2, 100, (10, 0));
    bar(5, -50, (10, 10));
    bar(3, 40_000, (-79_900, 20));
    bar(250, 5, (-703, 30));
    bar(250, 400_000, (-99_599_800, 40));
    let column = art.crop(3, 5, 3, 4).stretch(Fixed::int(60), Fixed::int(3));
    frame.sprite(&column.rotate(Angle::QUARTER).centered(), (20, 145), art.clut());
}

fn turned(frame: &mut Frame, art: &Texture) {
    let huge = art.scale(Fixed::int(70)).rotate(Angle::degrees(30)).centered();
    frame.sprite(&huge, (-1000, 500), art.clut());
}

/// Draws the same picture from any `(x, y)`.
fn everything(frame: &mut Frame, art: &Texture, (x, y): (i32, i32)) {
    let (square, clut) = (art.crop(2, 2, 32, 32), art.clut());
    let cells = [Tile::new(0, 0), Tile::EMPTY, Tile::new(3, 1)];
    let layer = TileLayer::new(&square, (16, 16), &cells, 3).repeat(true, false);
    frame.tiles(&layer, (5 - x, -200 - y), clut);
    frame.sprite(&square, (x - 5, y + 5), clut);
    frame.sprites(&square, [((x + 280, y + 5), clut)]);
    frame.batch().sprite(&square, (x + 40, y + 5), clut);
    frame.sprite(&square.centered(), (x + 100, y + 20), clut);
    frame.sprite(&square.flip(true, false).scale(Fixed::int(2)), (x + 130, y + 5), clut);
    frame.sprite(&square.rotate(Angle::QUARTER), (x + 200, y + 5), clut);
    frame.text((x - 24_000, y + 80), Rgb::WHITE, format_args!("{:>4010}", "far text"));
    frame.rect((x + 250, y + 100), (100, 200), RED);
    frame.line((x, y + 100), (x + 90, y + 130), GREEN);
    frame.polygon(&[(x + 100, y + 100), (x + 140, y + 110), (x + 120, y + 150)], BLUE);
    frame.viewport((x + 10, y + 150), (20, 20), |frame| frame.sprite(&square, (-3, -3), clut));
    frame.layer(1);
    frame.fade_to(GREEN, Fixed::ratio(1, 4));
}
