//! The text chunk that lets a TIM go to PNG and back.

use clutch_core::color::Color;
use serde::{Deserialize, Serialize};

use crate::color::{from_words, Rgba};
use crate::source::{Image, Pixels, TimLayout};
use crate::Converted;

/// What a TIM holds and a PNG has no place for: further palettes, and a place in VRAM. It travels
/// in a text chunk, so that converting back loses nothing.
#[derive(Serialize, Deserialize)]
pub struct Keepsake {
    tim: Option<TimLayout>,
    /// False if the PNG's pixels only show a palette.
    has_pixels: bool,
    /// The PNG's own palette, to tell whether it has been edited since.
    shown: Vec<u16>,
    palettes: Vec<Vec<u16>>,
}

impl Keepsake {
    pub const KEY: &str = "Clutch";

    /// For a PNG of `art` whose own palette is `shown`.
    pub fn new(art: &Converted, shown: &[Rgba]) -> Self {
        let padded = art.palettes().into_iter().zip(&art.image.palettes);
        let palettes = padded.map(|(words, own)| bytemuck::cast_slice(&words[..own.len()]).into());
        let tim = art.image.tim.map(|tim| TimLayout { bits: art.mode.bits(), ..tim });
        let has_pixels = !art.image.frames.is_empty();
        Self { tim, has_pixels, shown: words(shown), palettes: palettes.collect() }
    }

    /// Gives `image` back what `text` kept, unless its palette has changed.
    pub fn restore(text: &str, image: &mut Image) {
        let Ok(kept) = serde_json::from_str::<Self>(text) else { return };
        let is_indexed = matches!(image.pixels, Pixels::Indexed(_));
        let is_sound = kept.palettes.iter().all(|palette| (1..=256).contains(&palette.len()))
            && kept.tim.map_or(is_indexed, |tim| (tim.bits < 16) == is_indexed)
            && (kept.tim.is_some() || !kept.palettes.is_empty());
        if is_sound && kept.shown == words(image.palettes.first().map_or(&[], |own| own)) {
            let colors = |words: &Vec<u16>| from_words(bytemuck::cast_slice(words));
            (image.tim, image.palettes) = (kept.tim, kept.palettes.iter().map(colors).collect());
            if !kept.has_pixels && !image.palettes.is_empty() {
                (image.frames, image.pixels) = (Vec::new(), Pixels::Indexed(Vec::new()));
            }
        }
    }
}

fn words(palette: &[Rgba]) -> Vec<u16> {
    palette.iter().map(|&color| Color::from_rgba(color, false).0).collect()
}
