//! A true-colour picture to draw on.

use clutch_core::color::Color;
use clutch_core::font;
use png::ColorType;

use crate::color::{opaque, Rgba};
use crate::write::encode_png;
use crate::{limits, Error, Result};

pub const BACKGROUND: Rgba = [30, 30, 38, 255];
pub const INK: Rgba = [236, 236, 240, 255];
pub const LETTER: (usize, usize) = (font::WIDTH as usize, font::HEIGHT as usize);

pub type Pair = (usize, usize);

pub struct Canvas {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Canvas {
    pub fn new((width, height): Pair) -> Result<Self> {
        limits::check_size(width, height, 1)?;
        Ok(Self { width, pixels: vec![rgb(BACKGROUND); width * height] })
    }

    /// Sets each pixel of a rectangle for which `color` has one, given its place in the rectangle.
    pub fn paint(&mut self, (left, top): Pair, size: Pair, color: impl Fn(Pair) -> Option<Rgba>) {
        for (y, row) in self.pixels.chunks_mut(self.width).skip(top).take(size.1).enumerate() {
            for (x, pixel) in row.iter_mut().skip(left).take(size.0).enumerate() {
                *pixel = color((x, y)).map_or(*pixel, rgb);
            }
        }
    }

    /// Writes as much of `text` as fits in `width` pixels, over the background colour.
    pub fn label(&mut self, at: Pair, width: usize, text: &str) {
        let text = deunicode::deunicode(text).into_bytes();
        let letters = text.len().min(width / LETTER.0);
        self.paint(at, (letters * LETTER.0, LETTER.1), |(x, y)| {
            let glyph = font::GLYPHS.get(usize::from(text[x / LETTER.0].wrapping_sub(font::FIRST)));
            let is_ink = glyph.is_some_and(|rows| rows[y] >> (x % LETTER.0) & 1 != 0);
            Some(if is_ink { INK } else { BACKGROUND })
        });
    }

    pub fn into_png(self, title: &str) -> Result<Vec<u8>> {
        let size = (self.width, self.pixels.len() / self.width);
        encode_png(size, ColorType::Rgb, self.pixels.as_flattened(), |encoder| {
            encoder.add_text_chunk("Title".into(), title.into()).map_err(Error::new)
        })
    }
}

fn rgb([red, green, blue, _]: Rgba) -> [u8; 3] {
    [red, green, blue]
}

/// What the GPU draws for a word, without a blend mode.
pub fn drawn(word: Color) -> Option<Rgba> {
    let rgb = word.to_rgb();
    (word != Color::TRANSPARENT).then_some(opaque([rgb.r, rgb.g, rgb.b]))
}
