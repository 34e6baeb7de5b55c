//! Setting runs of ordinary letters quickly.

use super::{rectangle, Typesetter};
use crate::hint::rarely;
use crate::text::glyph::{is_plain, Glyphs};
use crate::text::output::Output;

impl<O: Output> Typesetter<'_, O> {
    /// Sets the next piece of the text, which is UTF-8.
    #[inline(always)]
    pub fn set<G: Glyphs>(&mut self, glyphs: &G, text: &[u8]) {
        let rest = self.set_plain(glyphs, text);
        if !rest.is_empty() {
            self.set_rest(glyphs, rest);
        }
    }

    #[inline(never)]
    fn set_rest<G: Glyphs>(&mut self, glyphs: &G, mut text: &[u8]) {
        while !text.is_empty() && self.stopped.is_none() {
            text = self.set_one(glyphs, text);
            // Starting the inner loop for nothing would add half again to each letter of Japanese.
            if text.first().is_some_and(|&first| may_start_run::<G>(first)) {
                text = self.set_plain(glyphs, text);
            }
        }
    }

    /// Sets spaces and letters until one needs more thought, and returns the text from there.
    #[inline(never)]
    fn set_plain<'t, G: Glyphs>(&mut self, glyphs: &G, text: &'t [u8]) -> &'t [u8] {
        if self.is_escaped {
            text
        } else if !self.line.shows(self.line.x) || self.to_reveal <= 0 {
            self.pass_over(glyphs, text)
        } else if self.page == 0 {
            self.run::<G, true>(glyphs, text, self.style.width.min(self.line.end_shown()))
        } else {
            text
        }
    }

    /// As [`Self::set_plain`], for letters that do not show.
    #[inline(never)]
    fn pass_over<'t, G: Glyphs>(&mut self, glyphs: &G, text: &'t [u8]) -> &'t [u8] {
        let (line, width) = (&self.line, self.style.width);
        let will_show = line.x < line.first_shown && line.shown_count > 0 && self.to_reveal > 0;
        self.run::<G, false>(
            glyphs,
            text,
            if will_show { width.min(line.first_shown) } else { width },
        )
    }

    /// The inner loop, which ends before a letter would pass `limit`. It is kept so small that all it
    /// needs stays in registers, since a load takes as long as seven other instructions.
    #[inline(always)]
    fn run<'t, G: Glyphs, const DRAWS: bool>(
        &mut self,
        glyphs: &G,
        text: &'t [u8],
        limit: i32,
    ) -> &'t [u8] {
        let Self { command, texel, mut first_class, mut to_reveal, .. } = *self;
        let (mut x, origin) = (self.line.x, self.line.origin.wrapping_add(G::ORIGIN.raw()));
        let (mut output, mut rest) = (self.line.output.take(), text.iter());
        loop {
            let mut after = rest.clone();
            let Some(first) = after.next().map(|&byte| u32::from(byte)) else { break };
            let glyph = match first {
                0x21..0x7F if G::FINDS_ONLY_PLAIN || is_plain(first as u8) => {
                    glyphs.find_ascii(first as u8)
                }
                0x20 => {
                    x = self.line.word.follow_gap(x, self.style.space, output.mark(), after.len());
                    (rest, first_class, to_reveal) = (after, 0, to_reveal - 1);
                    continue;
                }
                _ => {
                    rarely();
                    other_letter(first as u8, &mut after).and_then(|it| glyphs.find_other(it))
                }
            };
            let Some(glyph) = glyph else { break };
            let at = x + glyphs.kerning(first_class, glyph.second_class);
            if at + glyph.advance > limit || (DRAWS && to_reveal <= 0) {
                break;
            }
            let rectangle = rectangle(&glyph, command, origin, at, texel);
            if DRAWS && !output.try_push(rectangle, G::ARE_EVEN) {
                break;
            }
            (x, first_class) = (at + glyph.advance, glyph.first_class);
            (rest, to_reveal) = (after, to_reveal - 1);
        }
        (self.line.output, self.line.x) = (output, x);
        (self.first_class, self.to_reveal) = (first_class, to_reveal);
        rest.as_slice()
    }
}

/// Whether the inner loop may take a character that starts with the byte `first`.
#[inline(always)]
fn may_start_run<G: Glyphs>(first: u8) -> bool {
    match first {
        b' '..=b'~' => is_plain(first),
        _ => G::FINDS_OTHERS && matches!(first, 0xC2..=0xE2),
    }
}

/// The character that starts with the byte `first`, if no line breaks at it: one of two bytes, as in
/// most alphabets, or one from `‘` to `…`.
#[inline(always)]
fn other_letter(first: u8, rest: &mut core::slice::Iter<u8>) -> Option<u32> {
    match (first, *rest.next()?) {
        (0xC2..0xE0, second) => Some(u32::from(first & 0x1F) << 6 | u32::from(second & 0x3F)),
        (0xE2, 0x80) => Some(u32::from(*rest.next()?) + (0x2000 - 0x80))
            .filter(|it| (0x2018..=0x2026).contains(it)),
        _ => None,
    }
}
