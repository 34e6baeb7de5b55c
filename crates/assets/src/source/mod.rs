//! An image as a file holds it.

mod frame_palettes;
mod frames;
mod shrink;

use std::borrow::Cow;

use clutch_core::tim::Mode;
use serde::{Deserialize, Serialize};

use crate::color::{grey_ramp, Rgba, CLEAR};
use crate::quantize::Histogram;
use crate::{Error, Format, Result};

/// The pixels of every frame, end to end, each top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pixels {
    /// Indices into each of the palettes.
    Indexed(Vec<u8>),
    /// Colours.
    Rgba(Vec<Rgba>),
}

/// One frame of an animation, or one image of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The width in pixels.
    pub width: usize,
    /// The height in pixels.
    pub height: usize,
    /// How long it shows, in milliseconds; 0 for a still image.
    pub millis: u32,
    /// Which palette it shows: see [`Image::frame_palettes`].
    pub palette: usize,
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    /// The name that the artist gave it.
    pub name: String,
    /// Frame numbers in the order of play, with any reversal or repeat written out.
    pub frames: Vec<usize>,
    /// Whether it plays for ever.
    pub loops: bool,
}

/// What a TIM says beyond its pixels and colours, kept so that writing it again loses nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimLayout {
    /// 4, 8, 16 or 24.
    pub bits: u8,
    /// The x and y of the pixels in VRAM.
    pub position: (u16, u16),
    /// The x and y of the CLUT in VRAM.
    pub clut_position: (u16, u16),
    /// The width and height of the CLUT block.
    pub clut_size: (u16, u16),
}

impl TimLayout {
    pub(crate) fn mode(&self) -> Option<Mode> {
        Mode::ALL.into_iter().find(|mode| mode.bits() == self.bits)
    }
}

/// Pixels, palettes or both. A palette file has no frames, and a TIM may have no palettes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// The format that it was read from.
    pub format: Format,
    /// The size and duration of each frame.
    pub frames: Vec<Frame>,
    /// Their pixels.
    pub pixels: Pixels,
    /// Palettes in the file's order, with their unused entries and without padding.
    pub palettes: Vec<Vec<Rgba>>,
    /// Named runs of frames.
    pub tags: Vec<Tag>,
    /// Present if it was a TIM.
    pub tim: Option<TimLayout>,
    /// What the user should know about how it was read or changed.
    pub notes: Vec<String>,
}

impl Image {
    pub(crate) fn new(width: usize, height: usize, pixels: Pixels) -> Self {
        let frame = (width * height > 0).then_some(Frame { width, height, millis: 0, palette: 0 });
        let frames = frame.into_iter().collect();
        let (palettes, tags, notes) = Default::default();
        Self { format: Format::Png, frames, pixels, palettes, tags, tim: None, notes }
    }

    /// A true-colour image. Panics unless there are `width` × `height` pixels.
    pub fn from_rgba(width: usize, height: usize, pixels: Vec<Rgba>) -> Self {
        assert_eq!(pixels.len(), width * height);
        Self::new(width, height, Pixels::Rgba(pixels))
    }

    /// An indexed image. Panics unless there are `width` × `height` indices.
    pub fn from_indices(width: usize, height: usize, indices: Vec<u8>, palette: Vec<Rgba>) -> Self {
        assert_eq!(indices.len(), width * height);
        Self { palettes: vec![palette], ..Self::new(width, height, Pixels::Indexed(indices)) }
    }

    /// A palette with no pixels.
    pub fn from_palette(palette: Vec<Rgba>) -> Self {
        Self::from_indices(0, 0, Vec::new(), palette)
    }

    /// The width of the first frame, in pixels.
    pub fn width(&self) -> usize {
        self.frames.first().map_or(0, |frame| frame.width)
    }

    /// The height of the first frame, in pixels.
    pub fn height(&self) -> usize {
        self.frames.first().map_or(0, |frame| frame.height)
    }

    /// The colour of every pixel under its frame's palette, or in greys if there is none.
    pub fn rgba(&self) -> Cow<'_, [Rgba]> {
        let indices = match &self.pixels {
            Pixels::Rgba(pixels) => return pixels.into(),
            Pixels::Indexed(indices) => indices,
        };
        let (first, mut colors) = (self.shown_palette(), Vec::with_capacity(indices.len()));
        for (frame, range) in self.frame_ranges() {
            let palette = self.palettes.get(frame.palette).map_or(&*first, Vec::as_slice);
            let color = |&index: &u8| *palette.get(usize::from(index)).unwrap_or(&CLEAR);
            colors.extend(indices[range].iter().map(color));
        }
        colors.into()
    }

    /// How many different colours the console would show of its pixels, transparency included.
    pub fn distinct_colors(&self) -> usize {
        let colors = match &self.pixels {
            Pixels::Indexed(indices) if !indices.is_empty() && self.frame_palettes() == 1 => {
                let palette = self.shown_palette();
                let color = |index: usize| *palette.get(index).unwrap_or(&CLEAR);
                self.used_indices().into_iter().map(color).collect()
            }
            _ => self.rgba(),
        };
        Histogram::new(&colors).colors.len()
    }

    /// Whether it is a TIM whose colours are in another file.
    pub fn lacks_colors(&self) -> bool {
        matches!(self.pixels, Pixels::Indexed(_)) && self.palettes.is_empty()
    }

    /// Refuses a file that has only pixels, or only colours.
    pub(crate) fn require_colors(&self) -> Result<()> {
        match (self.frames.is_empty(), self.lacks_colors()) {
            (true, _) => Err(Error::new("it has no pixels")),
            (_, true) => Err(Error::new("this TIM has no CLUT")
                .help("give it one with `clutch convert --palette`")),
            _ => Ok(()),
        }
    }

    /// Refuses a first frame that takes more than `bytes` of `place` even at 4 bits a pixel.
    pub(crate) fn check_room(&self, bytes: usize, place: &str) -> Result<()> {
        let (width, height) = (self.width(), self.height());
        let least = width * height / 2;
        if least <= bytes {
            return Ok(());
        }
        let cause =
            format!("{width}x{height} takes {least} bytes or more, and {place} has {bytes}");
        Err(Error::new(cause).help("scale it down"))
    }

    /// Its first palette, or greys if there is none.
    pub fn shown_palette(&self) -> Cow<'_, [Rgba]> {
        match self.palettes.first() {
            Some(palette) => palette.into(),
            None => grey_ramp(self.entries().max(2)).into(),
        }
    }

    /// The indices that some pixel has, in order; all of them if there are no pixels.
    pub(crate) fn used_indices(&self) -> Vec<usize> {
        let mut used = [self.frames.is_empty(); 256];
        if let Pixels::Indexed(indices) = &self.pixels {
            for &index in indices {
                used[index as usize] = true;
            }
        }
        (0..256).filter(|&index| used[index]).collect()
    }

    /// How many entries its palettes have, or would need if they were complete.
    pub(crate) fn entries(&self) -> usize {
        let needed = || self.used_indices().last().map_or(0, |index| index + 1);
        match self.palettes.iter().map(Vec::len).max() {
            Some(longest) if self.frames.is_empty() => longest,
            Some(longest) => longest.max(needed()),
            None if self.tim.is_some_and(|tim| tim.bits == 4) => 16,
            None => 256,
        }
    }
}
