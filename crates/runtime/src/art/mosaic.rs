//! Pictures larger than a texture page, in VRAM.

use clutch_core::clut::Clut;
use clutch_core::point::Point;
use clutch_core::vram::VramError;

use super::texture::load_all;
use super::{
    filled, Asset, CellMap, CellPicture, Cluts, Picture, Release, Texture, Textures, PAGE_TEXELS,
};
use crate::{Error, Gpu, Vram};

/// A [`Picture`] or a [`CellPicture`] in VRAM. It draws with one call, as a sprite does.
///
/// ```no_run
/// use clutch::{art::Mosaic, Frame, Rgb};
///
/// fn draw_with_reflection(frame: &mut Frame, hills: &Mosaic) {
///     let top = hills.crop(0, 0, 320, 160);
///     frame.sprite(&top, (0, 0), hills.clut());
///     frame.sprite(&top.flip(false, true).tint(Rgb::hex(0x405070)), (0, 160), hills.clut());
/// }
/// ```
#[derive(Debug)]
pub struct Mosaic {
    width: u16,
    height: u16,
    pub(super) cells: CellMap,
    pub(super) textures: Textures<{ Picture::MAX_PIECES }>,
}

impl Mosaic {
    /// One with no pieces loaded yet, if so many could ever fit.
    pub(super) fn empty(width: u16, height: u16) -> Result<Self, VramError> {
        match Picture::corners(width, height).nth(Picture::MAX_PIECES) {
            Some(_) => Err(VramError::Full),
            None => Ok(Self { width, height, cells: CellMap::PLAIN, textures: Textures::EMPTY }),
        }
    }

    pub(crate) fn of(size: (u16, u16), textures: Textures<{ Picture::MAX_PIECES }>) -> Self {
        Self { width: size.0, height: size.1, cells: CellMap::PLAIN, textures }
    }

    /// The same, with a palette for each cell.
    #[doc(hidden)]
    #[inline]
    pub fn with_cells(self, cells: CellMap) -> Self {
        Self { cells, ..self }
    }

    /// The width in texels.
    #[inline]
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The height in texels.
    #[inline]
    pub fn height(&self) -> u16 {
        self.height
    }

    /// Its first palette, or [`Clut::NONE`] for 16-bit art.
    ///
    /// Draw a picture that has cells with this, or one of its [rows](Clut::row). Each cell then
    /// takes the same row of its own palette.
    #[inline]
    pub fn clut(&self) -> Clut {
        self.textures.clut()
    }

    /// Palette `number`, counted from 0, with its spare rows. Past the last, it is the last.
    #[inline]
    pub fn palette(&self, number: u16) -> Clut {
        self.cluts().palette(number)
    }

    /// All its palettes.
    #[inline]
    pub fn cluts(&self) -> &Cluts {
        self.textures.cluts()
    }

    /// Each piece, and where its top left corner is in the picture.
    pub fn pieces(&self) -> impl Iterator<Item = (Point, &Texture)> {
        let (width, height, mut corner) = (self.width, self.height, (0, 0));
        self.textures.iter().map_while(move |texture| {
            let (x, y) = corner;
            corner =
                if x + PAGE_TEXELS < width { (x + PAGE_TEXELS, y) } else { (0, y + PAGE_TEXELS) };
            (y < height && x < width).then_some((Point::wrapping(x.into(), y.into()), texture))
        })
    }
}

impl AsRef<Cluts> for Mosaic {
    fn as_ref(&self) -> &Cluts {
        self.cluts()
    }
}

impl Asset for Picture<'_> {
    type Loaded = Mosaic;

    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<Mosaic, Error> {
        filled(Mosaic::empty(self.width, self.height)?, vram, |mosaic, vram| {
            load_all(self.pieces, &mut mosaic.textures.0, gpu, vram)
        })
    }
}

impl Asset for CellPicture<'_> {
    type Loaded = Mosaic;

    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<Mosaic, Error> {
        Ok(self.picture.load(gpu, vram)?.with_cells(self.cells))
    }
}

impl Release for Mosaic {
    fn release(self, vram: &mut Vram) {
        self.textures.release(vram);
    }
}
