//! The palettes for the frames of a GIF.

use std::collections::HashMap;

use super::film::{Film, NOTHING};
use crate::color::{Rgba, CLEAR};
use crate::source::{Image, Pixels};
use crate::{limits, Result};

impl Film {
    pub fn into_image(self) -> Result<Image> {
        limits::check_size(self.width, self.height, self.frames.len())?;
        let image = |pixels| Image { frames: self.frames.clone(), ..Image::new(0, 0, pixels) };
        if self.tables.len() == 1 {
            if let Some((indices, palette)) = self.index(&self.shown, 0) {
                return Ok(Image { palettes: vec![palette], ..image(Pixels::Indexed(indices)) });
            }
        }
        let colors: Vec<_> = self.shown.iter().map(|&at| self.color(at)).collect();
        let true_color = image(Pixels::Rgba(colors));
        let frames = self.shown.chunks(self.width * self.height).zip(&self.frame_tables);
        let each: Option<Vec<_>> = frames.map(|(shown, &table)| self.index(shown, table)).collect();
        // Encoders give each frame a table whether it needs one or not, and one palette for all is
        // simpler to use. Frames keep theirs if that saves textures, or colours.
        let is_worthwhile =
            |each: &Vec<Indexed>| is_recolored(each) || true_color.distinct_colors() > 256;
        let Some(each) = each.filter(is_worthwhile) else { return Ok(true_color) };
        let (indices, palettes): (Vec<_>, Vec<_>) = each.into_iter().unzip();
        let mut image = image(Pixels::Indexed(indices.concat()));
        image.set_frame_palettes(palettes);
        Ok(image)
    }

    /// Gives `shown` the indices of `table`. A pixel where nothing is drawn, or which another table
    /// left, takes an entry that is not in use. `None` if there are too few of those.
    fn index(&self, shown: &[u32], table: usize) -> Option<Indexed> {
        let own = |at: u32| u8::try_from(at.wrapping_sub(Self::start_of(table))).ok();
        let (mut palette, mut used) = (self.tables[table].clone(), [false; 256]);
        shown.iter().filter_map(|&at| own(at)).for_each(|index| used[usize::from(index)] = true);
        let mut strays = HashMap::new();

        // The transparent index is so even if every pixel is drawn.
        let mut holes = self.clear_indices.iter().filter(|&&(of, _)| of == table);
        if let Some(&(_, hole)) = holes.find(|&&(_, hole)| !used[hole]) {
            if hole < palette.len() || shown.contains(&NOTHING) {
                palette.resize(palette.len().max(hole + 1), CLEAR);
                (palette[hole][3], used[hole]) = (0, true);
                strays.insert(NOTHING, hole as u8);
            }
        }
        let mut index = |at: u32| {
            if let Some(index) = own(at).or_else(|| strays.get(&at).copied()) {
                return Some(index);
            }
            let color = self.color(at);
            let mut spare = (palette.len()..256).chain((0..palette.len()).rev());
            let equal = palette.iter().position(|&entry| entry == color);
            let entry = equal.or_else(|| spare.find(|&entry| !used[entry]))?;
            palette.resize(palette.len().max(entry + 1), CLEAR);
            (palette[entry], used[entry]) = (color, true);
            Some(*strays.entry(at).or_insert(entry as u8))
        };
        let indices = shown.iter().map(|&at| index(at)).collect::<Option<_>>()?;
        Some((indices, palette))
    }
}

/// Indices and their palette.
type Indexed = (Vec<u8>, Vec<Rgba>);

/// Whether two frames show the same indices in other colours.
fn is_recolored(frames: &[Indexed]) -> bool {
    let mut seen = HashMap::new();
    frames.iter().any(|(indices, palette)| {
        let first = *seen.entry(indices).or_insert(palette);
        first != palette
            && indices.iter().any(|&at| first[usize::from(at)] != palette[usize::from(at)])
    })
}
