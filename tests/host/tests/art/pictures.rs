//! Pictures with many CLUTs, lit art and captures, against pixels that are put together here.

use clutch_assets::spec::Spec;
use clutch_assets::{CellArt, CellOptions, Converted, Image, Pixels};
use clutch_core::color::Color;
use clutch_core::time::Time;
use emulated_tests::{assert_picture, machine, root, Picture, Session};

type Channels = [u8; 3];

fn open(name: &str) -> Image {
    Image::open(root().join("assets").join(name)).unwrap()
}

fn index(image: &Image, x: usize, y: usize) -> usize {
    let Pixels::Indexed(indices) = &image.pixels else { panic!("it is indexed") };
    indices[y * image.width() + x].into()
}

/// The colour of each texel of a picture with many CLUTs.
fn cells(name: &str, side: u16, cluts: Option<u16>) -> impl Fn(usize, usize) -> Channels {
    let picture = CellArt::new(open(name), CellOptions { side, cluts, dither: false }).unwrap();
    let (palettes, side) = (picture.art.palettes(), usize::from(side));
    move |x, y| {
        let cell = y / side * picture.art.image.width().div_ceil(side) + x / side;
        palettes[usize::from(picture.choices[cell])][index(&picture.art.image, x, y)].channels()
    }
}

/// The colour of each texel of the sun, under one row of a spec.
fn sun() -> impl Fn(&str, usize) -> Vec<Channels> {
    let (art, normals) =
        Converted::lit(open("sun.png"), &open("sun-normal.png"), None, None).unwrap();
    move |spec, row| {
        let mut spec: Spec = spec.parse().unwrap();
        spec.set_normals(&normals, "");
        let colors = &spec.apply(&art.palettes()[0], Time::ZERO)[row - 1];
        (0..160 * 160).map(|at| colors[index(&art.image, at % 160, at / 160)].channels()).collect()
    }
}

#[track_caller]
fn check(session: &mut Session, name: &str, color: impl Fn(usize, usize) -> Channels) {
    session.run_until(&format!("showing {name}")).unwrap();
    let word = |at: usize| color(at % 320, at / 320);
    let words: Vec<_> = (0..320 * 240).map(word).map(|[r, g, b]| Color::new(r, g, b).0).collect();
    assert_picture(name, &session.snapshot().unwrap().picture(), &Picture::from_words(320, &words));
}

#[test]
fn many_cluts_lights_and_captures_are_drawn_exactly() {
    let session = &mut machine("art-programs", "pictures").junk().start().unwrap();
    let wide = cells("landscape.tim", 24, Some(12));
    check(session, "whole", &wide);
    check(session, "variant, flipped and moved", |x, y| match (x + 37, y.checked_sub(21)) {
        (x @ ..320, Some(y)) => match wide(319 - x, 239 - y) {
            [31, 31, 31] => Color::NEAR_BLACK.channels(),
            color => color.map(|channel| 31 - channel),
        },
        _ => [0; 3],
    });
    let parts = |x: usize, y: usize| match (x, y) {
        (..101, ..90) => wide(201 + x, 13 + y),
        (110..211, ..90) => {
            let [red, green, blue] = wide(91 + x, 13 + y);
            [red / 2, green, (u16::from(blue) * 255 / 128).min(31) as u8]
        }
        (..91, 100..130) => wide(291 - x, y - 67),
        _ => [0; 3],
    };
    check(session, "parts", parts);
    check(session, "capture", parts);
    check(session, "capture changed and added", |x, y| {
        let [red, green, _] = parts(x, y).map(|channel| 31 - channel);
        [(red + 8).min(31), green.div_ceil(2), 0]
    });

    let sun = sun();
    let rows = [1, 4].map(|row| sun("hue:90+turning-light:2,0,1:#fc8:ambient=#124:rows=4", row));
    assert_ne!(rows[0], rows[1]);
    check(session, "rows of light", |x, y| {
        *rows[x / 160].get(y * 160 + x % 160).unwrap_or(&[0; 3])
    });
    let lit = sun("light:-3,-2,2:#ff8040:5,1,1:#2040ff:ambient=#202020+contrast:20", 1);
    let marbles = cells("marbles.png", 8, None);
    check(session, "engine", |x, y| match (x, y) {
        (..96, ..160) => [2, 0, 1].map(|from| marbles(x, y)[from]),
        (160.., ..160) => lit[y * 160 + x - 160],
        _ => [0; 3],
    });
    session.finish().unwrap();
}
