//! Passing text to the typesetter as it is formatted, so that it needs no room of its own.

use core::fmt::{self, Display, Write};
use core::mem::replace;

use super::encoder::Encoder;
use super::font::Font;
use super::text_output::Setter;
use crate::video::rectangles::Rectangles;

/// Pieces up to this long are gathered, since each start of the typesetter costs as much as four letters.
const SHORT: usize = 12;
const MOST_GATHERED: usize = 32;

/// Hands formatted text to the typesetter.
pub struct Writer<'a> {
    pub setter: Setter<'a>,
    font: &'a Font<'a>,
    gathered: [u8; MOST_GATHERED],
    /// A length of 0 beside the zeros of `gathered` would have the compiler call `memset` for both.
    room: usize,
}

impl<'a> Writer<'a> {
    #[inline(always)]
    pub fn new(font: &'a Font, setter: Setter<'a>) -> Self {
        Self { setter, font, gathered: [0; MOST_GATHERED], room: MOST_GATHERED }
    }

    /// One that takes the packets of `encoder`, until [`Self::finish`] gives them back.
    #[inline(always)]
    pub fn drawing(encoder: &mut Encoder, font: &'a Font, at: (i32, i32), command: u32) -> Self {
        encoder.set_mode(font.sheet.mode);
        let (output, viewport) = (Rectangles::new(encoder.packets.take()), &encoder.viewport);
        let (at, window) = (viewport.locate(at), [viewport.min, viewport.max]);
        Self::new(font, Setter::new(output, (&font.style, &font.paint), command, at, window))
    }

    #[inline(never)]
    pub fn finish(&mut self, encoder: &mut Encoder) {
        self.flush();
        if let Some(mode) = self.setter.finish() {
            encoder.mode = mode;
        }
        encoder.packets = self.setter.output().into_packets();
    }

    /// Takes whole characters of UTF-8.
    #[inline(always)]
    pub fn write_bytes(&mut self, piece: &[u8]) -> fmt::Result {
        if piece.len() > SHORT.min(self.room) {
            return self.pass_on(piece);
        }
        let mut room = self.room;
        for &byte in piece {
            self.gathered[room.wrapping_neg() % MOST_GATHERED] = byte;
            room -= 1;
        }
        self.room = room;
        Ok(())
    }

    /// Sets all that is gathered.
    #[inline(always)]
    pub fn flush(&mut self) {
        let length = MOST_GATHERED.wrapping_sub(replace(&mut self.room, MOST_GATHERED));
        if let Some(text @ [_, ..]) = self.gathered.get(..length) {
            (self.font.set)(&mut self.setter, &self.font.glyphs, text);
        }
    }

    #[inline(never)]
    fn pass_on(&mut self, piece: &[u8]) -> fmt::Result {
        self.flush();
        (self.font.set)(&mut self.setter, &self.font.glyphs, piece);
        Ok(())
    }

    #[inline(never)]
    fn write_any_char(&mut self, letter: char) -> fmt::Result {
        self.write_bytes(letter.encode_utf8(&mut [0; 4]).as_bytes())
    }
}

impl Write for Writer<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.write_bytes(piece.as_bytes())
    }

    fn write_char(&mut self, letter: char) -> fmt::Result {
        match letter.is_ascii() && self.room > 0 {
            true => self.write_bytes(&[letter as u8]),
            false => self.write_any_char(letter),
        }
    }
}

/// Writes `text`. Only a `Display` of the game's can fail, and then its text just ends.
#[inline(always)]
pub fn format(writer: &mut dyn Write, text: &dyn Display) {
    // The stable way goes through `fmt::write` once more.
    #[cfg(target_os = "psx")]
    let _ = text.fmt(&mut fmt::Formatter::new(writer, fmt::FormattingOptions::new()));
    #[cfg(not(target_os = "psx"))]
    let _ = write!(writer, "{text}");
}
