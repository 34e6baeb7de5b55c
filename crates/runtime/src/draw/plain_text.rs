//! Text in the built-in font. Most of it is lines of ASCII, which needs no typesetter.

use core::fmt::{self, Display, Write};

use clutch_core::font::WIDTH;
use clutch_core::position::Position;

use super::built_in_font::ascii_packet;
use super::encoder::Encoder;
use super::font::Font;
use super::text_writer::{format, Writer};

const ADVANCE: u32 = WIDTH as u32;
/// Letters may go this far past the right edge. A few that do not show cost less than the typesetter.
const OVERHANG: u32 = 32 * ADVANCE;

/// Writes each letter's packet itself, until one is not printable ASCII or is far out of sight.
pub struct PlainWriter {
    pub encoder: Encoder,
    /// Where the line starts.
    at: (i32, i32),
    command: u32,
    /// The word of position of the next letter, and the last that it may move on to. Both are 0 if
    /// the typesetter must take all that follows.
    next: u32,
    end: u32,
    /// What takes the text from that letter on.
    rest: Option<Writer<'static>>,
}

impl PlainWriter {
    #[inline(always)]
    pub fn new(encoder: Encoder, at: (i32, i32), command: u32) -> Self {
        Self { encoder, at, command, next: 0, end: 0, rest: None }
    }

    #[inline(never)]
    pub fn draw(&mut self, text: &dyn Display) {
        self.encoder.set_mode(Font::BUILT_IN.sheet.mode);
        self.start_line();
        format(self, text);
        if let Some(rest) = &mut self.rest {
            rest.finish(&mut self.encoder);
        }
    }

    #[inline(always)]
    fn start_line(&mut self) {
        let (first, viewport) = (self.at.near(), &self.encoder.viewport);
        // From 0 to 1023 both ways, a position needs no care.
        if first.raw() & 0xFC00_FC00 | viewport.shift_bits == 0 {
            let shown = i32::from(viewport.max.x()) - i32::from(first.x());
            self.next = first.word();
            self.end = self.next + shown.max(0) as u32 + OVERHANG;
        }
    }

    /// Draws the spaces and letters that `text` starts with, and returns the rest.
    #[inline(always)]
    fn write_letters<'t>(&mut self, mut text: &'t [u8]) -> &'t [u8] {
        let Self { command, mut next, end, .. } = *self;
        if next + ADVANCE * text.len() as u32 > end {
            return text;
        }
        let mut packets = self.encoder.packets.take();
        while let [letter, later @ ..] = text {
            match u32::from(*letter) {
                letter @ 0x21..0x7F => packets.push(ascii_packet(letter, command, next)),
                0x20 => {}
                _ => break,
            }
            (text, next) = (later, next + ADVANCE);
        }
        (self.encoder.packets, self.next) = (packets, next);
        text
    }

    /// Takes any whole characters of UTF-8.
    #[inline(never)]
    fn write_any(&mut self, mut text: &[u8]) -> fmt::Result {
        loop {
            match self.write_letters(text) {
                [] => return Ok(()),
                [b'\n', later @ ..] if self.end != 0 => text = later,
                rest => return self.typeset(rest),
            }
            (self.next, self.end) = (0, 0);
            self.at.1 += Font::BUILT_IN.style.line_height;
            self.start_line();
        }
    }

    #[cold]
    #[inline(never)]
    fn typeset(&mut self, text: &[u8]) -> fmt::Result {
        let drawn = if self.end == 0 { 0 } else { self.next - self.at.near().word() };
        (self.next, self.end) = (0, 0);
        let rest = self.rest.get_or_insert_with(|| {
            let mut rest =
                Writer::drawing(&mut self.encoder, &Font::BUILT_IN, self.at, self.command);
            rest.setter.indent(drawn as i32);
            rest
        });
        rest.write_bytes(text)
    }

    #[inline(never)]
    fn write_any_char(&mut self, letter: char) -> fmt::Result {
        self.write_any(letter.encode_utf8(&mut [0; 4]).as_bytes())
    }
}

impl Write for PlainWriter {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        match self.write_letters(piece.as_bytes()) {
            [] => Ok(()),
            rest => self.write_any(rest),
        }
    }

    fn write_char(&mut self, letter: char) -> fmt::Result {
        let Self { command, next, end, .. } = *self;
        if !matches!(letter, ' '..='~') || next >= end {
            return self.write_any_char(letter);
        }
        if letter != ' ' {
            self.encoder.packets.push(ascii_packet(letter.into(), command, next));
        }
        self.next = next + ADVANCE;
        Ok(())
    }
}
