//! What a manifest says of a font.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clutch_core::art::Depth;
use clutch_core::color::Rgb;

use crate::{ColorKey, Grid};

/// How to convert a font. The default of each field is what a bare `file` gets.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub file: PathBuf,
    /// The pixels in an em.
    pub size: Option<f32>,
    /// Whether edges are either ink or nothing.
    pub is_sharp: bool,
    /// Those to keep; for a sheet, those of its cells.
    pub characters: Option<String>,
    pub ranges: Vec<RangeInclusive<char>>,
    /// Files and folders whose characters are kept.
    pub text: Vec<PathBuf>,
    /// One for each CLUT row.
    pub colors: Vec<Rgb>,
    pub outline: Option<Rgb>,
    pub shadow: Option<Rgb>,
    pub line_height: Option<u8>,
    pub letter_spacing: i8,
    pub ignores_kerning: bool,
    pub depth: Option<Depth>,
    pub grid: Option<Grid>,
    pub color_key: Option<ColorKey>,
    /// Whether a sheet's letters are as wide as their ink.
    pub is_proportional: bool,
}

impl Settings {
    /// The least and the greatest `size`.
    pub const SIZES: RangeInclusive<f32> = 4.0..=96.0;
}
