//! Taking an image's frames apart.

use std::ops::Range;

use super::{Frame, Image, Pixels};
use crate::{Error, Result};

impl Image {
    /// Only frame `number`, counted from 0, with its own palette.
    pub fn into_frame(self, number: usize) -> Result<Self> {
        let Some((frame, range)) = self.frame_ranges().nth(number) else {
            let cause = format!("there is no frame {number} among {}", self.frames.len());
            return Err(Error::new(cause).help("frames count from 0"));
        };
        let pixels = match &self.pixels {
            Pixels::Indexed(indices) => Pixels::Indexed(indices[range].to_vec()),
            Pixels::Rgba(pixels) => Pixels::Rgba(pixels[range].to_vec()),
        };
        let own = self.palettes.iter().skip(frame.palette).step_by(self.frame_palettes());
        let (frames, palettes) = (vec![Frame { palette: 0, ..frame }], own.cloned().collect());
        Ok(Self { frames, pixels, palettes, tags: Vec::new(), ..self })
    }

    /// An animation's frames as one image, each beneath the one before.
    pub fn into_strip(mut self) -> Self {
        self.merge_frame_palettes();
        let height = self.frames.iter().map(|frame| frame.height).sum();
        self.frames.truncate(1);
        self.frames.iter_mut().for_each(|frame| frame.height = height);
        Self { tags: Vec::new(), ..self }
    }

    /// Each frame, and where its pixels are.
    pub(crate) fn frame_ranges(&self) -> impl Iterator<Item = (Frame, Range<usize>)> + '_ {
        self.frames.iter().scan(0, |end, &frame| {
            let start = *end;
            *end += frame.width * frame.height;
            Some((frame, start..*end))
        })
    }

    /// The pixel at `position` in words.
    pub(crate) fn describe_pixel(&self, position: usize) -> String {
        let found = self.frame_ranges().enumerate().find(|(_, (_, at))| at.contains(&position));
        found.map_or_else(String::new, |(number, (frame, range))| {
            let (within, width) = (position - range.start, frame.width);
            let pixel = format!("pixel ({}, {})", within % width, within / width);
            match self.frames.len() {
                1 => pixel,
                _ => format!("{pixel} of frame {number}"),
            }
        })
    }
}
