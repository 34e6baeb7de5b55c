//! The rows that effects add beneath each palette.

use clutch_core::color::Color;
use clutch_core::rect::VRAM_HEIGHT;
use clutch_core::tim::Mode;
use clutch_core::time::Time;

use super::{entries, reduce, Converted};
use crate::color::{from_words, Rgba};
use crate::spec::Spec;
use crate::{Error, Result};

impl Converted {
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
        self.check_effects(specs)
    }

    /// Refuses effects that could do nothing to its palettes.
    pub(crate) fn check_effects(&self, specs: &[Spec]) -> Result<()> {
        if let Some(spec) = specs.iter().find(|spec| spec.lacks_normals()) {
            let help = "give one with --normals, or `normals =` in a manifest";
            return Err(Error::new(format!("{spec} needs a normal map")).help(help));
        }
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

    /// Adds the rows of `specs` beneath each palette, word for word as the console would.
    pub fn add_variants(&mut self, specs: &[Spec]) -> Result<()> {
        self.add_rows(specs, |_, row| from_words(row))
    }

    /// As [`Self::add_variants`], for a file that shows the rows and has no blend flag.
    ///
    /// Opaque black has that flag only so that it is drawn, and effects leave the flag alone. Here,
    /// whatever they make of black is opaque, unless they set the flag on other entries too.
    pub fn add_variants_as_seen(&mut self, specs: &[Spec]) -> Result<()> {
        self.add_rows(specs, |own, row| {
            let is_solid = |at: usize| own.get(at).is_some_and(|it| !Color::is_translucent(it[3]));
            let is_black = |at: usize| is_solid(at) && Color::from_rgba(own[at], false).blends();
            let mut colors = from_words(row);
            if !(0..row.len()).any(|at| row[at].blends() && is_solid(at) && !is_black(at)) {
                let blacks = (0..row.len()).filter(|&at| row[at].blends() && is_black(at));
                blacks.for_each(|at| colors[at][3] = 255);
            }
            colors
        })
    }

    /// `colors` is given a palette, and the words of a row that was made of it.
    fn add_rows(
        &mut self,
        specs: &[Spec],
        colors: fn(&[Rgba], &[Color]) -> Vec<Rgba>,
    ) -> Result<()> {
        if specs.is_empty() {
            return Ok(());
        }
        self.check_variants(specs)?;
        let families = self.variants(specs, Time::ZERO);
        for (own, family) in std::mem::take(&mut self.image.palettes).into_iter().zip(families) {
            self.image.palettes.push(own.clone());
            self.image.palettes.extend(family.iter().map(|row| {
                let end = row.iter().rposition(|&word| word != Color::TRANSPARENT);
                colors(&own, &row[..end.map_or(0, |last| last + 1).max(own.len())])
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
