//! The line that is being set: where its letters go, and where it may break.

use super::output::Output;
use super::style::Style;
use crate::point::Point;

/// A position from which no glyph reaches the screen.
const HIDDEN: u32 = Point::new(0, -768).word();
/// The widest glyph, in pixels.
const WIDEST: i32 = 256;
/// A packet's 16 bits can hold the place of a letter this far along a line that has yet to move.
const LONGEST_MOVABLE: u32 = 30_000;

/// The last place at which the line may break.
#[derive(Clone, Copy)]
pub struct Word<Mark> {
    pub mark: Mark,
    /// Where the word starts.
    pub x: i32,
    /// How wide the line is without it and the spaces before it. At 0 the line cannot break here.
    pub width_before: i32,
    /// The bytes of its piece of text, from the word on.
    pub bytes_left: usize,
}

pub struct Line<O: Output> {
    pub output: O,
    /// Where the next letter goes, from the start of the line.
    pub x: i32,
    /// The word of position that the start of the line has in packets.
    pub origin: u32,
    /// A letter is drawn if its x is one of `shown_count` from `first_shown`.
    pub first_shown: i32,
    pub shown_count: u32,
    pub word: Word<O::Mark>,
    /// How many lines came before, and the width of the widest.
    pub number: usize,
    pub widest: i32,
    start: O::Mark,
    y: i32,
    /// Where packets put the start of a line, and how far from there it belongs.
    left: i32,
    owed: i32,
    /// The letters that are drawn on a line that shows.
    count_if_shown: u32,
    /// Whether letters may move after they are written, which is when they are culled.
    is_movable: bool,
    /// The first and last pixel that show.
    window: [Point; 2],
}

impl<O: Output> Line<O> {
    /// The first line of text that is drawn `at`.
    #[inline(always)]
    pub fn first(output: O, style: &Style, (x, y): (i32, i32), window: [Point; 2]) -> Self {
        let is_movable = style.halves_left != 0 || style.width != Style::UNWRAPPED;
        let (first, last) = (i32::from(window[0].x()), i32::from(window[1].x()));
        let (left, first_shown, count_if_shown) = match is_movable {
            true => (x.clamp(0, 512), -WIDEST, LONGEST_MOVABLE),
            false => {
                let count = last - first + 2 * style.reach;
                (x, (first - style.reach).wrapping_sub(x), count as u32)
            }
        };
        let start = output.mark();
        let mut line = Self {
            output,
            x: 0,
            origin: 0,
            first_shown,
            shown_count: 0,
            word: Word { mark: start, x: 0, width_before: 0, bytes_left: 0 },
            number: 0,
            widest: 0,
            start,
            y,
            left,
            owed: x.wrapping_sub(left),
            count_if_shown,
            is_movable,
            window,
        };
        line.go_to(y, style);
        line
    }

    /// Whether a letter at `x` is drawn.
    #[inline(always)]
    pub fn shows(&self, x: i32) -> bool {
        (x.wrapping_sub(self.first_shown) as u32) < self.shown_count
    }

    /// The x after the last that is drawn.
    #[inline(always)]
    pub fn end_shown(&self) -> i32 {
        self.first_shown.wrapping_add(self.shown_count as i32)
    }

    /// Lets the line break where it has come to.
    #[inline(always)]
    pub fn allow_break(&mut self, bytes_left: usize) {
        self.add_gap(0, bytes_left);
    }

    /// Moves on by a gap at which the line may break.
    #[inline(always)]
    pub fn add_gap(&mut self, width: i32, bytes_left: usize) {
        let mark = self.output.mark();
        self.x = self.word.follow_gap(self.x, width, mark, bytes_left);
    }

    /// Starts a new line with the last word, and takes that word's packets along.
    #[inline(never)]
    pub fn wrap(&mut self, style: &Style) {
        let Word { mark, x, width_before, .. } = self.word;
        self.settle(mark, width_before, style);
        self.go_to(self.y.saturating_add(style.line_height), style);
        let (step, is_shown) = (Point::wrapping(-x, style.line_height).raw(), self.shown_count > 0);
        let moved = |position: u32| if is_shown { position.wrapping_add(step) } else { HIDDEN };
        self.output.reposition(mark, self.output.mark(), moved);
        (self.start, self.x, self.number) = (mark, self.x - x, self.number + 1);
        (self.word.x, self.word.width_before) = (0, 0);
    }

    /// Has the next [`Self::wrap`] keep all that is on the line, with any spaces at its end.
    #[inline(always)]
    pub fn end_here(&mut self, bytes_left: usize) {
        self.word = Word { mark: self.output.mark(), x: self.x, width_before: self.x, bytes_left };
    }

    /// Ends the last line.
    #[inline(always)]
    pub fn finish(&mut self, style: &Style) {
        self.settle(self.output.mark(), self.x, style);
    }

    #[inline(always)]
    fn go_to(&mut self, y: i32, style: &Style) {
        // A word of the line above the window may yet wrap into it.
        let lookahead = if self.is_movable { style.line_height } else { 0 };
        (self.y, self.origin) = (y, Point::wrapping(self.left, y).word());
        self.shown_count =
            if self.is_in_window(lookahead, style) { self.count_if_shown } else { 0 };
    }

    /// Whether any of the line would show if it were up to `lookahead` pixels lower.
    #[inline(always)]
    fn is_in_window(&self, lookahead: i32, style: &Style) -> bool {
        let (top, bottom) = (i32::from(self.window[0].y()), i32::from(self.window[1].y()));
        top - style.reach - lookahead <= self.y && self.y <= bottom + style.reach
    }

    #[inline(always)]
    fn settle(&mut self, end: O::Mark, width: i32, style: &Style) {
        self.widest = self.widest.max(width);
        if self.is_movable && self.shown_count > 0 {
            self.align(end, width, style);
        }
    }

    /// Moves the line's letters to where they belong, and hides those that the GPU cannot place.
    #[inline(never)]
    fn align(&mut self, end: O::Mark, width: i32, style: &Style) {
        let part = |width: i32| [0, width >> 1, width][style.halves_left.clamp(0, 2) as usize];
        let room = if style.width == Style::UNWRAPPED { 0 } else { style.width };
        let step = self.owed.saturating_add(part(room) - part(width));
        let is_shown = self.is_in_window(0, style);
        if step == 0 && is_shown && width < 1024 - style.reach - self.left {
            return;
        }
        let first = i32::from(self.window[0].x()) - WIDEST;
        let count = if is_shown { (i32::from(self.window[1].x()) + 1 - first) as u32 } else { 0 };
        let lowest = first.wrapping_sub(step).wrapping_add(Point::ZERO.word() as i32) as u32;
        self.output.reposition(self.start, end, |position| {
            match (position & 0xFFFF).wrapping_sub(lowest) < count {
                true => position.wrapping_add(step as u32),
                false => HIDDEN,
            }
        });
    }
}

impl<Mark> Word<Mark> {
    /// Becomes the word after a gap of `width` at `x`, and returns where that starts.
    #[inline(always)]
    pub fn follow_gap(&mut self, x: i32, width: i32, mark: Mark, bytes_left: usize) -> i32 {
        if x != self.x {
            self.width_before = x;
        }
        (self.mark, self.x, self.bytes_left) = (mark, x + width, bytes_left);
        self.x
    }
}
