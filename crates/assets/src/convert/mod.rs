//! From an image as it was drawn to texels and palettes that the console can hold.

mod cell_art;
mod cells;
mod color_key;
mod grid;
mod lit;
mod palettes;
mod planes;
mod rearrange;
mod recolor;
mod reduce;
mod remap;
mod swatches;
mod variants;

use clutch_core::tim::Mode;

use crate::source::{Image, Pixels};
use crate::{Format, Result};
pub use cell_art::{CellArt, CellOptions};
pub use color_key::ColorKey;
pub use grid::Grid;
pub use lit::Green;
pub(crate) use variants::check_rows;

/// What to make of an image. The default keeps its colours in the fewest bits.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The bits in a texel. By default a TIM keeps its depth, other art of at most 16 entries is
    /// 4-bit, and the rest is 8-bit.
    pub mode: Option<Mode>,
    /// Whether the default depth must be one with a palette, even for a 16 or 24-bit TIM.
    pub indexed: bool,
    /// Whether to dither where colours are lost.
    pub dither: bool,
    /// A file whose palettes take the place of the image's own.
    pub palette: Option<Image>,
    /// Files whose palettes are added as further rows.
    pub palettes: Vec<Image>,
}

/// An image that fits a depth: indexed within it, or true colour at 16 and 24 bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Converted {
    /// Its pixels and palettes, with notes on what changed.
    pub image: Image,
    /// The bits in a texel.
    pub mode: Mode,
}

impl Converted {
    /// Converts `image`, and adds a note to it for anything that is lost.
    pub fn new(mut image: Image, options: &Options) -> Result<Self> {
        let wants_palette =
            options.indexed || options.palette.is_some() || !options.palettes.is_empty();
        let own = image.tim.and_then(|tim| tim.mode());
        let direct = own.filter(|&own| own >= Mode::Sixteen && !wants_palette);
        let asked = options.mode.or(direct);
        let mut replacement = options.palette.as_ref();
        if image.frame_palettes() > 1 {
            if image.format == Format::Gif && replacement.is_some() {
                // An encoder chose the order of its tables, so no palette goes with their entries.
                image.make_true_color();
            } else if asked >= Some(Mode::Sixteen) || image.used_indices().len() > entries(asked) {
                image.merge_frame_palettes();
            }
        }
        if let Some(mode @ (Mode::Sixteen | Mode::TwentyFour)) = asked {
            if replacement.is_some() {
                image = Self::new(image, &Options { mode: None, ..options.clone() })?.image;
            }
            if options.indexed || !options.palettes.is_empty() {
                return Err(reduce::has_no_palette(mode));
            }
            return reduce::to_direct(image, mode, options.dither);
        }
        // The entries that are left of a palette that was too long for the depth.
        let mut kept = None;
        let is_true_colour = matches!(image.pixels, Pixels::Rgba(_));
        if is_true_colour {
            match replacement.take() {
                Some(source) => kept = remap::remap(&mut image, source, asked, options.dither)?,
                None => reduce::to_indexed(&mut image, entries(asked), options.dither),
            }
        }
        let mode = asked.unwrap_or_else(|| indexed_mode(&image));
        let entries = entries(Some(mode));
        if let Some(source) = replacement {
            image.palettes = palettes::fit(&mut image, source.as_palettes(entries)?, source);
        }
        let kept = reduce::narrow(&mut image, entries, options.dither)?.or(kept);
        for source in &options.palettes {
            let mut rows = source.as_palettes(entries)?;
            // One that fits the depth was written for the indexed art as it now is.
            for row in rows.iter_mut().filter(|row| is_true_colour || row.len() > entries) {
                palettes::shorten(row, kept.as_deref(), entries, &mut image.notes);
            }
            let rows = palettes::fit(&mut image, rows, source);
            image.palettes.extend(rows);
        }
        Ok(Self { image, mode })
    }
}

/// The default for indexed art. An 8-bit TIM stays so, since models and code name its depth.
fn indexed_mode(image: &Image) -> Mode {
    match image.entries() > 16 || image.tim.is_some_and(|tim| tim.bits == 8) {
        true => Mode::Eight,
        false => Mode::Four,
    }
}

/// The entries in a palette of this mode; the most, if it is not settled yet.
fn entries(mode: Option<Mode>) -> usize {
    match mode {
        Some(Mode::Four) => 16,
        _ => 256,
    }
}
