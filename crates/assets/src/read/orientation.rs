//! Turning pixels the way that their file says to show them.

use crate::source::{Image, Pixels};

const ORIENTATION_TAG: usize = 0x0112;
const ENTRY_BYTES: usize = 12;

/// The steps, in order, from the stored pixels to the picture.
#[derive(Clone, Copy, Default)]
pub struct Orientation {
    /// Rows become columns.
    pub transpose: bool,
    /// Left becomes right.
    pub mirror: bool,
    /// Top becomes bottom.
    pub flip: bool,
}

impl Orientation {
    /// The tag in the first directory of an EXIF block.
    pub fn from_exif(exif: &[u8]) -> Option<Self> {
        let tiff = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
        let number = |at: usize, size: usize| {
            let bytes = tiff.get(at..)?.get(..size)?.iter();
            let join = |value, &byte| value << 8 | usize::from(byte);
            Some(if tiff.starts_with(b"II") { bytes.rfold(0, join) } else { bytes.fold(0, join) })
        };
        let directory = number(4, 4)?;
        let mut entries = (0..number(directory, 2)?).map(|n| directory + 2 + n * ENTRY_BYTES);
        let entry = entries.find(|&at| number(at, 2) == Some(ORIENTATION_TAG))?;
        // The value is a SHORT, but some writers give a LONG.
        let value = number(entry + 8, if number(entry + 2, 2)? == 4 { 4 } else { 2 })?;
        Some(Self {
            transpose: matches!(value, 5..=8),
            mirror: matches!(value, 2 | 3 | 6 | 7),
            flip: matches!(value, 3 | 4 | 7 | 8),
        })
    }

    /// Turns a still image.
    pub fn apply(self, mut image: Image) -> Image {
        let [frame] = &mut image.frames[..] else { return image };
        if self.transpose {
            (frame.width, frame.height) = (frame.height, frame.width);
        }
        match &mut image.pixels {
            Pixels::Indexed(indices) => self.turn(indices, frame.width, frame.height),
            Pixels::Rgba(colors) => self.turn(colors, frame.width, frame.height),
        }
        image
    }

    /// The size is that of the result.
    fn turn<T: Copy>(self, pixels: &mut Vec<T>, width: usize, height: usize) {
        if self.transpose {
            *pixels =
                (0..width * height).map(|at| pixels[at % width * height + at / width]).collect();
        }
        if self.mirror {
            pixels.chunks_mut(width).for_each(<[T]>::reverse);
        }
        if self.flip {
            let (top, bottom) = pixels.split_at_mut(height / 2 * width);
            let pairs = top.chunks_mut(width).zip(bottom.rchunks_mut(width));
            pairs.for_each(|(upper, lower)| upper.swap_with_slice(lower));
        }
    }
}
