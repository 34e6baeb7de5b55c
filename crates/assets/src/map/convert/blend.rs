//! Opacity, which the GPU does not have: it can only mix a colour half and half with the picture.
//!
//! Where the colour beneath a translucent pixel is known, the pixel gets the colour that gives the
//! editor's result when it is so mixed. If there is none, it is drawn solid in that result.

use clutch_core::color::Color;

use crate::color::Rgba;
use crate::map::bitmap::{area, scale, Bitmap, Pair};
use crate::map::document::Document;

/// Added to 15 bits of colour to make a [`Texel`].
pub const SOLID: Texel = 1 << 16;
pub const BLENDED: Texel = SOLID | 1 << 15;
/// From this opacity on, a pixel looks more solid than half clear.
const MOSTLY_SOLID: u8 = 192;

/// 0 for nothing, or else a colour with [`SOLID`] or [`BLENDED`]. A word of VRAM cannot tell solid
/// black from blended black.
pub type Texel = u32;

/// Whether anything in the map is translucent.
pub fn is_needed(document: &Document) -> bool {
    let parts =
        || document.contents.iter().flat_map(|it| &it.frames).flat_map(|frame| &frame.parts);
    parts().any(|part| part.opacity < 255) || document.pictures.bitmaps.iter().any(is_translucent)
}

pub fn is_translucent(bitmap: &Bitmap) -> bool {
    bitmap.pixels.iter().any(|pixel| pixel[3] != 0 && pixel[3] != 255)
}

/// A pixel by the rule for all art, which takes no account of what is beneath.
#[inline(always)]
pub fn plain([red, green, blue, alpha]: Rgba, opacity: u8) -> Texel {
    let (color, alpha) =
        (Texel::from(Color::new(red >> 3, green >> 3, blue >> 3).0), scale(alpha, opacity));
    match Color::is_translucent(alpha) {
        true => color | BLENDED,
        false if alpha < 128 => 0,
        false => color | SOLID,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Beneath {
    Unknown,
    Still,
    /// The colour is that of an animation's first frame.
    Animated,
}

/// What the layers so far show, in all eight bits of each channel.
pub struct Canvas {
    size: Pair,
    pixels: Vec<([u8; 3], Beneath)>,
}

impl Canvas {
    pub fn new(size: Pair) -> Self {
        Self { size, pixels: vec![([0; 3], Beneath::Unknown); area(size)] }
    }

    pub fn forget(&mut self) {
        self.pixels.fill(([0; 3], Beneath::Unknown));
    }

    /// The texels that draw `bitmap` at `at` with `opacity`.
    pub fn texels(&self, bitmap: &Bitmap, at: Pair, opacity: u8) -> Vec<Texel> {
        let mut texels = Vec::from_iter(bitmap.pixels.iter().map(|&pixel| plain(pixel, opacity)));
        for (own, place) in overlap(self.size, bitmap.size, at) {
            let (pixel, (color, beneath)) = (bitmap.pixels[own], self.pixels[place]);
            if beneath != Beneath::Unknown && !matches!(scale(pixel[3], opacity), 0 | 255) {
                texels[own] = corrected(pixel, opacity, color, beneath);
            }
        }
        texels
    }

    /// Draws `bitmap` at `at`: as the editor would if `is_exact`, and otherwise by [`plain`].
    pub fn paint(
        &mut self,
        bitmap: &Bitmap,
        at: Pair,
        opacity: u8,
        is_exact: bool,
        is_animated: bool,
    ) {
        for (own, place) in overlap(self.size, bitmap.size, at) {
            let pixel = bitmap.pixels[own];
            if pixel[3] == 0 {
                continue;
            }
            let (color, beneath) = &mut self.pixels[place];
            let is_opaque = pixel[3] & opacity == 255;
            if !is_opaque && is_exact && *beneath != Beneath::Unknown {
                *color = over(pixel, opacity, *color);
            } else if is_opaque || plain(pixel, opacity) & BLENDED == SOLID {
                (*color, *beneath) = ([pixel[0], pixel[1], pixel[2]], Beneath::Still);
            } else if plain(pixel, opacity) != 0 {
                *color = [0, 1, 2].map(|it| (((color[it] >> 3) + (pixel[it] >> 3)) / 2) << 3 | 4);
            }
            if is_animated && *beneath == Beneath::Still {
                *beneath = Beneath::Animated;
            }
        }
    }
}

/// The index in a picture of `size` at `at`, and in the canvas, of each pixel that both have.
fn overlap(canvas: Pair, size: Pair, at: Pair) -> impl Iterator<Item = (usize, usize)> {
    let shared = move |way: usize| at[way].max(0)..(at[way] + size[way]).min(canvas[way]);
    shared(1).flat_map(move |y| {
        shared(0).map(move |x| {
            (((y - at[1]) * size[0] + x - at[0]) as usize, (y * canvas[0] + x) as usize)
        })
    })
}

/// What the editor makes of `pixel` over `beneath`.
#[inline(always)]
fn over(pixel: Rgba, opacity: u8, beneath: [u8; 3]) -> [u8; 3] {
    const WHOLE: u32 = 255 * 255;
    let alpha = u32::from(pixel[3]) * u32::from(opacity);
    let mix = |it: usize| {
        ((pixel[it] as u32 * alpha + beneath[it] as u32 * (WHOLE - alpha) + WHOLE / 2) / WHOLE)
            as u8
    };
    [mix(0), mix(1), mix(2)]
}

fn corrected(pixel: Rgba, opacity: u8, color: [u8; 3], beneath: Beneath) -> Texel {
    let wanted = over(pixel, opacity, color).map(|level| level >> 3);
    let (mut half, mut is_possible) = ([0; 3], true);
    for it in 0..3 {
        // Halving rounds down, so two levels give the result. The nearer to its own is the better
        // where something else comes between.
        let least = 2 * i32::from(wanted[it]) - i32::from(color[it] >> 3);
        is_possible &= (-1..=31).contains(&least);
        half[it] = i32::from(pixel[it] >> 3).clamp(least, least + 1).clamp(0, 31) as u8;
    }
    let is_faint = scale(pixel[3], opacity) < MOSTLY_SOLID;
    let ([red, green, blue], kind) = match is_faint && (is_possible || beneath == Beneath::Animated)
    {
        true => (half, BLENDED),
        false => (wanted, SOLID),
    };
    Texel::from(Color::new(red, green, blue).0) | kind
}
