//! True-colour art in few colours.

use std::collections::BTreeSet;

use clutch_assets::{Converted, Image, Options, Rgba};
use clutch_core::tim::Mode;

use crate::files::*;

fn four_bit(width: usize, pixels: Vec<Rgba>, dither: bool) -> Converted {
    let options = Options { mode: Some(Mode::Four), dither, ..Options::default() };
    Converted::new(Image::from_rgba(width, pixels.len() / width, pixels), &options).unwrap()
}

#[test]
fn colours_that_fit_in_fifteen_bits_stay_exact_and_undithered() {
    let art = four_bit(128, (0..128).map(|red| [red, 9, 0, 255]).collect(), true);
    assert_eq!(shown(&art, 0), (0..128).map(|red| red >> 3 | 1 << 5).collect::<Vec<_>>());
    assert!(art.image.notes.is_empty());
}

#[test]
fn sixteen_clusters_are_found_and_the_loss_is_reported() {
    let centre = |at: u8| [at % 4 * 64 + 16, at / 4 * 64 + 16, 128, 255];
    let near = |at: u8| [120, 128, 128, 136].map(|blue| [centre(at)[0], centre(at)[1], blue, 255]);
    let art = four_bit(4, (0..16).flat_map(near).collect(), false);
    let word = |at: u16| (at % 4 * 8 + 2) | (at / 4 * 8 + 2) << 5 | 16 << 10;
    assert_eq!(shown(&art, 0), (0..64).map(|at| word(at / 4)).collect::<Vec<_>>());
    assert_says(&art.image.notes[0], &["quantised 48 colours to 16"]);
}

#[test]
fn transparency_blending_and_black_survive_quantising() {
    let alphas = [0, 128, 255];
    let pixels = (0..=255).flat_map(|level| alphas.map(|alpha| [level, level, level, alpha]));
    for dither in [false, true] {
        let shown = shown(&four_bit(3, pixels.clone().collect(), dither), 0);
        assert!(shown.chunks(3).all(|row| row[0] == 0 && row[1] >= 0x8000));
        assert!(shown.chunks(3).all(|row| (1..0x8000).contains(&row[2])));
        assert_eq!(shown.iter().collect::<BTreeSet<_>>().len(), 16, "every entry is of use");
    }
}

#[test]
fn dithering_keeps_the_average_of_each_patch_nearer() {
    let pixels: Vec<_> =
        (0..64 * 64).map(|at| [(at % 64 * 4) as u8, (at / 16) as u8, 0, 255]).collect();
    let error = |dither| {
        let art = four_bit(64, pixels.clone(), dither);
        let mut patches = [0_i32; 256];
        for (at, (got, wanted)) in art.image.rgba().iter().zip(&pixels).enumerate() {
            patches[at / 256 * 16 + at % 64 / 4] += i32::from(got[0]) - i32::from(wanted[0]);
        }
        patches.iter().map(|error| error.abs()).sum::<i32>()
    };
    assert!(error(true) * 3 < error(false) * 2, "{} and {}", error(true), error(false));
}
