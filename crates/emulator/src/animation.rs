//! Animated GIFs of a running program.

use std::io;
use std::path::Path;

use clutch_files::at;

use crate::error::Error;
use crate::{Picture, Video};

/// NeuQuant's trade of quality for time, from 1 to 30. Pictures of up to 256 colours are kept exactly.
const QUANTISER_SPEED: i32 = 10;

/// A looping GIF that is being recorded.
pub struct Animation {
    video: Video,
    frames: Vec<gif::Frame<'static>>,
}

impl Animation {
    /// An empty recording of a console of this standard.
    pub fn new(video: Video) -> Self {
        Self { video, frames: Vec::new() }
    }

    /// How many of the console's frames each picture stands for: 3 on NTSC and 2 on PAL, since GIF counts time in
    /// hundredths of a second.
    pub fn stride(&self) -> u32 {
        self.timing().0
    }

    fn timing(&self) -> (u32, u16) {
        match self.video {
            Video::Ntsc => (3, 5),
            Video::Pal => (2, 4),
        }
    }

    /// Adds a screenshot.
    pub fn push(&mut self, picture: &Picture) {
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let mut frame = gif::Frame::from_rgb_speed(
            width,
            height,
            picture.pixels().as_flattened(),
            QUANTISER_SPEED,
        );
        frame.delay = self.timing().1;
        frame.make_lzw_pre_encoded();
        self.frames.push(frame);
    }

    /// Writes the file, and any folders on the way to it.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let largest =
            |size: fn(&gif::Frame) -> u16| self.frames.iter().map(size).max().unwrap_or(1);
        let encode = || {
            let mut gif = gif::Encoder::new(
                Vec::new(),
                largest(|frame| frame.width),
                largest(|frame| frame.height),
                &[],
            )?;
            gif.set_repeat(gif::Repeat::Infinite)?;
            self.frames.iter().try_for_each(|frame| gif.write_lzw_pre_encoded_frame(frame))?;
            gif.into_inner()
        };
        let bytes = encode().map_err(io::Error::other).map_err(at(&path))?;
        Ok(clutch_files::write(path, &bytes)?)
    }
}
