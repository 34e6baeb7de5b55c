use emulated_tests::{assert_picture, picture_path, Picture};

use crate::reference::{Image, BACKGROUND};
use crate::{machine, next_shown};

const RED: u16 = 31;
const GREEN: u16 = 31 << 5;
const BLUE: u16 = 31 << 10;

#[test]
fn size_and_distance_change_nothing() {
    let mut session = machine("far").start().unwrap();
    let art = Image::noise(8, 256);
    type Page = fn(&mut Image, &Image, &Picture);
    let pages: [(&str, Page); 3] =
        [("far-shapes", shapes), ("far-stretched", stretched), ("far-turned", turned)];
    for (name, page) in pages {
        let shown = next_shown(&mut session, "far");
        shown.save(picture_path(name)).unwrap();
        let mut screen = Image::solid(320, 240, BACKGROUND);
        page(&mut screen, &art, &shown);
        assert_picture(name, &shown, &screen.picture());
    }

    let near = next_shown(&mut session, "far");
    near.save(picture_path("far-viewport")).unwrap();
    let faded = near.word(5, 190);
    assert_eq!((near.word(300, 150), near.word(5, 230)), (BACKGROUND, BACKGROUND));
    assert!((12..60).any(|x| near.word(x, 83) != faded), "the end of the long text shows");
    for index in 1..6 {
        assert_picture(&format!("far-viewport-{index}"), &next_shown(&mut session, "far"), &near);
    }
}

fn shapes(screen: &mut Image, _: &Image, shown: &Picture) {
    // A cut edge ends on a whole pixel, which may move it by half of one.
    let triangle = |x: usize, y: usize| match x + 2 * y {
        239..=241 if shown.word(x, y) == BLUE => BLUE,
        242.. => BLUE,
        _ => 0,
    };
    screen.put(&Image::from_fn(320, 240, triangle), (0, 0));
    screen.put(&Image::solid(100, 10, GREEN), (0, 200));
    screen.put(&Image::solid(10, 30, GREEN), (300, 0));
    screen.put(&Image::solid(50, 10, RED), (0, 220));
    for x in 0..320 {
        let y = if shown.word(x, x / 5) == RED { x / 5 } else { x.div_ceil(5) };
        screen.0[y][x] = RED;
    }
}

fn stretched(screen: &mut Image, art: &Image, _: &Picture) {
    let bars = [
        (2, 100, 10),
        (5, -50, 10),
        (3, 40_000, -79_900),
        (250, 5, -703),
        (250, 400_000, -99_599_800),
    ];
    for (row, (texels, scale, left)) in (0..).zip(bars) {
        let color = |x: usize, y: usize| {
            let index = (x as i32 - left).div_euclid(i32::abs(scale));
            let index = if scale < 0 { texels - 1 - index } else { index };
            if (0..texels).contains(&index) {
                art.0[5 + y / 2][3 + index as usize]
            } else {
                0
            }
        };
        screen.put(&Image::from_fn(320, 8, color), (0, 10 * row));
    }
    screen.put(&art.crop(3, 5, 3, 4).enlarged(60, 3).turned(1), (14, 55));
}

fn turned(screen: &mut Image, art: &Image, shown: &Picture) {
    // An angle has 4,096 steps to a turn.
    let (sin, cos) = (341.0 / 4096.0 * std::f64::consts::TAU).sin_cos();
    for (x, y) in (0..240).flat_map(|y| (0..320).map(move |x| (x, y))) {
        let (dx, dy) = (x as f64 + 1000.0, y as f64 - 500.0);
        let color = |(slip_u, slip_v): (f64, f64)| {
            let texel = |along: f64| (along / 70.0 + 128.0) as usize;
            let color =
                art.0[texel(dy * cos - dx * sin + slip_v)][texel(dx * cos + dy * sin + slip_u)];
            (if color == 0 { BACKGROUND } else { color }) & 0x7FFF
        };
        let near = [(-1.5, -1.5), (-1.5, 1.5), (1.5, -1.5), (1.5, 1.5)].map(color);
        screen.0[y][x] = near.into_iter().find(|&c| c == shown.word(x, y)).unwrap_or(near[0]);
    }
}
