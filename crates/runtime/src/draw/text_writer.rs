//! Passing text to the typesetter as it is formatted, so that it needs no room of its own.

use core::fmt::{self, Display, Write};

use super::font::Font;
use super::text_output::Setter;

/// Pieces up to this long are gathered, since each start of the typesetter costs as much as four letters.
const SHORT: usize = 12;

/// A few characters of printable ASCII. Writing any more, or any others, fails.
pub struct Gathered {
    bytes: [u8; Self::MOST],
    /// A length of 0 beside the zeros of `bytes` would have the compiler call `memset` for both.
    room: usize,
}

impl Gathered {
    const MOST: usize = 32;

    #[inline(always)]
    pub fn new() -> Self {
        Self { bytes: [0; Self::MOST], room: Self::MOST }
    }

    /// Empties it, and returns what it had.
    #[inline(always)]
    pub fn take(&mut self) -> &[u8] {
        let length = Self::MOST.wrapping_sub(core::mem::replace(&mut self.room, Self::MOST));
        self.bytes.get(..length).unwrap_or_default()
    }

    #[inline(always)]
    fn add(&mut self, letters: impl ExactSizeIterator<Item = u32>) -> fmt::Result {
        let mut room = self.room;
        if letters.len() > room {
            return Err(fmt::Error);
        }
        for letter in letters {
            if !(0x20..0x7F).contains(&letter) {
                return Err(fmt::Error);
            }
            self.bytes[room.wrapping_neg() % Self::MOST] = letter as u8;
            room -= 1;
        }
        self.room = room;
        Ok(())
    }
}

impl Write for Gathered {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.add(piece.bytes().map(u32::from))
    }

    fn write_char(&mut self, letter: char) -> fmt::Result {
        self.add(core::iter::once(letter.into()))
    }
}

/// Hands formatted text to the typesetter.
pub struct Writer<'a> {
    pub setter: Setter<'a>,
    font: &'a Font<'a>,
    gathered: Gathered,
}

impl<'a> Writer<'a> {
    #[inline(always)]
    pub fn new(font: &'a Font, setter: Setter<'a>) -> Self {
        Self { setter, font, gathered: Gathered::new() }
    }

    #[inline(always)]
    pub fn write_all(&mut self, text: &dyn Display) {
        // Only a `Display` of the game's can fail, and then its text just ends.
        let _ = format(self, text);
        self.flush();
    }

    #[inline(always)]
    fn flush(&mut self) {
        if let text @ [_, ..] = self.gathered.take() {
            (self.font.set)(&mut self.setter, &self.font.glyphs, text);
        }
    }

    #[inline(never)]
    fn pass_on(&mut self, piece: &str) -> fmt::Result {
        self.flush();
        (self.font.set)(&mut self.setter, &self.font.glyphs, piece.as_bytes());
        Ok(())
    }

    #[inline(never)]
    fn pass_on_char(&mut self, letter: char) -> fmt::Result {
        self.pass_on(letter.encode_utf8(&mut [0; 4]))
    }
}

impl Write for Writer<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        if piece.len() <= SHORT && self.gathered.write_str(piece).is_ok() {
            return Ok(());
        }
        self.pass_on(piece)
    }

    fn write_char(&mut self, letter: char) -> fmt::Result {
        self.gathered.write_char(letter).or_else(|_| self.pass_on_char(letter))
    }
}

#[inline(always)]
pub fn format(writer: &mut dyn Write, text: &dyn Display) -> fmt::Result {
    // The stable way goes through `fmt::write` once more.
    #[cfg(target_os = "psx")]
    return text.fmt(&mut fmt::Formatter::new(writer, fmt::FormattingOptions::new()));
    #[cfg(not(target_os = "psx"))]
    return write!(writer, "{text}");
}
