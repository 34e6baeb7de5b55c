//! A map from the disc, beside Tiled's own pictures of it.

use std::fs;

use emulated_tests::{machine, root, Picture};
use tempfile::TempDir;
use test_support::map::tiled::rasterize;
use test_support::map::Shot;

use crate::next_shown;

const CAMERA: (i32, i32) = (697, 21);
const SCREEN: (i32, i32) = (320, 240);

fn shot(picture: &Picture) -> Shot {
    let pixels = picture.pixels().iter().map(|&[red, green, blue]| [red, green, blue, 255]);
    Shot { size: SCREEN, pixels: pixels.collect() }
}

/// What the camera sees of the meadow, once `edit` has changed its file.
fn expected(millis: u32, edit: impl Fn(String) -> String) -> Shot {
    let folder = TempDir::new().unwrap();
    for file in fs::read_dir(root().join("assets/meadow")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let path = folder.path().join("meadow.tmx");
    fs::write(&path, edit(fs::read_to_string(&path).unwrap())).unwrap();
    // With no parallax origin, layers line up when the camera is at the corner.
    rasterize(&path, (1024, 272), millis, Some(CAMERA)).crop(CAMERA, SCREEN)
}

#[test]
fn a_map_scrolls_changes_and_takes_one_effect_and_its_constants_are_right() {
    let mut session = machine("level-programs", "maps").junk().start().unwrap();
    let mut check = |name, expected: &Shot| {
        shot(&next_shown(&mut session, name)).assert_matches(&expected.on_black(), name)
    };
    let whole = expected(0, |text| text);
    check("whole", &whole);
    check("far", &expected(0, |text| text.replace("name=\"distance\"", "visible=\"0\"")));

    let changed = expected(370, |text| {
        let text = text.replace(",25,25,25,25,0,0,0,0,", ",0,25,25,25,0,0,25,0,");
        text.replace("x=\"736\" y=\"192\"", "x=\"694\" y=\"46\"")
    });
    let in_viewport = changed.crop((0, 0), (200, 170)).crop((-40, -30), SCREEN);
    check("changed", &in_viewport);

    // No effect may make a colour transparent, so white becomes the darkest blue.
    let invert = |[red, green, blue, _]: [u8; 4]| {
        [!red, !green, if red & green & blue >= 248 { 8 } else { !blue }, 255]
    };
    check("inverted", &Shot::from_fn(SCREEN, |x, y| invert(whole.get(x, y))));
    session.finish().unwrap();
}
