//! Contact sheets and moving effects.

use clutch_assets::{preview, Image};

use crate::files::*;

#[test]
fn a_contact_sheet_has_each_variant_in_its_exact_colours() {
    let art = plain(&png(1, &[0], &[[8, 16, 255, 255]]));
    let sheet = preview::contact_sheet(&art, &["permute".parse().unwrap()], 3).unwrap();
    let sheet = Image::decode(&sheet).unwrap().rgba().into_owned();
    let drawn: Vec<_> = sheet.iter().filter(|color| color[..3].contains(&255)).collect();
    let orders =
        [[8, 16, 255], [8, 255, 16], [16, 8, 255], [16, 255, 8], [255, 8, 16], [255, 16, 8]];
    assert_eq!(drawn.len(), 6 * 9);
    assert_eq!(drawn[..18].iter().step_by(3).map(|color| &color[..3]).collect::<Vec<_>>(), orders);
}

#[test]
fn a_gif_has_one_picture_for_each_step_of_a_cycle() {
    let art = plain(&png(4, &[0, 1, 2, 3], &[CLEAR, RED, GREEN, CLEAR]));
    let spec = "cycle:1-2:loop=400ms".parse().unwrap();
    let gif = Image::decode(&preview::animation(&art, &[spec], 1, |_, _| {}).unwrap()).unwrap();
    assert_eq!(*gif.rgba(), [CLEAR, RED, GREEN, CLEAR, CLEAR, GREEN, RED, CLEAR]);
    assert_eq!(gif.frames.iter().map(|frame| frame.millis).collect::<Vec<_>>(), [200, 200]);

    let further_hole = ["hide:on=1".parse().unwrap()];
    let gif = Image::decode(&preview::animation(&art, &further_hole, 1, |_, _| {}).unwrap());
    assert_eq!(*gif.unwrap().rgba(), [CLEAR, RED, GREEN, CLEAR, CLEAR, CLEAR, GREEN, CLEAR]);
}
