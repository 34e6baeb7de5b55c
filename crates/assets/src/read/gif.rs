//! GIF files, with each frame laid over what the last one left.

use gif::{DecodeOptions, DecodingError, DisposalMethod};

use crate::color::{from_triples, Rgba, CLEAR};
use crate::source::{Frame, Image, Pixels};
use crate::{limits, Error, Result};

/// What a canvas holds where nothing is drawn. It lies just past the first table's indices.
const NOTHING: u32 = 256;

const TRAILER: u8 = 0x3B;
/// How the block starts that gives the next frame its delay.
const FRAME_CONTROL: [u8; 3] = [0x21, 0xF9, 4];

pub fn read(bytes: &[u8]) -> Result<Image> {
    let fault = match decode(bytes) {
        Ok(image) => return Ok(image),
        Err(fault) => fault,
    };
    // Some writers leave out the trailer. A frame that is announced must still be there.
    let announces_frame = bytes.last_chunk::<8>().is_some_and(|it| it.starts_with(&FRAME_CONTROL));
    let ended = (!announces_frame).then(|| decode(&[bytes, &[TRAILER]].concat()).ok());
    let mut image = ended.flatten().ok_or(fault)?;
    if let count @ 2.. = image.frames.len() {
        image.notes.push(format!("it has no end marker, so it may have had over {count} frames"));
    }
    Ok(image)
}

fn decode(bytes: &[u8]) -> Result<Image> {
    let mut options = DecodeOptions::new();
    options.allow_unknown_blocks(true);
    let damaged = |cause, offset| match cause {
        DecodingError::UnexpectedEof => Error::damaged("GIF", "it is cut short", bytes.len()),
        cause => Error::damaged("GIF", cause, offset),
    };
    let mut decoder = options.read_info(bytes).map_err(|cause| damaged(cause, 0))?;
    let (width, height) = (decoder.width().into(), decoder.height().into());
    let (mut film, mut decoded) = (Film { width, height, ..Film::default() }, 0);
    let fault = loop {
        let frame = match decoder.next_frame_info() {
            Ok(Some(frame)) => frame.clone(),
            Ok(None) => return film.into_image(),
            Err(cause) => break cause,
        };
        film.make_room(&frame)?;
        let area = usize::from(frame.width) * usize::from(frame.height);
        decoded += area;
        if decoded > limits::PIXELS {
            return Err(Error::new(format!("its frames pass {} pixels", limits::PIXELS)));
        }
        let table = from_triples(decoder.palette().unwrap_or_default());
        let mut indices = vec![0; area];
        match decoder.read_into_buffer(&mut indices) {
            Ok(()) => film.draw(&frame, &indices, table)?,
            Err(cause) => break cause,
        }
    };
    let unread = decoder.into_inner();
    Err(damaged(fault, bytes.len() - unread.get_ref().len() - unread.buffer().len()))
}

/// The frames so far.
#[derive(Default)]
struct Film {
    width: usize,
    height: usize,
    frames: Vec<Frame>,
    /// Each different table of colours.
    tables: Vec<Vec<Rgba>>,
    /// For each pixel, [`NOTHING`], or [`start_of`] a table plus an index.
    canvas: Vec<u32>,
    /// The canvas as each frame showed it.
    shown: Vec<u32>,
    /// The transparent index of each frame that has one.
    clear_indices: Vec<usize>,
}

fn start_of(table: usize) -> u32 {
    table as u32 * (NOTHING + 1)
}

impl Film {
    /// The first frame may be larger than the file says that the screen is.
    fn make_room(&mut self, frame: &gif::Frame) -> Result<()> {
        if self.frames.is_empty() {
            self.width = self.width.max(usize::from(frame.left) + usize::from(frame.width));
            self.height = self.height.max(usize::from(frame.top) + usize::from(frame.height));
        }
        limits::check_size(self.width, self.height, self.frames.len() + 1)?;
        self.canvas.resize(self.width * self.height, NOTHING);
        Ok(())
    }

    fn draw(&mut self, frame: &gif::Frame, indices: &[u8], table: Vec<Rgba>) -> Result<()> {
        let (entries, known) = (table.len(), self.tables.iter().position(|known| *known == table));
        let start = start_of(known.unwrap_or(self.tables.len()));
        self.tables.extend(known.is_none().then_some(table));

        let Self { width, height, .. } = *self;
        let [left, top, across, down] =
            [frame.left, frame.top, frame.width, frame.height].map(usize::from);
        let (rows, columns) =
            (top..height.min(top + down), width.min(left)..width.min(left + across));
        let before = (frame.dispose == DisposalMethod::Previous).then(|| self.canvas.clone());
        for (y, row) in rows.clone().zip(indices.chunks(across.max(1))) {
            let line = &mut self.canvas[y * width..][columns.clone()];
            for (x, (pixel, &index)) in (left..).zip(line.iter_mut().zip(row)) {
                if Some(index) == frame.transparent {
                    continue;
                } else if usize::from(index) >= entries {
                    let cause =
                        format!("pixel ({x}, {y}) has index {index}, past the palette's end");
                    return Err(Error::new(cause).help("save the file again"));
                }
                *pixel = start + u32::from(index);
            }
        }
        self.shown.extend_from_slice(&self.canvas);
        if let Some(before) = before {
            self.canvas = before;
        } else if frame.dispose == DisposalMethod::Background {
            rows.for_each(|y| self.canvas[y * width..][columns.clone()].fill(NOTHING));
        }

        self.clear_indices.extend(frame.transparent.map(usize::from));
        // Browsers show the shortest delays for a tenth of a second, and artists expect it.
        let millis = if frame.delay < 2 { 100 } else { u32::from(frame.delay) * 10 };
        self.frames.push(Frame { width, height, millis });
        Ok(())
    }

    fn into_image(self) -> Result<Image> {
        limits::check_size(self.width, self.height, self.frames.len())?;
        let image = self.indexed().unwrap_or_else(|| {
            let mut colors = Vec::new();
            for (number, table) in self.tables.iter().enumerate() {
                colors.extend(table);
                colors.resize(start_of(number + 1) as usize, CLEAR);
            }
            let pixels = self.shown.iter().map(|&at| colors[at as usize]);
            Image::new(0, 0, Pixels::Rgba(pixels.collect()))
        });
        Ok(Image { frames: self.frames, ..image })
    }

    /// `None` unless there is one table, with an entry to spare for the pixels where nothing is drawn.
    fn indexed(&self) -> Option<Image> {
        let [table] = &self.tables[..] else { return None };
        let mut used = [false; NOTHING as usize + 1];
        self.shown.iter().for_each(|&at| used[at as usize] = true);
        let (mut palette, has_gaps) = (table.clone(), used[NOTHING as usize]);
        let unused = |&index: &usize| !used[index];
        let mut hole = self.clear_indices.iter().copied().find(unused);
        if hole.is_none() && has_gaps {
            hole = Some((palette.len()..256).chain((0..palette.len()).rev()).find(unused)?);
        }
        if let Some(hole) = hole.filter(|&hole| hole < palette.len() || has_gaps) {
            palette.resize(palette.len().max(hole + 1), CLEAR);
            palette[hole][3] = 0;
        }
        let hole = hole.unwrap_or(0) as u8;
        let indices = self.shown.iter().map(|&at| if at == NOTHING { hole } else { at as u8 });
        Some(Image {
            palettes: vec![palette],
            ..Image::new(0, 0, Pixels::Indexed(indices.collect()))
        })
    }
}
