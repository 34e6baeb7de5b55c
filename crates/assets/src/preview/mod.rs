//! Pictures of what the console will show, made with the console's own colour code.

mod animation;
mod canvas;
mod sheet;
mod vram;

pub use animation::animation;
pub use sheet::{cell_sheet, contact_sheet};
pub(crate) use vram::is_vram_map;
pub use vram::vram_map;

use std::iter::repeat_n;

use clutch_core::color::Color;
use clutch_core::time::Time;

use crate::source::{Frame, Pixels};
use crate::spec::Spec;
use crate::{limits, Converted, Image, Result};

/// One way to colour the art: a palette, or one row of a spec applied to it.
struct Look<'a> {
    label: String,
    /// One for each that the frames name.
    palettes: Vec<Vec<Color>>,
    variant: Option<(&'a Spec, usize)>,
}

impl Look<'_> {
    fn colors(&self, frame: &Frame, elapsed: Time) -> Vec<Color> {
        let palette = &self.palettes[frame.palette];
        match self.variant {
            Some((spec, row)) => spec.apply(palette, elapsed).swap_remove(row),
            None => palette.clone(),
        }
    }
}

/// Each palette, then its variants, in the order of their rows in VRAM.
fn looks<'a>(art: &Converted, specs: &'a [Spec]) -> Result<Vec<Look<'a>>> {
    art.check_variants(specs)?;
    let palettes = art.palettes();
    let mut looks = Vec::new();
    for (number, set) in palettes.chunks(art.image.frame_palettes()).enumerate() {
        let label = if palettes.len() == set.len() {
            "original".into()
        } else {
            format!("palette {number}")
        };
        looks.push(Look { label, palettes: set.to_vec(), variant: None });
        let rows = specs.iter().flat_map(|spec| (0..spec.rows()).map(move |row| (spec, row)));
        looks.extend(rows.zip(1..).map(|((spec, row), beneath)| Look {
            label: format!("{beneath} {}", spec.label(row)),
            palettes: set.to_vec(),
            variant: Some((spec, row)),
        }));
    }
    Ok(looks)
}

/// The frames of the art and their indices, with each pixel as `scale` by `scale`. A palette alone
/// is shown as swatches.
fn enlarged(image: &Image, scale: usize) -> Result<Vec<(Frame, Vec<u8>)>> {
    const SWATCH: usize = 8;
    let Pixels::Indexed(indices) = &image.pixels else { return Ok(Vec::new()) };
    if image.frames.is_empty() {
        let rows = image.entries().div_ceil(16);
        let swatches = (0..=255).take(16 * rows).collect();
        return enlarged(&Image::from_indices(16, rows, swatches, Vec::new()), scale * SWATCH);
    }
    let (width, height) = (image.width() * scale, image.height() * scale);
    limits::check_size(width, height, image.frames.len())?;
    let enlarge = |(frame, range): (Frame, std::ops::Range<usize>)| {
        let mut enlarged = Vec::with_capacity(width * height);
        for row in indices[range].chunks(frame.width) {
            let start = enlarged.len();
            enlarged.extend(row.iter().flat_map(|&index| repeat_n(index, scale)));
            (1..scale).for_each(|_| enlarged.extend_from_within(start..start + width));
        }
        (Frame { width, height, ..frame }, enlarged)
    };
    Ok(image.frame_ranges().map(enlarge).collect())
}
