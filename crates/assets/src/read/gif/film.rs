//! The frames of a GIF, each laid over what the last one left.

use gif::DisposalMethod;

use crate::color::{Rgba, CLEAR};
use crate::source::Frame;
use crate::{limits, Error, Result};

/// What a canvas holds where nothing is drawn. It lies just past the first table's indices.
pub const NOTHING: u32 = 256;

/// The frames so far.
#[derive(Default)]
pub struct Film {
    pub width: usize,
    pub height: usize,
    pub frames: Vec<Frame>,
    /// Each different table of colours.
    pub tables: Vec<Vec<Rgba>>,
    /// The number of each frame's table.
    pub frame_tables: Vec<usize>,
    /// For each pixel, [`NOTHING`], or the [start](Self::start_of) of a table plus an index.
    canvas: Vec<u32>,
    /// The canvas as each frame showed it.
    pub shown: Vec<u32>,
    /// The table and the transparent index of each frame that has one.
    pub clear_indices: Vec<(usize, usize)>,
}

impl Film {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, ..Self::default() }
    }

    pub fn start_of(table: usize) -> u32 {
        table as u32 * (NOTHING + 1)
    }

    /// The colour of a pixel of the canvas.
    pub fn color(&self, pixel: u32) -> Rgba {
        let (table, index) = (pixel / (NOTHING + 1), pixel % (NOTHING + 1));
        *self.tables[table as usize].get(index as usize).unwrap_or(&CLEAR)
    }

    /// The first frame may be larger than the file says that the screen is.
    pub fn make_room(&mut self, frame: &gif::Frame) -> Result<()> {
        if self.frames.is_empty() {
            self.width = self.width.max(usize::from(frame.left) + usize::from(frame.width));
            self.height = self.height.max(usize::from(frame.top) + usize::from(frame.height));
        }
        limits::check_size(self.width, self.height, self.frames.len() + 1)?;
        self.canvas.resize(self.width * self.height, NOTHING);
        Ok(())
    }

    pub fn draw(&mut self, frame: &gif::Frame, indices: &[u8], table: Vec<Rgba>) -> Result<()> {
        let (entries, known) = (table.len(), self.tables.iter().position(|known| *known == table));
        let number = known.unwrap_or(self.tables.len());
        let start = Self::start_of(number);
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

        self.frame_tables.push(number);
        self.clear_indices.extend(frame.transparent.map(|index| (number, index.into())));
        // Browsers show the shortest delays for a tenth of a second, and artists expect it.
        let millis = if frame.delay < 2 { 100 } else { u32::from(frame.delay) * 10 };
        self.frames.push(Frame { width, height, millis, palette: 0 });
        Ok(())
    }
}
