//! Putting other palettes on indexed art, entry for entry.

use crate::color::Rgba;
use crate::quantize::Histogram;
use crate::source::{Image, Pixels};
use crate::{Error, Result};

impl Image {
    /// Its [swatches](Self::swatches), or else its palettes. True-colour art gives its colours in
    /// order of appearance, quantised if they are more than `entries` (3 to 256).
    pub fn as_palettes(&self, entries: usize) -> Result<Vec<Vec<Rgba>>> {
        if let Some(swatches) = self.swatches() {
            return Ok(vec![swatches]);
        }
        match &self.pixels {
            Pixels::Rgba(pixels) => Ok(vec![Histogram::new(pixels).palette(entries).palette]),
            Pixels::Indexed(_) if self.palettes.is_empty() => {
                Err(Error::new("a TIM with no CLUT has no palette to give"))
            }
            Pixels::Indexed(_) => Ok(self.palettes.clone()),
        }
    }
}

/// Cuts `row` down to the entries that the art `kept`, which are in order, or else to its first.
pub fn shorten(
    row: &mut Vec<Rgba>,
    kept: Option<&[usize]>,
    entries: usize,
    notes: &mut Vec<String>,
) {
    if let Some(kept) = kept {
        *row = kept.iter().map_while(|&index| row.get(index).copied()).collect();
    } else if row.len() > entries {
        notes.push(format!("took the first {entries} of a palette's {} colours", row.len()));
        row.truncate(entries);
    }
}

/// The `rows` that `source` gave, made to suit the pixels of `image`.
pub fn fit(image: &mut Image, mut rows: Vec<Vec<Rgba>>, source: &Image) -> Vec<Vec<Rgba>> {
    let own = image.palettes.first().cloned().unwrap_or_default();
    let used = image.used_indices();
    for row in &mut rows {
        // Most palette files cannot say what is transparent, so the art's own word stands.
        if source.tim.is_none() && row.iter().all(|color| color[3] == 255) {
            for &index in &used {
                if let (Some(color), Some(own)) = (row.get_mut(index), own.get(index)) {
                    color[3] = own[3];
                }
            }
        }
        let given = row.len();
        row.extend(own.iter().skip(given));
        if !image.frames.is_empty() && used.last() >= Some(&given) {
            let rest = if row.len() > given { "keep the art's own" } else { "are transparent" };
            image.notes.push(format!("a palette has only {given} colours; the rest {rest}"));
        }
    }
    match source.frame_palettes() == image.frame_palettes() {
        true => rows,
        false => image.spread_over_frames(rows),
    }
}
