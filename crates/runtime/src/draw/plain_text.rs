//! Text in the built-in font. Most of it is one line of ASCII, which needs no typesetter.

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
        let (first, viewport) = (self.at.near(), &self.encoder.viewport);
        if viewport.shows(first, first) {
            self.next = first.word();
            self.end = self.next + ((viewport.max - first).raw() & 0xFFFF) + OVERHANG;
        }
        format(self, text);
        if let Some(rest) = &mut self.rest {
            rest.finish(&mut self.encoder);
        }
    }

    #[cold]
    #[inline(never)]
    fn typeset(&mut self, piece: &[u8]) -> fmt::Result {
        let drawn = if self.end == 0 { 0 } else { self.next - self.at.near().word() };
        (self.next, self.end) = (0, 0);
        let rest = self.rest.get_or_insert_with(|| {
            let mut rest =
                Writer::drawing(&mut self.encoder, &Font::BUILT_IN, self.at, self.command);
            rest.setter.indent(drawn as i32);
            rest
        });
        rest.write_bytes(piece)
    }

    #[inline(never)]
    fn write_other(&mut self, letter: char) -> fmt::Result {
        if letter == ' ' && self.next < self.end {
            self.next += ADVANCE;
            return Ok(());
        }
        self.typeset(letter.encode_utf8(&mut [0; 4]).as_bytes())
    }
}

impl Write for PlainWriter {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let Self { command, mut next, end, .. } = *self;
        if next + ADVANCE * piece.len() as u32 > end {
            return self.typeset(piece.as_bytes());
        }
        let (mut packets, mut rest) = (self.encoder.packets.take(), piece.as_bytes());
        while let [letter, later @ ..] = rest {
            match u32::from(*letter) {
                letter @ 0x21..0x7F => packets.push(ascii_packet(letter, command, next)),
                0x20 => {}
                _ => break,
            }
            (rest, next) = (later, next + ADVANCE);
        }
        (self.encoder.packets, self.next) = (packets, next);
        if rest.is_empty() {
            return Ok(());
        }
        self.typeset(rest)
    }

    fn write_char(&mut self, letter: char) -> fmt::Result {
        let Self { command, next, end, .. } = *self;
        if !matches!(letter, '!'..='~') || next >= end {
            return self.write_other(letter);
        }
        self.encoder.packets.push(ascii_packet(letter.into(), command, next));
        self.next = next + ADVANCE;
        Ok(())
    }
}
