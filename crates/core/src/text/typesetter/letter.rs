//! Setting one character of any kind.

use super::{rectangle, Typesetter};
use crate::hint::rarely;
use crate::text::glyph::{Glyph, Glyphs, Page, ESCAPE};
use crate::text::letters;
use crate::text::output::Output;

/// No character before this is Chinese or Japanese.
const FIRST_CJK: u32 = 0x3000;
const ZERO_WIDTH_SPACE: u32 = 0x200B;

impl<O: Output> Typesetter<'_, O> {
    /// Sets any one character, and returns the text after it.
    #[inline(never)]
    pub(super) fn set_one<'t, G: Glyphs>(&mut self, glyphs: &G, text: &'t [u8]) -> &'t [u8] {
        let mut bytes = text.iter();
        let Some(mut letter) = letters::next(&mut bytes) else { return &[] };
        let (mut rest, escape) = (bytes.as_slice(), u32::from(ESCAPE));
        if core::mem::take(&mut self.is_escaped) {
            if let digit @ 0..=9 = letter.wrapping_sub('0'.into()) {
                let row = self.paint.clut.row(digit as u16).packet_bits();
                let clut = if digit == 0 { self.paint.texel() & !0xFFFF } else { row };
                self.texel = self.texel & 0xFFFF | clut;
                return rest;
            }
            // It was no code after all, so the escape is drawn, and once if it is doubled.
            if letter != escape {
                (letter, rest) = (escape, text);
            }
        } else if letter == escape && self.style.has_color_codes {
            self.is_escaped = true;
            return rest;
        }
        if letter > ' '.into() && letter != ZERO_WIDTH_SPACE || !self.set_blank(letter, rest.len())
        {
            self.set_letter(glyphs, letter, [text.len(), rest.len()]);
        }
        rest
    }

    /// Sets a space, a tab or the end of a line, and says whether `letter` is one.
    #[inline(never)]
    fn set_blank(&mut self, letter: u32, bytes_left: usize) -> bool {
        match char::from_u32(letter) {
            Some('\n') => {
                self.line.end_here(bytes_left);
                self.wrap();
            }
            Some(' ') => {
                self.line.add_gap(self.style.space, bytes_left);
                self.to_reveal -= 1;
            }
            Some('\r') => return true,
            Some('\t') => {
                let past = self.line.x.checked_rem(self.style.tab).unwrap_or(0);
                self.line.add_gap(self.style.tab - past, bytes_left);
                self.to_reveal -= 1;
            }
            _ if letter == ZERO_WIDTH_SPACE => self.line.allow_break(bytes_left),
            _ => return false,
        }
        self.first_class = 0;
        true
    }

    /// `bytes_left` counts them before the letter and after it.
    #[inline(always)]
    fn set_letter<G: Glyphs>(&mut self, glyphs: &G, letter: u32, bytes_left: [usize; 2]) {
        let glyph = match glyphs.find(letter) {
            Some(glyph) => glyph,
            None if letters::is_invisible(letter) => return,
            None => {
                rarely();
                let gap = Glyph { advance: self.style.space, ..Glyph::default() };
                let stand_in = Some(letters::stand_in(letter)).filter(|&it| it != ' ');
                stand_in.and_then(|it| glyphs.find(it.into())).unwrap_or(gap)
            }
        };
        if letter >= FIRST_CJK
            && letters::starts_word(letter)
            && self.opened_at != (self.line.number, self.line.x)
        {
            self.line.allow_break(bytes_left[0]);
        }
        let mut at = self.line.x + glyphs.kerning(self.first_class, glyph.second_class);
        while self.line.x > 0 && at + glyph.advance > self.style.width {
            rarely();
            // A word that is wider than the box breaks where it must.
            if self.line.word.width_before == 0 {
                self.line.end_here(bytes_left[0]);
            }
            let kerning = at - self.line.x;
            self.wrap();
            at = if self.line.x > 0 { self.line.x + kerning } else { 0 };
        }
        self.draw::<G>(&glyph, at);
        if let Some(accent) = glyphs.accent(letter) {
            self.draw::<G>(&accent, at);
        }
        let follows_letter = self.line.x != self.line.word.x;
        (self.line.x, self.first_class) = (at + glyph.advance, glyph.first_class);
        self.to_reveal -= 1;
        if letters::is_dash(letter) && follows_letter {
            self.line.allow_break(bytes_left[1]);
            self.first_class = 0;
        } else if letters::opens(letter) {
            self.opened_at = (self.line.number, self.line.x);
        }
    }

    #[inline(always)]
    fn wrap(&mut self) {
        self.line.wrap(self.style);
        if self.line.number == self.stop_at {
            self.stopped = Some(self.line.word.bytes_left);
        }
    }

    #[inline(always)]
    fn draw<G: Glyphs>(&mut self, glyph: &Glyph, x: i32) {
        if !self.line.shows(x) || self.to_reveal <= 0 || glyph.size == 0 {
            return;
        }
        if glyph.page != self.page {
            let page = self.paint.pages[glyph.page as usize % Page::MOST];
            (self.page, self.texel) = (glyph.page, self.texel & !0xFFFF | u32::from(page.texel));
            self.line.output.set_mode(page.mode());
        }
        let origin = self.line.origin.wrapping_add(G::ORIGIN.raw());
        self.line.output.push(rectangle(glyph, self.command, origin, x, self.texel), G::ARE_EVEN);
    }
}
