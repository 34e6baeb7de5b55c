//! Bitmap fonts, and the room that text takes in them.

use core::fmt::{self, Display, Write};

use clutch_core::clut::Clut;

use super::grid::Grid;
use super::sprite::Sprite;

/// The cell of a character that draws nothing. It is past the last of any font.
const BLANK: u32 = u32::MAX;
const CELLS_PER_TAB: i32 = 4;
/// Some editors start a text file with this.
const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// A bitmap font: a sheet of equal cells that hold consecutive characters, row by row.
///
/// `\n` starts a line, `\t` moves on to a multiple of four cells, and `\r` does nothing.
#[derive(Clone, Copy, Debug)]
pub struct Font<'a> {
    pub(super) grid: Grid,
    pub(super) clut: Clut,
    first: char,
    advances: &'a [u8],
    pub(super) line_height: u16,
    /// How many halves of a line lie to the left of its position.
    pub(super) halves_left: u8,
}

impl<'a> Font<'a> {
    /// A font whose cells are `width` by `height` texels, starting with the character `first`.
    /// A character that it lacks shows as `?`, or as a gap if it lacks that too.
    pub const fn new(sheet: &Sprite, clut: Clut, (width, height): (u16, u16), first: char) -> Self {
        Self::of(Grid::new(sheet, width, height), clut, first).line_height(height)
    }

    pub(super) const fn of(grid: Grid, clut: Clut, first: char) -> Self {
        Self { grid, clut, first, advances: &[], line_height: 0, halves_left: 0 }
    }

    /// Makes it proportional: each character moves on by its entry here, in pixels.
    #[must_use]
    pub const fn advances(self, advances: &'a [u8]) -> Self {
        Self { advances, ..self }
    }

    /// Sets the pixels from one line to the next. They start as the cell's height.
    #[must_use]
    pub const fn line_height(self, line_height: u16) -> Self {
        Self { line_height, ..self }
    }

    /// Puts the middle of each line, not its left end, at the position given.
    #[must_use]
    pub const fn centered(self) -> Self {
        Self { halves_left: 1, ..self }
    }

    /// Ends each line just left of the position given, as for a score.
    #[must_use]
    pub const fn right_aligned(self) -> Self {
        Self { halves_left: 2, ..self }
    }

    /// The width of the longest line of `text`, in pixels.
    pub fn width(&self, text: impl Display) -> i32 {
        let mut widest = 0;
        self.for_each_width(&text, &mut |_, width| widest = widest.max(width));
        widest
    }

    /// Calls `each` with the number and width of every line.
    pub(super) fn for_each_width(&self, text: &dyn Display, each: &mut dyn FnMut(usize, i32)) {
        let (mut line, mut width) = (0, 0);
        for_each_piece(text, &mut |piece| {
            for letter in piece.chars() {
                if let Some((_, advance)) = self.glyph(letter, || width) {
                    width += advance;
                } else {
                    each(line, width);
                    (line, width) = (line + 1, 0);
                }
            }
        });
        each(line, width);
    }

    /// The cell that shows `letter` and the pixels that it moves on, or `None` if it ends the line.
    /// The cell is past the last if nothing shows. `offset` gives the width of the line so far.
    #[inline(always)]
    pub(super) fn glyph(&self, letter: char, offset: impl Fn() -> i32) -> Option<(u32, i32)> {
        let cell_of = |letter| u32::from(letter).wrapping_sub(self.first.into());
        let cell = cell_of(letter);
        if letter > ' ' && cell < self.grid.count {
            return Some((cell, self.advance(cell)));
        }
        let is_missing = cell >= self.grid.count;
        let cell = if is_missing { cell_of('?') } else { cell };
        Some(match letter {
            ' ' => (BLANK, self.advance(cell)),
            '\n' => return None,
            '\t' => {
                let tab = CELLS_PER_TAB * i32::from(self.grid.cell.width());
                (BLANK, tab - (offset() as u32).checked_rem(tab as u32).unwrap_or(0) as i32)
            }
            '\r' | BYTE_ORDER_MARK => (BLANK, 0),
            _ if is_missing && letter.is_ascii_control() => (BLANK, 0),
            _ => (cell, self.advance(cell)),
        })
    }

    #[inline(always)]
    fn advance(&self, cell: u32) -> i32 {
        self.advances
            .get(cell as usize)
            .map_or(self.grid.cell.width().into(), |&pixels| pixels.into())
    }
}

/// Calls `each` with the pieces of `text` as it is formatted, so that it needs no buffer.
fn for_each_piece(text: &dyn Display, each: &mut dyn FnMut(&str)) {
    // Only a `Display` of the caller's can fail, and then its text just ends.
    let _ = Pieces(each).write_fmt(format_args!("{text}"));
}

struct Pieces<F>(F);

impl<F: FnMut(&str)> Write for Pieces<F> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        (self.0)(piece);
        Ok(())
    }
}
