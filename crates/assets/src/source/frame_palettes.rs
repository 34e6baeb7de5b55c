//! Animations whose frames have palettes of their own.
//!
//! Such an image keeps its palettes in sets. Each set is one look of the art, and has a palette for
//! each number that a frame names.

use std::collections::HashMap;

use clutch_core::rect::VRAM_HEIGHT;

use super::{Image, Pixels};
use crate::color::{Rgba, CLEAR};

impl Image {
    /// How many palettes its frames take turns with: 1 unless they have their own.
    pub fn frame_palettes(&self) -> usize {
        self.frames.iter().map(|frame| frame.palette + 1).max().unwrap_or(1)
    }

    /// Gives each frame its palette. Equal ones are kept once.
    pub(crate) fn set_frame_palettes(&mut self, palettes: impl IntoIterator<Item = Vec<Rgba>>) {
        let mut numbers = HashMap::new();
        self.palettes.clear();
        for (frame, palette) in self.frames.iter_mut().zip(palettes) {
            frame.palette = *numbers.entry(palette).or_insert_with_key(|palette| {
                self.palettes.push(palette.clone());
                self.palettes.len() - 1
            });
        }
    }

    /// Merges the palettes of its frames if VRAM is too short for them, with `beneath` rows under
    /// each and `looks` sets in all.
    pub fn fit_frame_palettes(&mut self, looks: usize, beneath: usize) {
        if self.frame_palettes() * looks * (1 + beneath) > VRAM_HEIGHT.into() {
            self.merge_frame_palettes();
        }
    }

    /// Shows the same colours with one palette, which starts as the first did. If they are more
    /// than 256, it becomes true colour.
    pub fn merge_frame_palettes(&mut self) {
        if self.frame_palettes() == 1 {
            return;
        }
        match self.merged() {
            Some((indices, palette)) => self.set_pixels(Pixels::Indexed(indices), vec![palette]),
            None => self.make_true_color(),
        }
    }

    pub(crate) fn make_true_color(&mut self) {
        self.set_pixels(Pixels::Rgba(self.rgba().into_owned()), Vec::new());
    }

    fn set_pixels(&mut self, pixels: Pixels, palettes: Vec<Vec<Rgba>>) {
        (self.pixels, self.palettes) = (pixels, palettes);
        self.frames.iter_mut().for_each(|frame| frame.palette = 0);
    }

    fn merged(&self) -> Option<(Vec<u8>, Vec<Rgba>)> {
        let Pixels::Indexed(indices) = &self.pixels else { return None };
        let (mut merged, mut palette) = (indices.clone(), self.palettes[0].clone());
        for (frame, range) in self.frame_ranges() {
            let (own, mut moved) = (&self.palettes[frame.palette], [None; 256]);
            for index in &mut merged[range] {
                let entry = usize::from(*index);
                if moved[entry].is_none() {
                    let color = *own.get(entry).unwrap_or(&CLEAR);
                    let place = find(&palette, color, entry).unwrap_or_else(|| {
                        palette.push(color);
                        palette.len() - 1
                    });
                    moved[entry] = u8::try_from(place).ok();
                }
                *index = moved[entry]?;
            }
        }
        Some((merged, palette))
    }

    /// A set for each of `rows`, which are other looks of its first palette. A colour that a frame's
    /// palette shares with the first changes as it does there, so a cycle goes on turning.
    pub(crate) fn spread_over_frames(&self, rows: Vec<Vec<Rgba>>) -> Vec<Vec<Rgba>> {
        let Some(own @ [first, _, ..]) = self.palettes.get(..self.frame_palettes()) else {
            return rows;
        };
        let recolor = |row: &[Rgba], palette: &[Rgba]| {
            let color = |(entry, &color): (usize, &Rgba)| {
                *find(first, color, entry).and_then(|place| row.get(place)).unwrap_or(&color)
            };
            palette.iter().enumerate().map(color).collect()
        };
        rows.iter().flat_map(|row| own.iter().map(|palette| recolor(row, palette))).collect()
    }
}

/// An entry of `palette` that is `color`: `likely`, or else the first.
fn find(palette: &[Rgba], color: Rgba, likely: usize) -> Option<usize> {
    (palette.get(likely) == Some(&color))
        .then_some(likely)
        .or_else(|| palette.iter().position(|&entry| entry == color))
}
