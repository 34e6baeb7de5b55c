//! Turning characters into packets.

mod letter;
mod run;

use super::glyph::{Glyph, Page};
use super::line::Line;
use super::output::Output;
use super::style::{Extent, Paint, Style};
use crate::packet::{DrawMode, TexturedRectangle};
use crate::point::Point;

/// Sets one text, which may come in pieces. The draw mode of the first page must be selected.
pub struct Typesetter<'a, O: Output> {
    style: &'a Style,
    paint: &'a Paint,
    line: Line<O>,
    command: u32,
    /// The page that is selected, and its word of texel and CLUT.
    page: u32,
    texel: u32,
    /// The kerning class of the letter before.
    first_class: u32,
    /// Counts down through the characters, which show while it is above 0.
    to_reveal: i32,
    /// Whether the last character began a colour code.
    is_escaped: bool,
    /// Where the last opening bracket ended, as a line's number and an x.
    opened_at: (usize, i32),
    /// The line to stop at, and then how many bytes were left.
    stop_at: usize,
    stopped: Option<usize>,
}

impl<'a, O: Output> Typesetter<'a, O> {
    /// One that writes rectangles with `command`, for text `at` a place. The two points of `window`
    /// are the first and last pixel that show.
    #[inline(always)]
    pub fn new(
        output: O,
        (style, paint): (&'a Style, &'a Paint),
        command: u32,
        at: (i32, i32),
        window: [Point; 2],
    ) -> Self {
        Self {
            style,
            paint,
            line: Line::first(output, style, at, window),
            command,
            page: 0,
            texel: paint.texel(),
            first_class: 0,
            to_reveal: style.revealed,
            is_escaped: false,
            opened_at: (0, 0),
            stop_at: usize::MAX,
            stopped: None,
        }
    }

    /// Starts the first line so many `pixels` further along.
    #[inline(always)]
    pub fn indent(&mut self, pixels: i32) {
        self.line.x = pixels;
    }

    /// Has it stop after so many lines, which must be at least 1.
    pub fn stop_after(&mut self, lines: usize) {
        self.stop_at = lines;
    }

    /// If it has stopped, how many bytes of the last piece did not fit.
    pub fn bytes_left(&self) -> Option<usize> {
        self.stopped
    }

    /// Ends the last line, which text that is aligned, wrapped or measured needs. It returns the draw
    /// mode that is left selected, if that is not the first page's.
    #[inline(always)]
    pub fn finish(&mut self) -> Option<DrawMode> {
        self.line.finish(self.style);
        (self.page != 0).then(|| self.paint.pages[self.page as usize % Page::MOST].mode())
    }

    /// Gives back the output.
    #[inline(always)]
    pub fn output(&mut self) -> O {
        self.line.output.take()
    }

    /// The room that the text took, once it is finished.
    pub fn extent(&self) -> Extent {
        let lines = self.line.number + 1;
        Extent {
            width: self.line.widest,
            height: self.style.line_height.saturating_mul(lines as i32),
            lines,
            letters: (self.style.revealed - self.to_reveal) as usize,
        }
    }
}

#[inline(always)]
fn rectangle(glyph: &Glyph, command: u32, origin: u32, x: i32, texel: u32) -> TexturedRectangle {
    let position = origin.wrapping_add(x as u32).wrapping_add(glyph.offset.raw());
    TexturedRectangle {
        command,
        position,
        texel: texel.wrapping_add(glyph.texel),
        size: glyph.size,
    }
}
