//! A manifest's fonts, in VRAM.

use core::ops::Deref;

use clutch_core::clut::Clut;
use clutch_core::color::Color;

use super::{Asset, Cluts, Release, Sheet, Textures, Varied};
use crate::{Error, Font, Gpu, Vram};

/// A font as it is stored in an executable. It loads as a [`Typeface`].
#[derive(Clone, Copy, Debug)]
pub struct FontArt<'a, const PAGES: usize> {
    /// Its textures, and a row for each further colour.
    pub pages: Varied<Sheet<'a, PAGES>, &'a [Color]>,
    /// Its table of glyphs, which starts on a word.
    #[doc(hidden)]
    pub table: &'a [u16],
}

impl<const PAGES: usize> FontArt<'_, PAGES> {
    /// The colours that a palette engine needs for all of its rows.
    pub const fn palette_room(&self) -> usize {
        self.pages.palette_room()
    }
}

/// A font in VRAM, with as many textures as its glyphs take. It derefs to a [`Font`].
///
/// ```no_run
/// use clutch::art::FontArt;
/// use clutch::{Console, Error, Rgb};
///
/// fn show_title(console: &mut Console, art: &FontArt<1>) -> Result<(), Error> {
///     let typeface = console.load(art)?;
///     console.frame().text_in(&typeface.centered(), (160, 60), Rgb::NEUTRAL, "Press Start");
///     console.free(typeface);
///     Ok(())
/// }
/// ```
#[derive(Debug)]
pub struct Typeface<'a, const PAGES: usize = 1> {
    font: Font<'a>,
    pages: Textures<PAGES>,
}

impl<'a, const PAGES: usize> Typeface<'a, PAGES> {
    /// Joins a table that the build wrote to its textures.
    #[doc(hidden)]
    pub fn from_parts(table: &'a [u32], pages: Textures<PAGES>) -> Self {
        let font = Font::of_table(table, pages.iter().map(|page| &**page), pages.clut());
        Self { font: font.expect("a font's table is cut short"), pages }
    }

    /// Its first colour, with the others in the rows beneath. It takes effects as any CLUT does.
    #[inline]
    pub fn clut(&self) -> Clut {
        self.pages.clut()
    }
}

impl<'a, const PAGES: usize> Deref for Typeface<'a, PAGES> {
    type Target = Font<'a>;

    #[inline]
    fn deref(&self) -> &Font<'a> {
        &self.font
    }
}

impl<const PAGES: usize> AsRef<Cluts> for Typeface<'_, PAGES> {
    fn as_ref(&self) -> &Cluts {
        self.pages.cluts()
    }
}

impl<'a, const PAGES: usize> Asset for FontArt<'a, PAGES> {
    type Loaded = Typeface<'a, PAGES>;

    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<Self::Loaded, Error> {
        let table = bytemuck::try_cast_slice(self.table).map_err(|_| Error::WrongLength)?;
        Ok(Typeface::from_parts(table, self.pages.load(gpu, vram)?))
    }
}

impl<const PAGES: usize> Release for Typeface<'_, PAGES> {
    fn release(self, vram: &mut Vram) {
        self.pages.release(vram);
    }
}
