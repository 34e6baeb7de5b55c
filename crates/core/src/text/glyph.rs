//! What the typesetter asks of a font.

use crate::packet::DrawMode;
use crate::point::Point;

/// The picture of one character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glyph {
    /// What it adds to its page's word of texel and CLUT.
    pub texel: u32,
    /// `height << 16 | width`, which is 0 if it draws nothing.
    pub size: u32,
    /// From the top of the line, where the letter before ended, to its top left corner.
    pub offset: Point,
    /// The pixels that it moves on.
    pub advance: i32,
    /// The number of its [`Page`].
    pub page: u32,
    /// Its class for kerning when it is the first of a pair. Class 0 is never kerned.
    pub first_class: u32,
    /// Its class when it is the second.
    pub second_class: u32,
}

/// The glyphs of a font. Characters are given as their code points.
pub trait Glyphs: Copy {
    /// Whether every glyph's left texel and width are even.
    const ARE_EVEN: bool = true;

    /// Whether [`Self::find_ascii`] passes over the characters that are not plain, which
    /// spares the inner loop a test.
    const FINDS_ONLY_PLAIN: bool = false;

    /// Whether [`Self::find_other`] finds any.
    const FINDS_OTHERS: bool = false;

    /// What is added to the offset of every glyph, so that a table can store those with no sign.
    const ORIGIN: Point = Point::ZERO;

    /// The glyph of `letter`.
    fn find(&self, letter: u32) -> Option<Glyph>;

    /// As [`Self::find`], for the inner loop and a `letter` from `!` to `~`. It may pass over any
    /// glyph, and must pass over those that draw nothing or are not on page 0.
    fn find_ascii(&self, letter: u8) -> Option<Glyph>;

    /// As [`Self::find_ascii`], for a letter of another alphabet or a quotation mark.
    #[inline(always)]
    fn find_other(&self, _letter: u32) -> Option<Glyph> {
        None
    }

    /// A second glyph that is drawn over that of `letter`.
    #[inline(always)]
    fn accent(&self, _letter: u32) -> Option<Glyph> {
        None
    }

    /// The pixels to add between glyphs of these classes.
    #[inline(always)]
    fn kerning(&self, _first_class: u32, _second_class: u32) -> i32 {
        0
    }
}

/// The character that starts a colour code, where those are turned on.
pub const ESCAPE: char = '^';

/// Whether a printable ASCII character never does more than draw itself.
#[inline(always)]
pub const fn is_plain(letter: u8) -> bool {
    letter != b'-' && letter != ESCAPE as u8
}

/// Where one of a font's textures is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct Page {
    /// Its top left texel: `v << 8 | u`.
    pub texel: u16,
    /// Its [`DrawMode::texture_page`].
    pub texture_page: u16,
}

impl Page {
    /// The most that a font has.
    pub const MOST: usize = 8;

    /// The draw mode that selects it.
    #[inline(always)]
    pub const fn mode(self) -> DrawMode {
        DrawMode::of_texture_page(self.texture_page)
    }
}
