use clutch_core::font;
use emulated_tests::{assert_picture, picture_path, Picture};

use crate::reference::{channels, word, Image, BACKGROUND};
use crate::{machine, next_shown};

/// Draws what is expected. Pixels that the model leaves open are checked, then copied from `shown`.
type Page = fn(screen: &mut Image, art: &Image, shown: &Picture);

#[test]
fn every_page_matches_the_model_at_both_depths() {
    let mut session = machine("drawing").start().unwrap();
    let pages: [(&str, Page); 12] = [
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
    for (name, page) in pages {
        for (bits, side) in [(4, 32), (8, 256)] {
            let shown = next_shown(&mut session, name);
            let name = format!("drawing-{name}-{bits}");
            shown.save(picture_path(&name)).unwrap();
            let mut screen = Image::solid(320, 240, BACKGROUND);
            page(&mut screen, &Image::noise(bits, side), &shown);
            assert_picture(&name, &shown, &screen.picture());
        }
    }
}

fn sprites(screen: &mut Image, art: &Image, _: &Picture) {
    let square = art.crop(0, 0, 32, 32);
    for index in 0..6 {
        screen.put(&square.look(index), (10 + 40 * index as i32, 10));
        screen.put(&art.crop(index, 3, 20 + index / 2, 9), (10 + 40 * index as i32, 50));
    }
    for at in [(-5, -7), (300, 220), (-9, 100)] {
        screen.put(&square.look(1), at);
    }
    screen.put(&art.crop(1, 1, 19, 4).look(2), (50, 150));
    screen.put(&art.crop(1, 1, 19, 4).look(3), (-3, 150));
    screen.put(&art.crop(28, 30, 4, 2), (100, 150));
}

fn colouring(screen: &mut Image, art: &Image, _: &Picture) {
    let square = art.crop(0, 0, 32, 32);
    let blends: [fn(i32, i32) -> i32; 4] =
        [|b, f| (b + f) / 2, |b, f| b + f, |b, f| b - f, |b, f| b + f / 4];
    for (index, blend) in (0..).zip(blends) {
        screen.mix(&square, (40 * index, 0), blend);
        screen.mix(&Image::solid(8, 8, 0x8000 | word([28, 8, 4])), (40 * index, 40), blend);
    }
    let tinted = square.map(|color| match channels(color) {
        _ if color == 0 => 0,
        [r, g, b] => 0x8000 | word([r * 255 / 128, g / 2, b]),
    });
    screen.put(&tinted, (0, 60));
    screen.put(&tinted.mirrored(), (40, 60));
}

fn upright(screen: &mut Image, art: &Image, _: &Picture) {
    let far = art.size().0 - 12;
    for (half, piece) in (0..).zip([art.crop(0, 0, 12, 10), art.crop(far, far + 2, 12, 10)]) {
        for column in 0..8 {
            let turned =
                if column < 4 { piece.clone() } else { piece.mirrored() }.turned(column % 4);
            for (image, y) in [(turned.enlarged(2, 2), 40), (turned, 10)] {
                let (width, height) = (image.size().0 as i32, image.size().1 as i32);
                screen.put(&image, (20 + 38 * column - width / 2, y + 120 * half - height / 2));
            }
        }
        screen.put(&piece.mirrored().turned(2).enlarged(4, 3), (10, 70 + 120 * half));
    }
}

fn turned(screen: &mut Image, art: &Image, shown: &Picture) {
    let (sin, cos) = 30f64.to_radians().sin_cos();
    for (x, y) in (0..240).flat_map(|y| (0..320).map(move |x| (x, y))) {
        let (dx, dy) = (x as f64 - 160.0, y as f64 - 120.0);
        // The quad's edges are at the centres of its outer texels.
        let texel = |along: f64| (along.abs() < 64.0).then(|| (along * 3.0 / 128.0 + 2.0) as usize);
        let color = |slip_u: f64, slip_v: f64| {
            let (u, v) = (texel(dx * cos + dy * sin + slip_u), texel(dy * cos - dx * sin + slip_v));
            let color = u.zip(v).map_or(0, |(u, v)| art.0[v][1 + u]);
            (if color == 0 { BACKGROUND } else { color }) & 0x7FFF
        };
        let near = [-1.0, 1.0].into_iter().flat_map(|u| [color(u, -1.0), color(u, 1.0)]);
        screen.0[y][x] = { near }.find(|&c| c == shown.word(x, y)).unwrap_or(color(0.0, 0.0));
    }
}

fn layers(screen: &mut Image, art: &Image, _: &Picture) {
    let square = art.crop(0, 0, 32, 32);
    for index in [2, 5, 4, 1, 3, 0] {
        screen.put(&square.look(index), (5 * index as i32, 5 * index as i32));
    }
    screen.put(&square.crop(10, 10, 22, 22), (100, 100));
    screen.put(&square.look(2), (120, 90));
    screen.put(&square.look(1).crop(0, 5, 10, 15), (130, 100));
    screen.put(&square.look(3).crop(0, 0, 25, 32), (-5, 230));
}

fn batch(screen: &mut Image, art: &Image, _: &Picture) {
    screen.put(&Image::solid(30, 30, 0x7FFF), (0, 0));
    for index in 0..300 {
        let piece = art.crop(index as usize % 3, 0, 14, 14).look(index as usize % 6);
        screen.put(&piece, (index % 20 * 16 - 4, index / 20 * 16));
    }
    screen.put(&Image::solid(30, 30, 0x7FFF), (100, 100));
}

fn tiles(screen: &mut Image, art: &Image, _: &Picture) {
    scroll_tiles(screen, art, [(10, 8, false, false), (10, 8, true, false), (7, 9, true, true)]);
}

fn square_tiles(screen: &mut Image, art: &Image, _: &Picture) {
    scroll_tiles(screen, art, [(8, 8, true, true), (16, 16, true, true), (16, 8, true, true)]);
}

fn scroll_tiles(screen: &mut Image, art: &Image, layers: [(usize, usize, bool, bool); 3]) {
    let scrolls = [(0, 0), (13, 5), (-25, -11), (i32::MIN.into(), i32::MAX.into())];
    for (row, (width, height, repeats_x, repeats_y)) in (0..).zip(layers) {
        let axis = |pixel: usize, scroll: i64, len: usize, repeats: bool| {
            let at = pixel as i64 + scroll;
            (repeats || (0..len as i64).contains(&at)).then(|| at.rem_euclid(len as i64) as usize)
        };
        for (column, scroll) in (0..).zip(scrolls) {
            let texel = |x, y| {
                let x = axis(x, scroll.0, 7 * width, repeats_x)?;
                let y = axis(y, scroll.1, 5 * height, repeats_y)?;
                let (cell, across) = (y / height * 7 + x / width, 32 / width);
                let tile =
                    Some(cell % 14).filter(|&t| cell % 11 != 10 && t < across * (32 / height))?;
                let color =
                    art.0[tile / across * height + y % height][tile % across * width + x % width];
                Some(crate::reference::reordered(color, (cell % 7).min(5)))
            };
            let view = Image::from_fn(80, 75, |x, y| texel(x, y).unwrap_or(0));
            screen.put(&view, (85 * column - 10, 80 * row));
        }
    }
}

fn text(screen: &mut Image, art: &Image, _: &Picture) {
    let glyph = |letter: u8, color: u16| {
        let rows = font::GLYPHS[usize::from(letter - 32)];
        Image::from_fn(6, 8, |x, y| u16::from(rows[y] >> x & 1) * color)
    };
    for (index, letter) in (0..).zip(32..127) {
        screen.put(&glyph(letter, word([31, 25, 1])), (index % 32 * 6, index / 32 * 10));
    }
    for (letter, at) in [(b'4', (-3, 40)), (b'2', (3, 40)), (b'?', (15, 40)), (b'z', (-3, 50))] {
        screen.put(&glyph(letter, 0x7FFF), at);
    }
    for (letter, at) in [(b'y', (21, 50)), (b'x', (27, 50)), (b'w', (200, 60))] {
        screen.put(&glyph(letter, 0x7FFF), at);
    }
    for (&letter, x) in b"7abc".iter().zip([22, 28, 34, 58]) {
        screen.put(&glyph(letter, 0x7FFF), (x, 170));
    }
    for (&letter, at) in
        b"defgh".iter().zip([(10, 180), (100, 170), (106, 190), (100, 200), (124, 200)])
    {
        screen.put(&glyph(letter, 0x7FFF), at);
    }
    (290..320).step_by(6).for_each(|x| screen.put(&glyph(b'W', 0x7FFF), (x, 190)));
    for (x, y, at) in [(0, 0, (50, 100)), (8, 0, (59, 100)), (24, 16, (78, 100)), (8, 0, (50, 120))]
    {
        screen.put(&art.crop(x, y, 8, 16).look(1), at);
    }
}

fn shapes(screen: &mut Image, _: &Image, shown: &Picture) {
    let (red, green, blue) = (31, 31 << 5, 31 << 10);
    screen.put(&Image::from_fn(320, 240, |x, y| if x < y { red } else { 0 }), (0, 0));
    screen.put(&Image::solid(320, 5, green), (0, 200));
    screen.put(&Image::solid(320, 1, blue), (0, 220));
    screen.put(&Image::from_fn(11, 11, |x, y| if x == y { blue } else { 0 }), (300, 10));
    let pentagon = |x: usize, y: usize| if x < 60 - y.abs_diff(20) { green } else { 0 };
    screen.put(&Image::from_fn(60, 40, pentagon), (200, 20));

    // Dithering may move a channel by one step.
    let mut shade = |x: usize, y: usize, exact: [f64; 3]| {
        let near =
            (0..3).all(|i| (f64::from(channels(shown.word(x, y))[i]) - exact[i]).abs() < 1.6);
        screen.0[y][x] = if near { shown.word(x, y) } else { word(exact.map(|c| c as i32)) };
    };
    for (x, y) in (0..180).flat_map(|y| (270..310).map(move |x| (x, y))) {
        let part = (y as f64 + 1000.0) / 1180.0;
        shade(x, y, [0.0, 31.0 * part, 31.0 * (1.0 - part)]);
    }
    (0..=248).for_each(|x| shade(x, 230, [31.0 - x as f64 / 8.0, 0.0, x as f64 / 8.0]));
}

fn unturned(screen: &mut Image, art: &Image, _: &Picture) {
    let far = art.size().0 - 12;
    let pieces = [art.crop(0, 0, 12, 10), art.crop(5, 7, 11, 9), art.crop(far, far + 2, 12, 10)];
    for (row, piece) in (0..).zip(pieces) {
        let flipped =
            [piece.clone(), piece.mirrored(), piece.mirrored().turned(2), piece.turned(2)];
        for (column, piece) in (0..).zip(flipped) {
            let (x, y) = (80 * column - 2, 80 * row - 2);
            let (width, height) = (piece.size().0 as i32, piece.size().1 as i32);
            let scale = 2 + column as usize;
            screen.put(&piece.look(1), (x, y));
            screen.put(&piece.look(2), (x + 30 - width / 2, y + 10 - height / 2));
            screen.put(&piece.look(3).enlarged(scale, scale), (x, y + 20));
        }
    }
    screen.put(&art.crop(15, 15, 1, 1).enlarged(20, 16), (300, 0));
}

fn aligned(screen: &mut Image, art: &Image, _: &Picture) {
    for line in 0..20 {
        let starts = [0, 9, 21, 30, 42, 51, 63];
        let (letters, y) = (line % 7, 8 * line as i32);
        for left in [100 - starts[letters] / 2, 320 - starts[letters]] {
            for (letter, start) in starts[..letters].iter().enumerate() {
                screen.put(&art.crop(letter % 2 * 7, 0, 7, 8), (left + start, y));
            }
        }
    }
}
