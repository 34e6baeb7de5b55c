//! The palette of a model's untextured faces.

use super::mesh::layout::{FIXED_COLORS, MOST_COLORS};
use crate::color::{Color, Rgb};
use crate::palette::Effect;

/// The colours of an imported model's untextured faces. Each copy is another look for the model, as
/// each CLUT is for a texture, and takes 1 KiB.
///
/// White is not among them, since white faces take an instance's tint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaceColors {
    words: [u32; MOST_COLORS],
    count: usize,
}

impl FaceColors {
    pub(super) fn new(table: &[u32]) -> Self {
        let (mut words, count) = ([0; MOST_COLORS], table.len().min(MOST_COLORS));
        words[..count].copy_from_slice(&table[..count]);
        Self { words, count: count.max(FIXED_COLORS.len()) }
    }

    /// Each colour.
    pub fn iter(&self) -> impl Iterator<Item = Rgb> + '_ {
        self.words[FIXED_COLORS.len()..self.count].iter().map(|&word| rgb(word))
    }

    /// The same with each colour replaced by what `change` makes of it.
    pub fn map(mut self, mut change: impl FnMut(Rgb) -> Rgb) -> Self {
        self.words[FIXED_COLORS.len()..self.count]
            .iter_mut()
            .for_each(|word| *word = change(rgb(*word)).word());
        self
    }

    /// The same under `effects`, which work at 15 bits as they do on a CLUT.
    pub fn with(self, effects: &[Effect]) -> Self {
        let mut colors = [Color::BLACK; MOST_COLORS];
        let colors = &mut colors[..self.count - FIXED_COLORS.len()];
        colors.iter_mut().zip(self.iter()).for_each(|(color, own)| *color = Color::from_rgb(own));
        effects.iter().for_each(|effect| effect.apply(colors));
        let mut colors = colors.iter();
        self.map(|own| colors.next().map_or(own, |color| color.to_rgb()))
    }

    /// The table as the renderer reads it.
    #[doc(hidden)]
    #[inline]
    pub const fn words(&self) -> &[u32] {
        &self.words
    }
}

pub(super) const fn rgb(word: u32) -> Rgb {
    let [r, g, b, _] = word.to_le_bytes();
    Rgb::new(r, g, b)
}
