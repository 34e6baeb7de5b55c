use clutch_core::color::Color;
use clutch_core::math::Fixed;
use clutch_core::palette::{apply, Effect};
use clutch_core::time::Time;
use emulated_tests::picture_path;

use crate::reference::channels;
use crate::{machine, next_shown};

#[test]
fn a_frame_fades_as_a_palette_does() {
    let mut session = machine("fades").start().unwrap();
    let original = next_shown(&mut session, "fade");
    for hex in [0x000000, 0xFFFFFF, 0x787878, 0xE04010] {
        let (shown, target) = (next_shown(&mut session, "fade"), Color::hex(hex));
        shown.save(picture_path(&format!("fade-{hex:06x}"))).unwrap();
        for y in 0..240 {
            let band = y / 6;
            let effect = Effect::fade(target).amount(Fixed::ratio(band as i32 - 3, 32));
            let mut row: Vec<_> = (0..640).map(|x| Color(original.word(x, y) | 0x8000)).collect();
            row[band..640 - 2 * band]
                .chunks_mut(256)
                .for_each(|part| apply(&[effect], Time::ZERO, part));
            for (x, expected) in row.into_iter().enumerate() {
                let is_partial = (4..35).contains(&band) && (band..640 - 2 * band).contains(&x);
                let slack = i32::from(is_partial && original.word(x, y) != target.0 & 0x7FFF);
                let (actual, expected) = (channels(shown.word(x, y)), channels(expected.0));
                let is_near = (0..3).all(|i| (actual[i] - expected[i]).abs() <= slack);
                assert!(is_near, "to {hex:06x} at ({x}, {y}): {actual:?}, not {expected:?}");
            }
        }
    }
}
