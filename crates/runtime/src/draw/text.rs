//! Text, in the built-in font or a game's own.

use core::fmt::{self, Display, Write};
use core::str::Chars;

use clutch_core::clut::Clut;
use clutch_core::color::Rgb;
use clutch_core::point::Point;

use super::grid::Grid;
use super::pen::Pen;
use super::{Frame, Sprite};
use crate::video::packets::Packets;

/// How many lines are measured at once, to align them.
const LINES_AT_ONCE: usize = 16;

/// A bitmap font: a sheet of equal cells that hold consecutive characters, row by row.
#[derive(Clone, Copy, Debug)]
pub struct Font<'a> {
    grid: Grid,
    clut: Clut,
    first: char,
    advances: &'a [u8],
    line_height: u16,
    /// How many halves of a line lie to the left of its position.
    halves_left: u8,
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
    fn for_each_width(&self, text: &dyn Display, each: &mut dyn FnMut(usize, i32)) {
        let (mut line, mut width) = (0, 0);
        for_each_piece(text, &mut |piece| {
            for letter in piece.chars() {
                if letter == '\n' {
                    each(line, width);
                    (line, width) = (line + 1, 0);
                } else {
                    width += self.advance(self.cell(letter));
                }
            }
        });
        each(line, width);
    }

    /// The cell that shows `letter`. It is past the last if there is none.
    #[inline(always)]
    fn cell(&self, letter: char) -> u32 {
        let cell = |letter| u32::from(letter).wrapping_sub(self.first.into());
        if cell(letter) < self.grid.count {
            cell(letter)
        } else {
            cell('?')
        }
    }

    #[inline(always)]
    fn advance(&self, cell: u32) -> i32 {
        self.advances
            .get(cell as usize)
            .map_or(self.grid.cell.width().into(), |&pixels| pixels.into())
    }

    fn draw(&self, pen: &mut Pen, at: Point, tint: Rgb, text: &dyn Display, letters: Letters) {
        let command = self.grid.cell.tint(tint).command;
        let mut widths = None;
        let mut start_of = |line: usize| {
            if self.halves_left > 0 && line % LINES_AT_ONCE == 0 {
                let widths = widths.insert([0; LINES_AT_ONCE]);
                self.for_each_width(text, &mut |number, width| {
                    widths.get_mut(number.wrapping_sub(line)).map_or((), |slot| *slot = width)
                });
            }
            let width = widths.as_ref().map_or(0, |widths| widths[line % LINES_AT_ONCE]);
            i32::from(at.x()) - ((width * i32::from(self.halves_left)) >> 1)
        };
        let (mut line, mut cursor) = (0, Cursor { x: start_of(0), y: at.y().into(), command });
        pen.set_page(self.grid.cell.page);
        for_each_piece(text, &mut |piece| {
            let mut piece = piece.chars();
            while letters(self, &mut pen.packets, &mut cursor, &mut piece) {
                line += 1;
                (cursor.x, cursor.y) = (start_of(line), cursor.y + i32::from(self.line_height));
            }
        });
    }

    #[inline(always)]
    fn letters<const EVEN: bool>(
        self,
        out: &mut Packets,
        cursor: &mut Cursor,
        text: &mut Chars,
    ) -> bool {
        let (mut packets, mut rest, mut x) = (out.take(), text.clone(), cursor.x);
        let command = cursor.command;
        let fits_gpu = |pixel: i32| (-1024..1024).contains(&pixel);
        let (shown, y) = (if fits_gpu(cursor.y) { self.grid.count } else { 0 }, cursor.y as u32);
        let is_line_ended = loop {
            let Some(letter) = rest.next() else { break false };
            if letter == '\n' {
                break true;
            }
            let cell = self.cell(letter);
            if letter != ' ' && cell < shown && fits_gpu(x) {
                let at = Point::from_raw((y << 16).wrapping_add_signed(x));
                Sprite { command, ..self.grid.get(cell) }.push_near::<EVEN>(
                    &mut packets,
                    at,
                    self.clut,
                );
            }
            x += self.advance(cell);
        };
        (*out, *text, cursor.x) = (packets, rest, x);
        is_line_ended
    }
}

struct Cursor {
    x: i32,
    y: i32,
    /// The sprites' command, which holds their tint.
    command: u32,
}

/// Draws and takes the letters of a text up to its next newline, and says whether it had one.
type Letters = fn(&Font, &mut Packets, &mut Cursor, &mut Chars) -> bool;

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

impl Frame<'_> {
    /// Writes `text`, such as a `&str` or `format_args!`, in the built-in font. Its ASCII letters
    /// are 6×8 pixels, and `\n` moves down 10.
    #[inline]
    pub fn text(&mut self, at: impl Into<Point>, color: Rgb, text: impl Display) {
        // In a constant font, finding a letter's cell takes no multiplication.
        let letters: Letters =
            |_, out, cursor, text| Font::BUILT_IN.letters::<true>(out, cursor, text);
        self.pen.detached(|pen| Font::BUILT_IN.draw(pen, at.into(), color, &text, letters));
    }

    /// Writes `text` in `font`, with a [tint](Sprite::tint): [`Rgb::NEUTRAL`] keeps its colours.
    #[inline]
    pub fn text_in(&mut self, font: &Font, at: impl Into<Point>, tint: Rgb, text: impl Display) {
        let letters: Letters = match font.grid.is_even() {
            true => |font, packets, cursor, text| font.letters::<true>(packets, cursor, text),
            false => |font, packets, cursor, text| font.letters::<false>(packets, cursor, text),
        };
        self.pen.detached(|pen| font.draw(pen, at.into(), tint, &text, letters));
    }
}
