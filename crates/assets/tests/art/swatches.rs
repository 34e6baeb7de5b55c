//! Palettes that are saved as pictures, or are longer than the art's depth.

use clutch_assets::{Converted, Image, Options, Rgba};
use clutch_core::tim::Mode;

use crate::files::*;

/// The first two are equal at 15 bits, and red comes twice.
const COLORS: [Rgba; 6] = [[16, 16, 16, 255], [20, 20, 20, 255], RED, RED, GREEN, BLUE];

fn picture(colors: &[Rgba], columns: usize, (width, height): (usize, usize)) -> Image {
    let (across, down) = (columns * width, colors.len() / columns * height);
    let pixel = |at: usize| colors[at / across / height * columns + at % across / width];
    Image::from_rgba(across, down, (0..across * down).map(pixel).collect())
}

fn with_palette(art: Image, palette: Image, mode: Option<Mode>) -> Converted {
    Converted::new(art, &Options { palette: Some(palette), mode, ..Options::default() }).unwrap()
}

/// Colours that all differ at 15 bits. Each one's word is its number, counted from 1.
fn numbered(count: usize) -> Vec<Rgba> {
    (1..=count).map(|word| [(word % 32 * 8) as u8, (word / 32 * 8) as u8, 0, 255]).collect()
}

#[test]
fn a_strip_or_a_table_gives_an_entry_for_each_swatch() {
    let art = Image::from_indices(6, 1, (0..6).collect(), vec![BLACK; 6]);
    let sorted = vec![BLUE, GREEN, RED, COLORS[1], COLORS[0]];
    let optimised = Image::from_indices(6, 1, vec![4, 3, 2, 2, 1, 0], sorted);
    let layouts = [(6, (1, 1)), (6, (8, 8)), (6, (3, 10)), (1, (1, 1)), (1, (9, 2)), (3, (4, 4))];
    let pictures = layouts.map(|(columns, swatch)| picture(&COLORS, columns, swatch));
    for (number, picture) in pictures.into_iter().chain([optimised]).enumerate() {
        let shown = shown(&with_palette(art.clone(), picture, None), 0);
        assert_eq!(shown, [0x0842, 0x0842, 0x001F, 0x001F, 0x03E0, 0x7C00], "picture {number}");
    }
    let long = numbered(272);
    assert_eq!(picture(&long, 272, (1, 1)).as_palettes(256).unwrap(), [long]);
}

#[test]
fn other_pictures_give_their_colours_in_order_of_appearance() {
    let sprite = picture(&[RED, CLEAR, RED, BLUE, RED, BLUE, RED, RED, CLEAR], 3, (1, 1));
    assert_eq!(sprite.as_palettes(256).unwrap(), [[CLEAR, RED, BLUE]]);
}

#[test]
fn true_colour_art_keeps_apart_the_entries_that_are_equal_at_15_bits() {
    let art = Image::from_rgba(3, 1, vec![COLORS[1], BLUE, COLORS[0]]);
    assert_eq!(indices(&with_palette(art, picture(&COLORS, 6, (1, 1)), None).image), [1, 5, 0]);
}

#[test]
fn art_is_matched_to_the_whole_of_a_long_palette() {
    for (count, mode) in [(32, Some(Mode::Four)), (16, Some(Mode::Four)), (512, None)] {
        let colors = numbered(count);
        let art = Image::from_rgba(4, 1, vec![colors[count - 1], colors[2], CLEAR, colors[14]]);
        let options = Options {
            mode,
            palette: Some(Image::from_palette(colors.clone())),
            palettes: vec![Image::from_palette(colors.into_iter().rev().collect())],
            ..Options::default()
        };
        let (art, last) = (Converted::new(art, &options).unwrap(), count as u16);
        assert_eq!(art.mode, Mode::Four);
        assert_eq!(shown(&art, 0), [last, 3, 0, 15]);
        assert_eq!(shown(&art, 1), [1, last - 2, 0, last - 14]);
    }
}

#[test]
fn indexed_art_takes_its_entries_from_anywhere_in_a_long_palette() {
    let options = Options {
        mode: Some(Mode::Four),
        palette: Some(Image::from_palette(numbered(32))),
        palettes: vec![Image::from_palette(numbered(64)[32..].into())],
        ..Options::default()
    };
    let art = convert(&png(3, &[30, 1, 20], &[RED; 32]), &options);
    assert_eq!([shown(&art, 0), shown(&art, 1)], [[31, 2, 21], [63, 34, 53]]);
}

#[test]
fn art_that_needs_more_entries_than_fit_takes_them_from_the_whole_range() {
    let greys: Vec<Rgba> = (1..32).map(|level| [level * 8, level * 8, level * 8, 255]).collect();
    let art = Image::from_rgba(31, 1, greys.clone());
    let art = with_palette(art, Image::from_palette(greys), Some(Mode::Four));
    for (word, level) in shown(&art, 0).into_iter().zip(1..) {
        assert!(word % 0x421 == 0 && (word / 0x421).abs_diff(level) <= 1, "{level}: {word:04x}");
    }
}
