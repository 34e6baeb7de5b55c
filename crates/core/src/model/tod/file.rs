//! The header and the frames of a TOD.

use super::tree::Tree;
use super::{Packet, MAX_OBJECTS};
use crate::model::bytes::Reader;
use crate::model::{ModelError, Place, Section};
use crate::time::Time;

const MAGIC: u8 = 0x50;
const HEADER_BYTES: usize = 8;
const FRAME_HEADER_BYTES: usize = 8;

/// A TOD whose lengths, frame order and hierarchy have been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tod<'a> {
    /// The frames, without the file's header.
    body: &'a [u8],
    frames: u32,
    /// Sixtieths of a second in a frame.
    resolution: u16,
    first_number: u32,
    length: u32,
}

impl<'a> Tod<'a> {
    /// Checks a whole file. The bytes need no alignment, and may run past its end.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, ModelError> {
        let tod = Self::outline(bytes)?;
        let mut tree = Tree::<MAX_OBJECTS>::new();
        let mut start = HEADER_BYTES;
        for (index, frame) in (0..).zip(tod.frames()) {
            let end = start + FRAME_HEADER_BYTES + frame.data.len();
            let (section, mut reader) = (Section::Frame(index), Reader(frame.data));
            for _ in 0..frame.packets {
                let place = section.at(end - reader.0.len());
                let packet = Packet::read(&mut reader).ok_or(ModelError::BadLength(place))?;
                tree.apply(packet, Some(place))?;
            }
            tree.settle(Some(section.at(start)))?;
            start = end;
        }
        Ok(tod)
    }

    /// For a `const` or `static`, from a file that [`Self::parse`] took at build time. Packets are
    /// not checked again, but bad ones can do no harm.
    ///
    /// # Panics
    ///
    /// If the header or the frame list is broken, which in a constant fails the build.
    pub const fn embedded(bytes: &'a [u8]) -> Self {
        match Self::outline(bytes) {
            Ok(tod) => tod,
            Err(error) => panic!("{}", error.message()),
        }
    }

    /// Reads the header, and checks the size and number of each frame.
    const fn outline(bytes: &'a [u8]) -> Result<Self, ModelError> {
        let Some((header, body)) = bytes.split_first_chunk::<HEADER_BYTES>() else {
            let is_tod = matches!(bytes, [MAGIC, ..]);
            return Err(if is_tod {
                ModelError::Truncated(Section::Header.at(0))
            } else {
                ModelError::NotTod
            });
        };
        let [MAGIC, 0 | 1, low, high, a, b, c, d] = *header else { return Err(ModelError::NotTod) };
        let (resolution, frames) =
            (u16::from_le_bytes([low, high]), u32::from_le_bytes([a, b, c, d]));
        let (mut rest, mut index, mut first_number, mut last_number) = (body, 0, 0, 0);
        while index < frames {
            let place = Section::Frame(index).at(bytes.len() - rest.len());
            let frame = match Frame::split(rest, place) {
                Ok((frame, after)) => {
                    rest = after;
                    frame
                }
                Err(error) => return Err(error),
            };
            if index == 0 {
                first_number = frame.number;
            } else if frame.number < last_number {
                return Err(ModelError::FrameOrder(place));
            }
            last_number = frame.number;
            index += 1;
        }
        Ok(Self {
            body: body.split_at(body.len() - rest.len()).0,
            frames,
            resolution: if resolution == 0 { 1 } else { resolution },
            first_number,
            length: (last_number - first_number).saturating_add(1),
        })
    }

    /// How many frames the file stores.
    pub const fn frame_count(&self) -> u32 {
        self.frames
    }

    /// How many frames it lasts: at least 1, and more than it stores if it skips numbers.
    pub const fn length(&self) -> u32 {
        self.length
    }

    /// How long a frame lasts.
    pub const fn frame_time(&self) -> Time {
        Time::from_ticks(self.resolution as u32 * (Time::TICKS_PER_SECOND / 60))
    }

    /// The stored frames, in order.
    pub fn frames(&self) -> Frames<'a> {
        Frames { rest: self.body, first_number: self.first_number }
    }

    /// Whether the two read the very same memory, which is quicker to tell than equal contents.
    pub(super) fn is(&self, other: &Self) -> bool {
        core::ptr::eq(self.body, other.body)
    }
}

/// The frames of a TOD that are still to come.
#[derive(Clone, Debug)]
pub struct Frames<'a> {
    rest: &'a [u8],
    first_number: u32,
}

impl<'a> Iterator for Frames<'a> {
    type Item = Frame<'a>;

    fn next(&mut self) -> Option<Frame<'a>> {
        let (frame, rest) = Frame::split(self.rest, Section::Header.at(0)).ok()?;
        self.rest = rest;
        Some(Frame { number: frame.number - self.first_number, ..frame })
    }
}

/// The changes that happen at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    number: u32,
    packets: u16,
    data: &'a [u8],
}

impl<'a> Frame<'a> {
    const fn split(bytes: &'a [u8], place: Place) -> Result<(Self, &'a [u8]), ModelError> {
        let Some((&[s0, s1, p0, p1, a, b, c, d], rest)) = bytes.split_first_chunk() else {
            return Err(ModelError::Truncated(place));
        };
        let Some(words) = u16::from_le_bytes([s0, s1]).checked_sub(2) else {
            return Err(ModelError::BadLength(place));
        };
        let Some((data, rest)) = rest.split_at_checked(words as usize * 4) else {
            return Err(ModelError::Truncated(place));
        };
        let (packets, number) = (u16::from_le_bytes([p0, p1]), u32::from_le_bytes([a, b, c, d]));
        Ok((Self { number, packets, data }, rest))
    }

    /// When it happens, in frames after the file's first.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Its packets, in order.
    #[inline]
    pub fn packets(&self) -> impl Iterator<Item = Packet> + 'a {
        let mut reader = Reader(self.data);
        (0..self.packets).map_while(move |_| Packet::read(&mut reader))
    }
}
