//! Cutting a sprite sheet into frames.

use crate::source::{Frame, Image, Pixels};
use crate::{limits, Error, Result};

/// How the frames of a sheet lie. Each pair is in pixels, across and then down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// The size of a frame.
    pub cell: [usize; 2],
    /// From the sheet's top left corner to the first frame.
    pub margin: [usize; 2],
    /// Between one frame and the next.
    pub spacing: [usize; 2],
}

impl Grid {
    /// How many cells a row of `width` pixels has, if that is a whole number.
    pub(crate) fn columns(&self, width: usize) -> Option<usize> {
        self.count(0, width)
    }

    /// How many cells fill `length` pixels along `axis`, if a whole number does.
    fn count(&self, axis: usize, length: usize) -> Option<usize> {
        let [cell, margin, spacing] = [self.cell, self.margin, self.spacing].map(|it| it[axis]);
        if cell == 0 || cell.max(margin).max(spacing) > length {
            return None;
        }
        // Tools differ on whether a margin, a gap, both or neither follow the last cell.
        [margin, 0, spacing, margin + spacing].into_iter().find_map(|after| {
            let span = (length + spacing).checked_sub(margin + after)?;
            (span > 0 && span % (cell + spacing) == 0).then_some(span / (cell + spacing))
        })
    }
}

impl Image {
    /// Cuts a still image into frames, in reading order.
    pub fn into_grid(self, grid: Grid) -> Result<Self> {
        let Grid { cell: [width, height], margin, spacing } = grid;
        let (across, down) = (self.width(), self.height());
        if self.frames.len() != 1 {
            return Err(Error::new("only a still image can be cut up").help("choose one `frame`"));
        }
        let (Some(columns), Some(rows)) = (grid.count(0, across), grid.count(1, down)) else {
            let cause = format!("{across}x{down} is not a whole number of {width}x{height} cells");
            return Err(Error::new(cause).help("correct the grid, its `margin` or its `spacing`"));
        };
        let count = columns * rows;
        limits::check_size(width, height, count)?;
        let lines = (0..count * height).map(|line| {
            let (cell, y) = (line / height, line % height);
            let left = margin[0] + cell % columns * (width + spacing[0]);
            let top = margin[1] + cell / columns * (height + spacing[1]);
            let start = (top + y) * across + left;
            start..start + width
        });
        let pixels = match &self.pixels {
            Pixels::Indexed(all) => {
                Pixels::Indexed(lines.flat_map(|at| &all[at]).copied().collect())
            }
            Pixels::Rgba(all) => Pixels::Rgba(lines.flat_map(|at| &all[at]).copied().collect()),
        };
        Ok(Self {
            frames: vec![Frame { width, height, millis: 0, palette: 0 }; count],
            pixels,
            ..self
        })
    }
}
