//! Putting other palettes on an image, and adding variants beneath its own.

use clutch_core::color::Color;
use clutch_core::rect::VRAM_HEIGHT;
use clutch_core::tim::Mode;
use clutch_core::time::Time;

use super::{entries, reduce, Converted};
use crate::color::{from_words, is_clear, Rgba, CLEAR};
use crate::quantize::{Histogram, Mapper};
use crate::source::{Image, Pixels};
use crate::spec::Spec;
use crate::{Error, Result};

impl Image {
    /// Its palettes, or for true-colour art one of its colours in order of appearance, quantised
    /// if they are more than `entries` (3 to 256).
    pub fn as_palettes(&self, entries: usize) -> Result<Vec<Vec<Rgba>>> {
        match &self.pixels {
            Pixels::Rgba(pixels) => Ok(vec![Histogram::new(pixels).palette(entries).palette]),
            Pixels::Indexed(_) if self.palettes.is_empty() => {
                Err(Error::new("a TIM with no CLUT has no palette to give"))
            }
            Pixels::Indexed(_) => Ok(self.palettes.clone()),
        }
    }
}

/// Gives true-colour art the palettes of `source`, and each pixel the nearest entry of the first.
pub fn remap(image: &mut Image, source: &Image, mode: Option<Mode>, dither: bool) -> Result<()> {
    let entries = entries(mode);
    let mut rows = source.as_palettes(entries)?;
    cut(&mut rows, entries, &mut image.notes);
    let colors = Histogram::new(&image.rgba()).colors;
    let lacks = |wanted: fn(Rgba) -> bool, palette: &[Rgba]| {
        colors.iter().any(|&color| wanted(color)) && !palette.iter().any(|&entry| wanted(entry))
    };
    if lacks(is_clear, &rows[0]) {
        let hole = rows[0].len();
        if hole == entries {
            let cause = "it has transparent pixels, and the palette has no entry left for them";
            return Err(Error::new(cause).help("make one entry transparent, or remove one"));
        }
        rows.iter_mut().for_each(|row| row.insert(hole.min(row.len()), CLEAR));
    }
    let word = |&color: &Rgba| Color::from_rgba(color, false);
    let words: Vec<_> = rows[0].iter().map(word).collect();
    let missing = colors.iter().filter(|color| !words.contains(&word(color))).count();
    if missing > 0 {
        image.notes.push(format!("{missing} colours took the nearest entry of the palette"));
    }
    reduce::map(image, Mapper::new(rows[0].clone()), dither && missing > 0);
    image.palettes = rows;
    Ok(())
}

fn cut(rows: &mut [Vec<Rgba>], entries: usize, notes: &mut Vec<String>) {
    if let Some(longest) = rows.iter().map(Vec::len).max().filter(|&longest| longest > entries) {
        notes.push(format!("took the first {entries} of a palette's {longest} colours"));
        rows.iter_mut().for_each(|row| row.truncate(entries));
    }
}

impl Converted {
    /// The palettes of `source`, made to suit these pixels.
    pub(super) fn fitted_palettes(&mut self, source: &Image) -> Result<Vec<Vec<Rgba>>> {
        let entries = entries(Some(self.mode));
        let mut rows = source.as_palettes(entries)?;
        cut(&mut rows, entries, &mut self.image.notes);
        let own = self.image.palettes.first().cloned().unwrap_or_default();
        let used = self.image.used_indices();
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
            row.extend(own.iter().take(entries).skip(given));
            if !self.image.frames.is_empty() && used.last() >= Some(&given) {
                let rest = if row.len() > given { "keep the art's own" } else { "are transparent" };
                self.image
                    .notes
                    .push(format!("a palette has only {given} colours; the rest {rest}"));
            }
        }
        Ok(rows)
    }

    /// Refuses art that has no palette.
    pub(crate) fn require_palette(&self) -> Result<()> {
        match self.mode {
            Mode::Sixteen | Mode::TwentyFour => Err(reduce::has_no_palette(self.mode)),
            _ if self.image.palettes.is_empty() => Err(Error::new("this TIM has no CLUT")
                .help("give it a palette with --palette, or `palette =` in a manifest")),
            _ => Ok(()),
        }
    }

    /// Refuses `specs` that the console would refuse for this art.
    pub(crate) fn check_variants(&self, specs: &[Spec]) -> Result<()> {
        self.require_palette()?;
        check_rows(self.image.palettes.len(), specs.iter().map(Spec::rows).sum())?;
        let entries = entries(Some(self.mode));
        specs.iter().find(|spec| spec.misses(entries)).map_or(Ok(()), |spec| {
            let cause = format!("{spec} names no entry of a palette of {entries}");
            Err(Error::new(cause).help("entries count from 0"))
        })
    }

    /// For each palette, the rows that `specs` make of it, `elapsed` after their effects began.
    pub(crate) fn variants(&self, specs: &[Spec], elapsed: Time) -> Vec<Vec<Vec<Color>>> {
        let family = |palette: &Vec<Color>| {
            specs.iter().flat_map(|spec| spec.apply(palette, elapsed)).collect()
        };
        self.palettes().iter().map(family).collect()
    }

    /// Adds the rows of `specs` beneath each palette, as the console would.
    pub fn add_variants(&mut self, specs: &[Spec]) -> Result<()> {
        if specs.is_empty() {
            return Ok(());
        }
        self.check_variants(specs)?;
        let families = self.variants(specs, Time::ZERO);
        for (own, family) in std::mem::take(&mut self.image.palettes).into_iter().zip(families) {
            let entries = own.len();
            self.image.palettes.push(own);
            self.image.palettes.extend(family.iter().map(|row| {
                let end = row.iter().rposition(|&word| word != Color::TRANSPARENT);
                from_words(&row[..end.map_or(0, |last| last + 1).max(entries)])
            }));
        }
        Ok(())
    }
}

/// Refuses palettes that, with the rows beneath each, are taller than VRAM.
pub(crate) fn check_rows(palettes: usize, beneath: usize) -> Result<()> {
    let rows = palettes * (1 + beneath);
    if rows <= VRAM_HEIGHT.into() {
        return Ok(());
    }
    let cause = format!("{palettes} palettes with {beneath} rows beneath each take {rows} rows");
    Err(Error::new(format!("{cause}, and VRAM has {VRAM_HEIGHT}")).help("use fewer variants"))
}
