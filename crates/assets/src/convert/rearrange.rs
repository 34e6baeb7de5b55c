//! Cutting one image into frames, and gathering several into one.

use crate::source::{Frame, Image, Pixels};
use crate::{limits, Error, Result};

impl Image {
    /// Cuts a still image into frames of `width` by `height` pixels, in reading order.
    pub(crate) fn into_grid(self, width: usize, height: usize) -> Result<Self> {
        let (across, down) = (self.width(), self.height());
        if self.frames.len() != 1 {
            return Err(Error::new("only a still image can be cut up").help("choose one `frame`"));
        }
        if across.checked_rem(width) != Some(0) || down.checked_rem(height) != Some(0) {
            let cause = format!("{across}x{down} is not a whole number of {width}x{height} cells");
            return Err(Error::new(cause).help("correct the grid, or crop the image"));
        }
        let (columns, count) = (across / width, across / width * (down / height));
        limits::check_size(width, height, count)?;
        let rows = (0..count * height).map(|row| {
            let (cell, y) = (row / height, row % height);
            let start = (cell / columns * height + y) * across + cell % columns * width;
            start..start + width
        });
        let pixels = match &self.pixels {
            Pixels::Indexed(all) => {
                Pixels::Indexed(rows.flat_map(|at| &all[at]).copied().collect())
            }
            Pixels::Rgba(all) => Pixels::Rgba(rows.flat_map(|at| &all[at]).copied().collect()),
        };
        Ok(Self { frames: vec![Frame { width, height, millis: 0 }; count], pixels, ..self })
    }

    /// The frames of several images as those of one, so that they share a palette. Images that
    /// have the same palettes already keep them.
    pub fn group(images: &[Self]) -> Self {
        let is_indexed = |image: &Self| matches!(image.pixels, Pixels::Indexed(_));
        let alike = images.iter().all(|it| is_indexed(it) && it.palettes == images[0].palettes);
        let (mut indices, mut colors) = (Vec::new(), Vec::new());
        for image in images {
            match &image.pixels {
                Pixels::Indexed(more) if alike => indices.extend(more),
                _ => colors.extend_from_slice(&image.rgba()),
            }
        }
        let pixels = if alike { Pixels::Indexed(indices) } else { Pixels::Rgba(colors) };
        let mut group = Self::new(0, 0, pixels);
        group.frames = images.iter().flat_map(|image| image.frames.clone()).collect();
        group.notes = images.iter().flat_map(|image| image.notes.clone()).collect();
        match images.first() {
            Some(first) if alike => {
                (group.palettes, group.tim) = (first.palettes.clone(), first.tim)
            }
            _ if images.iter().any(is_indexed) => {
                group.notes.push("their palettes differ, so one was made anew for all".into());
            }
            _ => {}
        }
        group
    }
}
