//! Drawing and measuring text.

use core::fmt::Display;

use clutch_core::color::Rgb;
use clutch_core::point::Point;
use clutch_core::position::Position;
use clutch_core::text::Extent;

use super::encoder::Encoder;
use super::font::Font;
use super::frame::Frame;
use super::plain_text::PlainWriter;
use super::text_output::Setter;
use super::text_writer::{format, Writer};
use crate::video::packets::Packets;
use crate::video::rectangles::Rectangles;

impl Frame<'_> {
    /// Writes `text`, such as a `&str` or `format_args!`, in [the built-in font](Font::BUILT_IN).
    /// Its letters are 6×8 pixels, and `\n` moves down 10.
    #[inline]
    pub fn text(&mut self, at: impl Position, color: Rgb, text: impl Display) {
        let (at, command) = (at.pixels(), Font::BUILT_IN.sheet.tint(color).command);
        let mut writer = PlainWriter::new(self.encoder.lend(), at, command);
        writer.draw(&text);
        self.encoder.take_back(&mut writer.encoder);
    }

    /// Writes `text` in `font`, with a [tint](super::Sprite::tint): [`Rgb::NEUTRAL`] keeps its colours.
    #[inline]
    pub fn text_in(&mut self, font: &Font, at: impl Position, tint: Rgb, text: impl Display) {
        let (at, command) = (at.pixels(), font.sheet.tint(tint).command);
        self.encoder.with_copy(|encoder| draw(encoder, font, at, command, &text));
    }
}

#[inline(never)]
fn draw(encoder: &mut Encoder, font: &Font, at: (i32, i32), command: u32, text: &dyn Display) {
    let mut writer = Writer::drawing(encoder, font, at, command);
    format(&mut writer, text);
    writer.finish(encoder);
}

impl Font<'_> {
    /// The room that `text` takes, and how many letters it has.
    pub fn measure(&self, text: impl Display) -> Extent {
        self.extent(&text)
    }

    /// The width of the longest line of `text`, in pixels.
    pub fn width(&self, text: impl Display) -> i32 {
        self.measure(text).width
    }

    /// Splits `text` into its first `lines` lines and the rest, as for a page of dialogue. It
    /// panics if `lines` is 0.
    ///
    /// The rest is drawn as any text is, from the font's own row. So if a [colour
    /// code](Self::color_codes) is to hold past the end of a page, write it before each of its words.
    pub fn split<'t>(&self, text: &'t str, lines: usize) -> (&'t str, &'t str) {
        assert!(lines > 0, "a page of text has at least one line");
        let mut setter = self.unseen();
        setter.stop_after(lines);
        (self.set)(&mut setter, &self.glyphs, text.as_bytes());
        let (page, rest) = text.split_at(text.len() - setter.bytes_left().unwrap_or(0));
        // What the line broke at belongs to neither.
        let broke_at: &[char] = if page.ends_with('\n') { &['\r'] } else { &[' ', '\t'] };
        let page = page.strip_suffix('\n').unwrap_or(page);
        (page.trim_end_matches(broke_at), rest)
    }

    #[inline(never)]
    fn extent(&self, text: &dyn Display) -> Extent {
        let mut writer = Writer::new(self, self.unseen());
        format(&mut writer, text);
        writer.flush();
        writer.setter.finish();
        writer.setter.extent()
    }

    /// A typesetter whose text is far beneath the screen.
    fn unseen(&self) -> Setter<'_> {
        let output = Rectangles::new(Packets::NONE);
        Setter::new(output, (&self.style, &self.paint), 0, (0, i32::MAX), [Point::ZERO; 2])
    }
}
