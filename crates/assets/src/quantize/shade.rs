//! Console colours as positions for [clusters](super::clusters).

use clutch_core::color::Color;

use super::clusters::Position;
use crate::color::{is_clear, Rgba, CLEAR};

/// Whether it is transparent, solid or translucent, then red, green and blue from 0 to 31.
pub type Shade = Position<4>;

const TRANSPARENT: i32 = 0;
const SOLID: i32 = 1;
const TRANSLUCENT: i32 = 2;

pub fn shade(color @ [red, green, blue, alpha]: Rgba) -> Shade {
    let kind = if Color::is_translucent(alpha) { TRANSLUCENT } else { SOLID };
    match is_clear(color) {
        true => [TRANSPARENT, 0, 0, 0],
        false => [kind, red as i32 >> 3, green as i32 >> 3, blue as i32 >> 3],
    }
}

pub fn color_of(&[kind, red, green, blue]: &Shade) -> Rgba {
    let rgb = Color::new(red as u8, green as u8, blue as u8).to_rgb();
    match kind {
        TRANSPARENT => CLEAR,
        SOLID => [rgb.r, rgb.g, rgb.b, 255],
        _ => [rgb.r, rgb.g, rgb.b, Color::BLACK.alpha()],
    }
}

/// What orders a palette: any transparent entry first, and then from dark to light.
pub fn rank(&[kind, red, green, blue]: &Shade) -> (i32, i32, Shade) {
    (kind, 3 * red + 6 * green + blue, [kind, red, green, blue])
}

pub fn sort_dark_to_light(palette: &mut Vec<Shade>) {
    palette.sort_by_key(rank);
    palette.dedup();
}
