//! Pictures with a CLUT for each cell.

use std::path::PathBuf;

use clutch_assets::{CellArt, CellOptions, Image, Rgba};
use clutch_core::color::Color;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use test_support::photographs::{cells_error, mean_cells_error};

use crate::manifest::{folder, image, pack};

fn convert(image: &Image, side: u16, cluts: Option<u16>, dither: bool) -> (CellArt, Vec<Rgba>) {
    let picture = CellArt::new(image.clone(), CellOptions { side, cluts, dither }).unwrap();
    let shown = picture.shown(&[], 0).unwrap();
    (picture, shown)
}

fn marbles() -> Image {
    Image::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/marbles.png")).unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_pixels_keep_their_transparency_within_the_cluts_asked_for(
        mut pixels in vec((any::<[u8; 3]>(), prop_oneof![40 => Just(255), 1 => Just(0), 1 => Just(128)]), 20..300),
        (width, side, cluts, dither) in (1..20_usize, 4..9_u16, proptest::option::of(1..4_u16), any::<bool>()),
    ) {
        pixels.truncate(pixels.len() / width * width);
        let pixels: Vec<_> = pixels.into_iter().map(|([r, g, b], alpha)| [r, g, b, alpha]).collect();
        let (picture, shown) = convert(&Image::from_rgba(width, pixels.len() / width, pixels.clone()), side, cluts, dither);
        prop_assert!(picture.art.image.palettes.len() <= cluts.unwrap_or(99).into());
        prop_assert!(picture.art.image.palettes.iter().all(|palette| palette.len() <= 16));
        prop_assert!(shown.iter().zip(&pixels).all(|(shown, pixel)| shown[3] == pixel[3]));
    }
}

#[test]
fn cells_of_sixteen_colours_are_exact_and_equal_ones_share_a_clut() {
    let color = |at: usize| Color::new((at % 16) as u8, (at % 64 / 16 % 3) as u8, 5).to_rgba();
    let pixels: Vec<_> = (0..64 * 20).map(color).collect();
    for (cluts, dither) in [(None, false), (Some(3), true)] {
        let (picture, shown) =
            convert(&Image::from_rgba(64, 20, pixels.clone()), 16, cluts, dither);
        assert_eq!((&picture.choices[..], shown), (&[0, 1, 2, 0, 0, 1, 2, 0][..], pixels.clone()));
        assert_eq!(
            (picture.vram_bytes(), picture.art.image.notes.len()),
            (64 * 20 / 2 + 3 * 32, 0)
        );
    }
}

#[test]
fn solid_black_stays_solid_in_every_cell_of_translucent_art() {
    let pixels = [[[0, 0, 0, 255]; 4], [[200, 0, 0, 128]; 4]].concat();
    let (picture, _) = convert(&Image::from_rgba(8, 1, pixels), 4, None, false);
    assert_eq!(picture.art.palettes()[0][0], Color::NEAR_BLACK);
}

#[test]
fn many_cluts_leave_a_fraction_of_the_error() {
    let errors = [None, Some(16)].map(|cluts| cells_error(&marbles(), cluts));
    assert!(errors[0] < 0.1 && errors[1] < 0.2, "{errors:?}");
}

#[test]
fn a_smooth_sky_steps_no_more_at_the_borders_of_cells_than_within_them() {
    let sky = |at: usize| [(at % 128) as u8, (at / 128 + 60) as u8, (255 - at / 256) as u8, 255];
    let source: Vec<_> = (0..128 * 128).map(sky).collect();
    let (_, shown) = convert(&Image::from_rgba(128, 128, source.clone()), 16, Some(16), false);
    let error = |at: usize| {
        [0, 1, 2].map(|it| f64::from(shown[at][it] >> 3) - f64::from(source[at][it] >> 3))
    };
    let step =
        |at: usize| error(at).iter().zip(error(at - 1)).map(|(a, b)| (a - b).powi(2)).sum::<f64>();
    // The source's own steps fall on every eighth column.
    let steps = |column| {
        (0..128 * 128).filter(|at| at % 16 == column && at % 128 > 8).map(step).sum::<f64>()
    };
    assert!(steps(0) <= 1.5 * steps(8), "{} at borders, {} within", steps(0), steps(8));
}

#[test]
fn dithering_keeps_the_mean_of_a_shade_that_the_console_lacks() {
    let pixel = |at: usize| {
        [if at % 32 < 16 { 20 } else { (at / 32 * 8) as u8 }, (at % 32 * 8) as u8, 0, 255]
    };
    let image = Image::from_rgba(32, 32, (0..1024).map(pixel).collect());
    let shown = [false, true].map(|dither| convert(&image, 32, None, dither).1);
    let drift = |shown: &Vec<Rgba>| {
        let block = |corner: usize| (0..16).map(move |at| corner + at / 4 * 32 + at % 4);
        let corners = (0..64).map(|at| at / 8 * 128 + at % 8 * 4);
        let sum = |corner| {
            block(corner).map(|at| i32::from(shown[at][1]) - i32::from(pixel(at)[1])).sum::<i32>()
        };
        corners.map(|corner| sum(corner).abs()).sum::<i32>()
    };
    assert!(drift(&shown[1]) < drift(&shown[0]), "{:?}", shown.map(|it| drift(&it)));
}

#[test]
fn each_mistake_has_its_line_and_cause() {
    let folder = folder(&[("a.png", image(8, 8, 2)), ("large.png", image(1024, 512, 2))]);
    let mistakes = [
        ("'a.png'\ncell = 3", ":4: this must be 4 to 256"),
        ("'a.png'\ncell = 8\ncluts = 0", ":5: this must be 1 to 1024"),
        ("'a.png'\ncluts = 4", ":4: this goes with `cell`"),
        ("'a.png'\ncell = 8\ndepth = 8", "does not go with a depth other than 4"),
        ("'a.png'\ncell = 4\ngrid = [4, 4]", "this has 4 frames"),
        ("'a.png'\ncell = 8\nspare_rows = 600", "do not fit in VRAM"),
        ("'large.png'\ncell = 4", "32768 cells is past the limit"),
        ("'a.png'\ngreen = 'up'", ":4: this goes with `normals`"),
        (
            "'a.png'\nnormals = 'large.png'",
            "large.png: the art is 8x8, and its normal map 1024x512",
        ),
        ("'a.png'\nnormals = 'a.png'", "is this the right file?"),
        ("'a.png'\nnormals = 'none.png'", "none.png: No such file"),
        ("'a.png'\nvariants = ['light:1,1,1']", "needs a normal map"),
    ];
    for (keys, cause) in mistakes {
        let error =
            pack(folder.path(), &format!("version = 1\n[[art]]\nfile = {keys}")).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
#[ignore = "needs CLUTCH_IMPORTS"]
fn imports_photographs_lose_little_in_cells() {
    let imports = PathBuf::from(std::env::var_os("CLUTCH_IMPORTS").unwrap());
    let errors = [None, Some(16)].map(|cluts| mean_cells_error(&imports, cluts));
    println!("{errors:?}");
    assert!(errors[0] < 0.13 && errors[1] < 0.33, "{errors:?}");
}
