//! Shared palettes, recoloured copies and bit planes.

use clutch_assets::{Converted, Image, Options, Rgba};
use clutch_core::tim::Mode;

use crate::files::*;

fn row(colors: &[Rgba]) -> Image {
    Image::from_rgba(colors.len(), 1, colors.into())
}

fn converted(image: Image) -> Converted {
    Converted::new(image, &Options::default()).unwrap()
}

#[test]
fn a_group_has_one_palette_and_keeps_one_that_it_shared_already() {
    let art = converted(Image::group(&[row(&[RED, BLUE]), row(&[GREEN, RED, CLEAR])]));
    assert_eq!((art.palettes().len(), shown(&art, 0)), (1, vec![31, 0x7C00, 0x3E0, 31, 0]));
    let indexed = |index| Image::from_indices(1, 1, vec![index], vec![BLUE, GREEN, RED]);
    let art = converted(Image::group(&[indexed(2), indexed(0)]));
    assert_eq!((indices(&art.image), palette(&art, 0)[1]), (&[2, 0][..], 0x3E0));
}

#[test]
fn recoloured_copies_become_palettes_of_one_texture() {
    let mut image = Image::from_indices(3, 1, vec![2, 0, 2], vec![RED, BLACK, GREEN]);
    image.add_recolor(&row(&[BLUE, GREEN, BLUE]), None).unwrap();
    image.add_recolor(&row(&[RED, CLEAR, BLUE]), None).unwrap();
    let art = converted(image);
    assert_eq!(indices(&art.image), [2, 0, 3], "the last copy splits an entry");
    let rows = [[0x3E0, 31, 0x3E0], [0x7C00, 0x3E0, 0x7C00], [31, 0, 0x7C00]];
    assert_eq!([0, 1, 2].map(|row| shown(&art, row)), rows);
    assert_says(&art.image.notes[0], &["pixel (2, 0)"]);
}

#[test]
fn a_copy_that_cannot_share_names_its_first_pixel() {
    let colors: Vec<_> = (0..32).map(|at| [at % 16 * 8, 8, 8, 255]).collect();
    let mut copy = colors.clone();
    (copy[21], copy[30]) = (BLUE, BLUE);
    let (image, copy) = (Image::from_rgba(16, 2, colors), Image::from_rgba(16, 2, copy));
    let error = image.clone().add_recolor(&copy, None).unwrap_err().to_string();
    assert_says(&error, &["pixel (5, 1) differs from pixel (5, 0)", "depth of 8"]);
    assert_eq!(image.clone().add_recolor(&copy, Some(Mode::Eight)), Ok(()));
    let error = image.clone().add_recolor(&row(&[RED]), None).unwrap_err().to_string();
    assert_says(&error, &["1x1", "16x2"]);
}

#[test]
fn planes_share_a_texture_and_each_palette_picks_one_out() {
    let images =
        [row(&[RED, CLEAR]), row(&[RED, GREEN, BLUE, BLACK]), row(&[BLUE, BLUE, RED, RED])];
    let planes = images.map(|image| image.into_plane().unwrap());
    let art = converted(Image::from_planes(&planes).unwrap());
    let rows = [[31, 0, 0, 0], [31, 0x3E0, 0x7C00, 0x8000], [0x7C00, 0x7C00, 31, 31]];
    assert_eq!(
        (art.mode, [0, 1, 2].map(|row| shown(&art, row))),
        (Mode::Four, rows.map(Vec::from))
    );
    let error = Image::from_planes(&[&planes[..], &planes[..1]].concat()).unwrap_err();
    assert_says(&error.to_string(), &["1 + 2 + 1 + 1 bits"]);
    let error = row(&[RED, GREEN, BLUE, RED, BLACK, CLEAR]).into_plane().unwrap_err();
    assert_says(&error.to_string(), &["pixel (5, 0)"]);
}
