//! A model's six looks.

use clutch::math::Fixed;
use clutch::model::{ClutChoice, FaceColors, Style};
use clutch::palette::{Effect, Family};
use clutch::{Color, Rgb};

/// The tints after the model's own.
const TINTS: [u32; 5] = [0x3890F8, 0x40C860, 0xF8C028, 0xB068F0, 0xF87890];
pub const LOOKS: usize = TINTS.len() + 1;

/// What each of them does to a palette.
const EFFECTS: [[Effect; 1]; 5] = {
    const fn stops(tint: usize) -> [Color; 3] {
        [Color::BLACK, Color::hex(TINTS[tint]), Color::WHITE]
    }
    const STOPS: [[Color; 3]; 5] = [stops(0), stops(1), stops(2), stops(3), stops(4)];
    const fn row(tint: usize) -> [Effect<'static>; 1] {
        [Effect::gradient_map(&STOPS[tint]).amount(Fixed::percent(80))]
    }
    [row(0), row(1), row(2), row(3), row(4)]
};

/// The same, for the rows beneath a texture's CLUT.
pub const OF_TEXTURES: Family =
    Family::new(&[&EFFECTS[0], &EFFECTS[1], &EFFECTS[2], &EFFECTS[3], &EFFECTS[4]]);

/// The colours of the untextured faces in each look.
pub fn face_colors(own: FaceColors) -> [FaceColors; LOOKS] {
    // A list is built in place, where `from_fn` would keep a second copy on the stack.
    let tinted = |tint: usize| own.clone().with(&EFFECTS[tint]);
    [own.clone(), tinted(0), tinted(1), tinted(2), tinted(3), tinted(4)]
}

/// Look 0 is the model as it was made, in its `own` tint. They come round again after the last.
pub fn style(own: Rgb, look: usize) -> Style {
    let look = look % LOOKS;
    let tint = look.checked_sub(1).map_or(own, |tint| Rgb::hex(TINTS[tint]));
    Style { clut: ClutChoice::Row(look as u8), ..Style::tinted(tint) }
}
