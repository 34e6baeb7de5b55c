//! Draws a page of each 2D feature.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use core::cell::Cell;
use core::fmt;

use base_programs::{load_noise, show};
use clutch::math::{Angle, Fixed};
use clutch::{
    Blend, Console, Depth, Error, Font, Frame, Looks, Order, Rgb, Texture, Tile, TileLayer,
};

clutch::entry!(main);

type Page = fn(&mut Frame, &Texture, Looks);

const PAGES: [(&str, Page); 12] = [
    ("sprites", sprites),
    ("colouring", colouring),
    ("upright", upright),
    ("turned", turned),
    ("layers", layers),
    ("batch", batch),
    ("tiles", tiles),
    ("square_tiles", square_tiles),
    ("text", text),
    ("shapes", shapes),
    ("unturned", unturned),
    ("aligned", aligned),
];

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    console.set_background(Rgb::hex(0x405060));
    // The 8-bit art fills its page, so its edges are at texels 0 and 255.
    let art =
        [load_noise(&mut console, Depth::Four, 32)?, load_noise(&mut console, Depth::Eight, 256)?];
    for (name, page) in PAGES {
        for (texture, looks) in &art {
            page(&mut console.frame(), texture, *looks);
            show(&mut console, name);
        }
    }
    Ok(())
}

fn sprites(frame: &mut Frame, art: &Texture, looks: Looks) {
    let square = art.crop(0, 0, 32, 32);
    for (index, order) in (0..).zip(Order::ALL) {
        frame.sprite(&square, (10 + 40 * index, 10), looks[order]);
        frame.sprite(
            &art.crop(index as u16, 3, 20 + index as u16 / 2, 9),
            (10 + 40 * index, 50),
            looks[0],
        );
    }
    let places =
        [(-5, -7), (300, 220), (-9, 100), (2058, 100), (100, 2148), (65636, 100), (i32::MIN, 0)];
    frame.sprites(&square, places.map(|at| (at, looks[1])));
    frame.sprites(&art.crop(1, 1, 19, 4), [((50, 150), looks[2]), ((-3, 150), looks[3])]);
    frame.sprite(&square.crop(28, 30, 99, 99), (100, 150), looks[0]);
    frame.sprite(&square.crop(40, 0, 8, 8), (120, 150), looks[0]);
    frame.sprite(&square, (-2038, 180), looks[0]);
}

fn colouring(frame: &mut Frame, art: &Texture, looks: Looks) {
    let square = art.crop(0, 0, 32, 32);
    for (index, blend) in
        (0..).zip([Blend::Average, Blend::Add, Blend::Subtract, Blend::AddQuarter])
    {
        frame.sprite(&square.blend(blend), (40 * index, 0), looks[0]);
        frame.rect((40 * index, 40), (8, 8), (Rgb::hex(0xE04020), blend));
    }
    frame.sprite(&square.tint(Rgb::new(255, 64, 128)), (0, 60), looks[0]);
    frame.sprite(&square.tint(Rgb::new(255, 64, 128)).flip(true, false), (40, 60), looks[0]);
}

fn upright(frame: &mut Frame, art: &Texture, looks: Looks) {
    let far = art.width() - 12;
    for (half, piece) in (0..).zip([art.crop(0, 0, 12, 10), art.crop(far, far + 2, 12, 10)]) {
        for column in 0..8 {
            let piece =
                piece.flip(column >= 4, false).rotate(Angle::degrees(90 * column)).centered();
            frame.sprite(&piece, (20 + 38 * column, 10 + 120 * half), looks[0]);
            frame.sprite(
                &piece.scale(Fixed::int(2)),
                (20 + 38 * column, 40 + 120 * half),
                looks[0],
            );
        }
        frame.sprite(
            &piece.stretch(Fixed::int(4), Fixed::int(-3)),
            (10, 70 + 120 * half),
            looks[0],
        );
    }
}

fn turned(frame: &mut Frame, art: &Texture, looks: Looks) {
    let piece = art.crop(1, 0, 4, 4);
    frame.sprite(&piece.scale(Fixed::int(32)).rotate(Angle::degrees(30)), (96, 56), looks[0]);
    frame.sprite(&piece.scale(Fixed::ZERO), (5, 5), looks[0]);
    frame.sprite(&piece.scale(Fixed::int(9000)), (i32::MAX, 5), looks[0]);
}

fn layers(frame: &mut Frame, art: &Texture, looks: Looks) {
    let square = art.crop(0, 0, 32, 32);
    for (index, layer) in (0..).zip([7, 3, 0, 3, 1, 0]) {
        frame.layer(layer);
        frame.sprite(&square, (5 * index, 5 * index), looks[index as usize]);
    }
    frame.viewport((100, 100), (40, 30), |frame| {
        frame.sprite(&square, (-10, -10), looks[0]);
        frame.layer(2);
        frame.viewport((30, -5), (100, 20), |frame| frame.sprite(&square, (0, 0), looks[1]));
    });
    frame.layer(1);
    frame.sprite(&square, (120, 90), looks[2]);
    frame.viewport((-500, 230), (520, 100), |frame| frame.sprite(&square, (495, 0), looks[3]));
    frame.viewport((320, 0), (10, 10), |_| panic!("nothing of this shows"));
}

fn batch(frame: &mut Frame, art: &Texture, looks: Looks) {
    frame.rect((0, 0), (30, 30), Rgb::WHITE);
    let mut batch = frame.batch();
    for index in 0..300 {
        let piece = art.crop(index as u16 % 3, 0, 14, 14);
        batch.sprite(&piece, (index % 20 * 16 - 4, index / 20 * 16), looks[index as usize % 6]);
    }
    drop(batch);
    frame.rect((100, 100), (30, 30), Rgb::WHITE);
}

fn tile_cells() -> [Tile; 35] {
    core::array::from_fn(|index| match index % 11 {
        10 => Tile::EMPTY,
        _ => Tile::new(index as u16 % 14, index as u16 % 7),
    })
}

fn tiles(frame: &mut Frame, art: &Texture, _: Looks) {
    let (cells, sheet) = (tile_cells(), art.crop(0, 0, 32, 32));
    let (even, odd) =
        (TileLayer::new(&sheet, (10, 8), &cells, 7), TileLayer::new(&sheet, (7, 9), &cells, 7));
    for (layer, at, cell) in [
        (even, (0, 0), Some(0)),
        (even, (69, 39), Some(34)),
        (even, (19, 8), Some(8)),
        (even, (70, 0), None),
        (even, (-1, 0), None),
        (even.repeat(true, false), (-1, 7), Some(6)),
        (even.repeat(true, false), (0, 40), None),
        (odd.repeat(true, true), (-49 * 1000 + 14, -1), Some(30)),
        (TileLayer::new(&sheet, (0, 8), &cells, 7), (0, 0), None),
    ] {
        assert_eq!(layer.tile_at(at), cell.map_or(Tile::EMPTY, |cell: usize| cells[cell]));
    }
    scroll_tiles(frame, art, [even, even.repeat(true, false), odd.repeat(true, true)]);
}

/// Sizes that are powers of two take another way, and so do the squares among them.
fn square_tiles(frame: &mut Frame, art: &Texture, _: Looks) {
    let (cells, sheet) = (tile_cells(), art.crop(0, 0, 32, 32));
    let layer = |size| TileLayer::new(&sheet, size, &cells, 7).repeat(true, true);
    scroll_tiles(frame, art, [(8, 8), (16, 16), (16, 8)].map(layer));
}

fn scroll_tiles(frame: &mut Frame, art: &Texture, layers: [TileLayer; 3]) {
    let scrolls = [(0, 0), (13, 5), (-25, -11), (i32::MIN, i32::MAX)];
    for (row, layer) in (0..).zip(layers) {
        for (column, scroll) in (0..).zip(scrolls) {
            frame.viewport((85 * column - 10, 80 * row), (80, 75), |frame| {
                frame.tiles(&layer, scroll, art.clut())
            });
        }
    }
}

fn text(frame: &mut Frame, art: &Texture, looks: Looks) {
    for (index, letter) in (0..).zip(' '..='~') {
        frame.text((index % 32 * 6, index / 32 * 10), Rgb::hex(0xF8C808), letter);
    }
    frame.text((-3, 40), Rgb::WHITE, format_args!("{} \u{416}\r\nz\ty\0x", 42));
    frame.text((200, 60), Rgb::WHITE, "\u{feff}w\r");
    frame.text((10, 170), Rgb::WHITE, format_args!("{:3}{}", 7, Draining(Cell::new("ab\tc\nd"))));
    frame.text((100, 170), Rgb::WHITE, format_args!("e\n\n f{}g\th", '\n'));
    frame.text((290, 190), Rgb::WHITE, format_args!("{:W<400}", ""));
    let font = Font::new(&art.crop(0, 0, 32, 32), looks[1], (8, 16), 'a')
        .advances(&[9, 11])
        .line_height(20);
    frame.text_in(&font, (50, 100), Rgb::NEUTRAL, "abzh\nb");
    assert_eq!((font.width("abzh\nb"), Font::BUILT_IN.width(1234)), (36, 24));
    // The space, `!` and `"` take these, and `a` keeps its 6.
    assert_eq!(Font::BUILT_IN.advances(&[3, 2, 4]).width("! \"a!"), 2 + 3 + 4 + 6 + 2);
    assert_eq!(Font::BUILT_IN.advances(&[5; 95]).width("eé€"), 5 + 5 + 6);
    assert_eq!(Font::BUILT_IN.width("ab\r\na\tb\r\n"), 30);
}

/// Text that can be formatted only once.
struct Draining(Cell<&'static str>);

impl core::fmt::Display for Draining {
    fn fmt(&self, f: &mut core::fmt::Formatter) -> core::fmt::Result {
        f.write_str(self.0.take())
    }
}

fn shapes(frame: &mut Frame, _: &Texture, _: Looks) {
    let (red, green, blue) = (Rgb::hex(0xF80000), Rgb::hex(0x00F800), Rgb::hex(0x0000F8));
    frame.polygon(&[(-9000, -9000), (9000, 9000), (-9000, 9000)], red);
    frame.rect((-5000, 200), (i32::MAX, 5), green);
    frame.rect((10, 10), (-5, 5), green);
    frame.line((-8000, 220), (8000, 220), blue);
    frame.line((300, 10), (310, 20), blue);
    frame.polygon(&[(200, 20), (240, 20), (260, 40), (240, 60), (200, 60)], green);
    frame.gradient((270, -1000), (40, 1180), blue, green);
    frame.shaded_line([((0, 230), red), ((248, 230), blue)], None);
}

/// Without `rotate`, each of these takes a path of its own.
fn unturned(frame: &mut Frame, art: &Texture, looks: Looks) {
    let far = art.width() - 12;
    let pieces = [art.crop(0, 0, 12, 10), art.crop(5, 7, 11, 9), art.crop(far, far + 2, 12, 10)];
    for (row, piece) in (0..).zip(pieces) {
        for column in 0..4 {
            let (x, y) = (80 * column - 2, 80 * row - 2);
            let piece = piece.flip(column % 2 == 1, column >= 2);
            frame.sprite(&piece, (x, y), looks[1]);
            frame.sprite(&piece.centered(), (x + 30, y + 10), looks[2]);
            frame.sprite(&piece.scale(Fixed::int(2 + column)), (x, y + 20), looks[3]);
        }
    }
    // Too large for the GPU to draw whole.
    frame.viewport((300, 0), (20, 16), |frame| {
        frame.sprite(&art.crop(0, 0, 32, 32).scale(Fixed::int(32)), (-488, -488), looks[0]);
    });
}

fn aligned(frame: &mut Frame, art: &Texture, looks: Looks) {
    let font = Font::new(&art.crop(0, 0, 32, 32), looks[0], (7, 8), 'a').advances(&[9, 12]);
    frame.text_in(&font.centered(), (100, 0), Rgb::NEUTRAL, Stairs);
    frame.text_in(&font.right_aligned(), (320, 0), Rgb::NEUTRAL, Stairs);
}

/// Twenty lines, of 0 to 6 letters.
struct Stairs;

impl fmt::Display for Stairs {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (0..20).try_for_each(|line| writeln!(out, "{}", &"ababab"[..line % 7]))
    }
}
