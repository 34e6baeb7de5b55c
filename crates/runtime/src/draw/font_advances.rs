//! Making a font of equal cells proportional.

use clutch_core::font;
use clutch_core::text::{Glyph, Glyphs};

use super::built_in_font::BuiltIn;
use super::font::{Font, Source};
use super::font_cells::Cells;
use super::text_output::Setter;

impl<'a> Font<'a> {
    /// Makes a font proportional: the character of each cell moves on by its entry here, in pixels.
    /// The entries for [`Font::BUILT_IN`] start at the space, and an accented letter takes that of
    /// its plain form.
    ///
    /// It panics for a manifest's `[[font]]`, whose letters have widths of their own.
    #[inline]
    #[must_use]
    pub const fn advances(mut self, advances: &'a [u8]) -> Self {
        match self.glyphs {
            Source::Cells(cells) => {
                let cells = Cells { advances, ..cells };
                (self.glyphs, self.style.space) = (Source::Cells(cells), cells.space());
            }
            Source::BuiltIn(_) => {
                (self.glyphs, self.set) = (Source::BuiltIn(advances), set_proportional);
                self.style.space = Proportional(advances).advance(' ' as u32);
            }
            Source::Table(_) => panic!("a [[font]] takes no advances; give it `letter_spacing`"),
        }
        self
    }
}

fn set_proportional(setter: &mut Setter, glyphs: &Source, text: &[u8]) {
    if let &Source::BuiltIn(advances) = glyphs {
        setter.set(&Proportional(advances), text);
    }
}

/// The built-in font with a game's own advances. It is a type apart so that plain text pays nothing for it.
#[derive(Clone, Copy)]
struct Proportional<'a>(&'a [u8]);

impl Proportional<'_> {
    const fn advance(&self, letter: u32) -> i32 {
        let cell = letter.wrapping_sub(font::FIRST as u32) as usize;
        match cell < self.0.len() {
            true => self.0[cell] as i32,
            false => font::WIDTH as i32,
        }
    }
}

impl Glyphs for Proportional<'_> {
    fn find(&self, letter: u32) -> Option<Glyph> {
        let plain = font::accented(letter).map_or(letter, |parts| parts.base.into());
        Some(Glyph { advance: self.advance(plain), ..BuiltIn.find(letter)? })
    }

    #[inline(always)]
    fn find_ascii(&self, letter: u8) -> Option<Glyph> {
        Some(Glyph { advance: self.advance(letter.into()), ..BuiltIn.find_ascii(letter)? })
    }

    fn accent(&self, letter: u32) -> Option<Glyph> {
        BuiltIn.accent(letter)
    }
}
