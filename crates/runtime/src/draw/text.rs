//! Text, in the built-in font or a game's own.

use core::fmt::{self, Display, Write};
use core::str::Chars;

use clutch_core::color::Rgb;
use clutch_core::point::Point;
use clutch_core::position::Position;

use super::encoder::Encoder;
use super::font::Font;
use super::frame::Frame;
use super::sprite::Sprite;
use crate::video::packets::Packets;

/// How many lines are measured at once, to align them.
const LINES_AT_ONCE: usize = 16;

/// Draws text as it is formatted. There is a copy of its code for each kind of font: in the
/// `BUILT_IN` one, finding a letter's cell takes no multiplication, and `EVEN` cells need one packet.
struct TextWriter<'a, const BUILT_IN: bool, const EVEN: bool> {
    packets: Packets,
    font: &'a Font<'a>,
    /// The sprites' command, which holds their tint.
    command: u32,
    /// Where the next letter goes.
    x: i32,
    y: i32,
    /// Where this line starts.
    left: i32,
    /// The x that lines are aligned to.
    anchor: i32,
    line: usize,
    /// All of the text, which is formatted again to measure its lines.
    text: &'a dyn Display,
    widths: Option<[i32; LINES_AT_ONCE]>,
}

impl<'a, const BUILT_IN: bool, const EVEN: bool> TextWriter<'a, BUILT_IN, EVEN> {
    #[inline(always)]
    fn draw(
        encoder: &mut Encoder,
        font: &'a Font,
        at: impl Position,
        tint: Rgb,
        text: &'a impl Display,
    ) {
        let (x, y) = encoder.viewport.locate(at);
        encoder.set_mode(font.grid.cell.mode);
        let (packets, command) = (encoder.packets.take(), font.grid.cell.tint(tint).command);
        let mut writer =
            Self { packets, font, command, x, y, left: x, anchor: x, line: 0, text, widths: None };
        if font.halves_left != 0 {
            writer.align_line();
        }
        // Only a `Display` of the caller's can fail, and then its text just ends.
        let _ = fmt::write(&mut writer, format_args!("{text}"));
        encoder.packets = writer.packets;
    }

    #[inline(never)]
    fn align_line(&mut self) {
        let line = self.line;
        if line % LINES_AT_ONCE == 0 {
            let widths = self.widths.insert([0; LINES_AT_ONCE]);
            self.font.for_each_width(self.text, &mut |number, width| {
                widths.get_mut(number.wrapping_sub(line)).map_or((), |slot| *slot = width)
            });
        }
        let width = self.widths.as_ref().map_or(0, |widths| widths[line % LINES_AT_ONCE]);
        self.left = self.anchor.saturating_sub((width * i32::from(self.font.halves_left)) >> 1);
        self.x = self.left;
    }

    /// Moves to the next line, and draws all of `rest` from there.
    #[cold]
    #[inline(never)]
    fn draw_lines(&mut self, mut rest: Chars) {
        loop {
            (self.x, self.line) = (self.anchor, self.line + 1);
            self.y = self.y.saturating_add(self.font.line_height.into());
            if !BUILT_IN && self.font.halves_left != 0 {
                self.align_line();
            }
            let Some(after) = self.draw_letters(rest) else { return };
            rest = after;
        }
    }

    /// Draws letters up to the first newline, and returns those after it.
    #[inline(never)]
    fn draw_letters<'t>(&mut self, mut rest: Chars<'t>) -> Option<Chars<'t>> {
        // These copies stay in registers.
        let font = if BUILT_IN { Font::BUILT_IN } else { *self.font };
        let (mut packets, mut x, y, command) = (self.packets.take(), self.x, self.y, self.command);
        let fits_gpu = |pixel: i32| (-1024..1024).contains(&pixel);
        let cells_shown = if fits_gpu(y) { font.grid.count } else { 0 };
        let after = loop {
            let Some(letter) = rest.next() else { break None };
            let offset = || x.wrapping_sub(self.left);
            let Some((cell, advance)) = font.glyph(letter, offset) else { break Some(rest) };
            if cell < cells_shown && fits_gpu(x) {
                let sprite = Sprite { command, ..font.grid.get(cell) };
                sprite.push_near::<EVEN>(&mut packets, Point::wrapping(x, y), font.clut);
            }
            x = x.wrapping_add(advance);
        };
        (self.packets, self.x) = (packets, x);
        after
    }
}

impl<const BUILT_IN: bool, const EVEN: bool> Write for TextWriter<'_, BUILT_IN, EVEN> {
    #[inline(always)]
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        if let Some(rest) = self.draw_letters(piece.chars()) {
            self.draw_lines(rest);
        }
        Ok(())
    }
}

impl Frame<'_> {
    /// Writes `text`, such as a `&str` or `format_args!`, in the built-in font. Its ASCII letters
    /// are 6×8 pixels, and `\n` moves down 10.
    #[inline]
    pub fn text(&mut self, at: impl Position, color: Rgb, text: impl Display) {
        TextWriter::<true, true>::draw(&mut self.encoder, &Font::BUILT_IN, at, color, &text);
    }

    /// Writes `text` in `font`, with a [tint](Sprite::tint): [`Rgb::NEUTRAL`] keeps its colours.
    #[inline]
    pub fn text_in(&mut self, font: &Font, at: impl Position, tint: Rgb, text: impl Display) {
        self.encoder.with_copy(|encoder| draw_in(encoder, font, at.pixels(), tint, &text));
    }
}

#[inline(never)]
fn draw_in(encoder: &mut Encoder, font: &Font, at: (i32, i32), tint: Rgb, text: &dyn Display) {
    match font.grid.is_even() {
        true => TextWriter::<false, true>::draw(encoder, font, at, tint, &text),
        false => TextWriter::<false, false>::draw(encoder, font, at, tint, &text),
    }
}
