//! Between the colours of files and the console's words.

use clutch_core::color::Color;

/// Red, green, blue and alpha, each 0 to 255.
pub type Rgba = [u8; 4];

/// What pads a palette, and what an empty pixel is.
pub(crate) const CLEAR: Rgba = [0; 4];

pub(crate) fn opaque([red, green, blue]: [u8; 3]) -> Rgba {
    [red, green, blue, 255]
}

/// The colours of a table of red, green and blue bytes.
pub(crate) fn from_triples(bytes: &[u8]) -> Vec<Rgba> {
    bytes.chunks_exact(3).map(|rgb| [rgb[0], rgb[1], rgb[2], 255]).collect()
}

pub(crate) fn is_clear(color: Rgba) -> bool {
    Color::from_rgba(color, false) == Color::TRANSPARENT
}

pub(crate) fn any_translucent<'a>(colors: impl IntoIterator<Item = &'a Rgba>) -> bool {
    colors.into_iter().any(|color| Color::is_translucent(color[3]))
}

/// Colours that import as exactly these words. Where only black has the blend flag, it is there
/// to keep black visible, so black is opaque.
pub(crate) fn from_words(words: &[Color]) -> Vec<Rgba> {
    let blends = words.iter().any(|&word| word.blends() && word != Color::BLACK);
    let convert = |&word: &Color| match word == Color::BLACK && !blends {
        true => opaque([0; 3]),
        false => word.to_rgba(),
    };
    words.iter().map(convert).collect()
}

/// Black, white and even steps between, for indices that have no palette.
pub(crate) fn grey_ramp(entries: usize) -> Vec<Rgba> {
    (0..entries).map(|index| opaque([clutch_core::tim::grey_level(index, entries); 3])).collect()
}

/// Linear light, 0 to 1, as the sRGB level that the console sends to the screen.
pub(crate) fn to_srgb(linear: f64) -> u8 {
    let level =
        if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (level * 255.0).round() as u8
}

/// The inverse of [`to_srgb`].
#[cfg(feature = "model")]
pub(crate) fn to_linear(level: u8) -> f64 {
    let level = f64::from(level) / 255.0;
    if level <= 0.040_45 {
        level / 12.92
    } else {
        ((level + 0.055) / 1.055).powf(2.4)
    }
}
