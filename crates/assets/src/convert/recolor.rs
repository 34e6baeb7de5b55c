//! One texture and several palettes, from recoloured copies of a sprite.

use std::collections::HashMap;

use clutch_core::tim::Mode;

use super::{entries, indexed_mode, reduce};
use crate::color::{Rgba, CLEAR};
use crate::quantize::{key, Histogram};
use crate::source::{Image, Pixels};
use crate::{Error, Result};

impl Image {
    /// Adds a palette that shows these pixels exactly as `copy` does.
    ///
    /// Where one entry has two colours in the copy, the second gets a new entry. The error names
    /// the first pixel for which `mode` has none left; by default, that is the depth that the
    /// image has without the copy.
    pub fn add_recolor(&mut self, copy: &Self, mode: Option<Mode>) -> Result<()> {
        let sizes = |it: &Self| it.frames.iter().map(|f| (f.width, f.height)).collect::<Vec<_>>();
        if sizes(self) != sizes(copy) {
            let size = |it: &Self| format!("{}x{}x{}", it.width(), it.height(), it.frames.len());
            let cause = format!("it is {}, and the original is {}", size(copy), size(self));
            return Err(Error::new(cause).help("a copy needs the same width, height and frames"));
        }
        self.merge_frame_palettes();
        if matches!(self.pixels, Pixels::Rgba(_)) {
            self.index_exactly(entries(mode))?;
        }
        if self.pixels == copy.pixels && !copy.palettes.is_empty() && copy.frame_palettes() == 1 {
            self.palettes.extend_from_slice(&copy.palettes);
            return Ok(());
        }
        let mut row = self.shown_palette().into_owned();
        row.resize(self.entries(), CLEAR);
        let limit = entries(mode.or_else(|| Some(indexed_mode(self))));
        let used = self.used_indices();
        // Unused entries may be there for cycling, so they are taken only when nothing else is.
        let mut spare =
            (row.len()..limit).chain((0..row.len()).rev()).filter(|i| !used.contains(i));
        let Pixels::Indexed(mut indices) = self.pixels.clone() else { return Ok(()) };
        let (mut entry_of, mut first_seen) = (HashMap::new(), [None; 256]);
        let mut first_split = None;
        for (at, (index, &color)) in indices.iter_mut().zip(copy.rgba().iter()).enumerate() {
            let (own, pair) = (usize::from(*index), (*index, key(color)));
            if let Some(&entry) = entry_of.get(&pair) {
                *index = entry;
                continue;
            }
            let entry = match *first_seen[own].get_or_insert(at) {
                first if first == at => own,
                first => {
                    let entry = spare.next().ok_or_else(|| self.conflict(at, first, limit))?;
                    for palette in &mut self.palettes {
                        palette.resize(palette.len().max(entry.max(own) + 1), CLEAR);
                        palette[entry] = palette[own];
                    }
                    first_split.get_or_insert(at);
                    entry
                }
            };
            row.resize(row.len().max(entry + 1), CLEAR);
            (row[entry], *index) = (color, entry as u8);
            entry_of.insert(pair, *index);
        }
        if let Some(at) = first_split {
            let pixel = self.describe_pixel(at);
            self.notes.push(format!("a copy needs entries of its own, first at {pixel}"));
        }
        self.pixels = Pixels::Indexed(indices);
        self.palettes.push(row);
        Ok(())
    }

    /// Makes it indexed with no loss, or names the first pixel past `entries` colours.
    pub(super) fn index_exactly(&mut self, entries: usize) -> Result<()> {
        let pixels = self.rgba();
        let colors = Histogram::new(&pixels).colors;
        if colors.len() <= entries {
            reduce::to_indexed(self, entries.max(3), false);
            return Ok(());
        }
        let first = |color: &Rgba| pixels.iter().position(|pixel| pixel == color);
        let mut firsts: Vec<_> =
            colors[..colors.len().min(entries + 2)].iter().map(first).collect();
        firsts.sort_unstable();
        let (pixel, count) = (self.describe_pixel(firsts[entries].unwrap_or(0)), colors.len());
        let cause = format!("{pixel} is the first of {count} colours to pass {entries} entries");
        Err(Error::new(cause).help("save the art with fewer colours"))
    }

    fn conflict(&self, at: usize, first: usize, limit: usize) -> Error {
        let (pixel, other) = (self.describe_pixel(at), self.describe_pixel(first));
        let cause = format!(
            "{pixel} differs from {other} in this copy but not in the original, \
             and all {limit} entries are taken"
        );
        let depth = if limit == 16 { ", or choose a depth of 8" } else { "" };
        Error::new(cause).help(format!("give both one colour{depth}"))
    }
}
