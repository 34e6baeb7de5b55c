//! A font, with the way that text is laid out in it.

use clutch_core::clut::Clut;
use clutch_core::text::table::Table;
use clutch_core::text::{Page, Paint, Style};

use super::font_cells::Cells;
use super::grid::Grid;
use super::sprite::Sprite;
use super::text_output::Setter;
use crate::Blend;

/// A font, and how text is laid out in it. It is a small value that owns no VRAM.
///
/// A manifest's `[[font]]` loads as a [`Typeface`](crate::Typeface), which derefs to this.
///
/// `\n` starts a line, `\t` moves on to the next tab stop, and `\r` does nothing. A character that
/// the font lacks shows as `?`, or as a gap if it lacks that too.
///
/// ```no_run
/// use clutch::{Font, Frame, Rgb};
///
/// fn speak(frame: &mut Frame, font: &Font, letters: usize) {
///     let font = font.wrapped(200).centered().color_codes().revealed(letters);
///     frame.text_in(&font, (60, 180), Rgb::NEUTRAL, "Take the ^1brass key^0, and hurry.");
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Font<'a> {
    pub(super) style: Style,
    pub(super) paint: Paint,
    /// Its first texture, whose command the letters take.
    pub(super) sheet: Sprite,
    pub(super) glyphs: Source<'a>,
    /// The typesetter's code for this kind of glyph, so that a game links only the kinds it makes.
    pub(super) set: fn(&mut Setter, &Source, &[u8]),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Source<'a> {
    /// The built-in letters, with any [advances](Font::advances) that they were given.
    BuiltIn(&'a [u8]),
    Cells(Cells<'a>),
    Table(Table<'a>),
}

impl<'a> Font<'a> {
    /// A font from a sheet whose cells are `width` by `height` texels, and hold consecutive
    /// characters from `first`. Its tab stops are four cells apart.
    pub const fn new(sheet: &Sprite, clut: Clut, (width, height): (u16, u16), first: char) -> Self {
        let grid = Grid::new(sheet, width, height);
        let (width, height) = (grid.cell.width() as i32, height as i32);
        let reach =
            if width > grid.cell.height() as i32 { width } else { grid.cell.height() as i32 };
        let (style, cells) =
            (Style::new(height, width, reach), Cells { grid, first, advances: &[] });
        let set = if grid.is_even() { set_cells::<true> } else { set_cells::<false> };
        Self::of(sheet, clut, style, Source::Cells(cells), set)
    }

    pub(super) const fn of(
        sheet: &Sprite,
        clut: Clut,
        style: Style,
        glyphs: Source<'a>,
        set: fn(&mut Setter, &Source, &[u8]),
    ) -> Self {
        Self { style, paint: Paint::new(page(sheet), clut), sheet: *sheet, glyphs, set }
    }

    /// The font of a table that the build wrote, or `None` if that is cut short.
    pub(crate) fn of_table<'s>(
        words: &'a [u32],
        sheets: impl Iterator<Item = &'s Sprite>,
        clut: Clut,
    ) -> Option<Self> {
        let (table, header) = Table::new(words)?;
        let blend =
            |sheet: &Sprite| if header.blends == 1 { sheet.blend(Blend::Average) } else { *sheet };
        let mut sheets = sheets.map(blend);
        let style = Style::new(header.line_height, header.space, header.reach);
        let mut font = Self::of(&sheets.next()?, clut, style, Source::Table(table), set_table);
        font.paint.pages[1..].iter_mut().zip(sheets).for_each(|(own, sheet)| *own = page(&sheet));
        Some(font)
    }

    /// Sets the pixels from one line to the next.
    #[inline]
    #[must_use]
    pub const fn line_height(mut self, line_height: u16) -> Self {
        self.style.line_height = line_height as i32;
        self
    }

    /// Wraps text in a box that is `width` pixels wide, and starts at the position given.
    ///
    /// Lines break at spaces, after hyphens and dashes, and between Chinese or Japanese characters.
    /// A word that is wider than the box breaks where it must.
    #[inline]
    #[must_use]
    pub const fn wrapped(mut self, width: u16) -> Self {
        self.style.width = width as i32;
        self
    }

    /// Puts the middle of each line at the position given, or in the middle of its box.
    #[inline]
    #[must_use]
    pub const fn centered(mut self) -> Self {
        self.style.halves_left = 1;
        self
    }

    /// Ends each line just left of the position given, as for a score, or at the end of its box.
    #[inline]
    #[must_use]
    pub const fn right_aligned(mut self) -> Self {
        self.style.halves_left = 2;
        self
    }

    /// Draws in another row of its CLUT, such as one of a manifest's `colors`. Past the last, it is
    /// the last.
    #[inline]
    #[must_use]
    pub const fn row(mut self, row: u16) -> Self {
        self.paint.set_row(row);
        self
    }

    /// Has `^1` to `^9` in the text change to that [row](Self::row), and `^0` back to the one that
    /// it started in. `^^` draws one `^`.
    #[inline]
    #[must_use]
    pub const fn color_codes(mut self) -> Self {
        self.style.has_color_codes = true;
        self
    }

    /// Draws only the first `letters` characters, each where it is in the whole text.
    /// [`Self::measure`] says how many there are.
    #[inline]
    #[must_use]
    pub const fn revealed(mut self, letters: usize) -> Self {
        self.style.revealed = if letters < i32::MAX as usize { letters as i32 } else { i32::MAX };
        self
    }
}

const fn page(sheet: &Sprite) -> Page {
    Page { texel: sheet.texel as u16, texture_page: sheet.texture_page() }
}

fn set_cells<const EVEN: bool>(setter: &mut Setter, glyphs: &Source, text: &[u8]) {
    if let &Source::Cells(Cells { grid, first, advances }) = glyphs {
        setter.set(&Cells::<EVEN> { grid, first, advances }, text);
    }
}

fn set_table(setter: &mut Setter, glyphs: &Source, text: &[u8]) {
    if let Source::Table(table) = glyphs {
        setter.set(table, text);
    }
}
