//! How text is laid out and coloured.

use super::glyph::Page;
use crate::clut::Clut;

/// How text is laid out. Lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// The width that lines wrap at, or [`Self::UNWRAPPED`].
    pub width: i32,
    /// How many halves of a line lie to the left of where it is aligned: 0, 1 or 2.
    pub halves_left: i32,
    /// From one line to the next.
    pub line_height: i32,
    /// The width of a space.
    pub space: i32,
    /// From one tab stop to the next.
    pub tab: i32,
    /// No glyph has a pixel further than this from its place, either way.
    pub reach: i32,
    /// How many characters show.
    pub revealed: i32,
    /// Whether `^` starts a colour code.
    pub has_color_codes: bool,
}

impl Style {
    /// The width of text that breaks only at `\n`.
    pub const UNWRAPPED: i32 = i32::MAX;

    /// All of the text, aligned left, with no wrapping and no colour codes.
    pub const fn new(line_height: i32, space: i32, reach: i32) -> Self {
        let (width, revealed, has_color_codes) = (Self::UNWRAPPED, i32::MAX, false);
        Self {
            width,
            halves_left: 0,
            line_height,
            space,
            tab: 4 * space,
            reach,
            revealed,
            has_color_codes,
        }
    }
}

/// What a font's packets are made of.
#[derive(Clone, Copy, Debug)]
pub struct Paint {
    /// Its textures.
    pub pages: [Page; Page::MOST],
    /// Its colours, a row for each.
    pub clut: Clut,
    /// The word of texel and CLUT that text starts with.
    texel: u32,
}

impl Paint {
    /// For a font whose first texture is `page`, in the first row of `clut`.
    pub const fn new(page: Page, clut: Clut) -> Self {
        Self { pages: [page; Page::MOST], clut, texel: clut.packet_bits() | page.texel as u32 }
    }

    /// Has text start in another row.
    #[inline]
    pub const fn set_row(&mut self, row: u16) {
        self.texel = self.texel & 0xFFFF | self.clut.row(row).packet_bits();
    }

    #[inline(always)]
    pub(super) fn texel(&self) -> u32 {
        self.texel
    }
}

/// The room that some text takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extent {
    /// Of its longest line, in pixels.
    pub width: i32,
    /// Its lines times the line height, in pixels.
    pub height: i32,
    /// How many lines it has: at least 1.
    pub lines: usize,
    /// How many characters there are to reveal. Spaces count; line ends and colour codes do not.
    pub letters: usize,
}
