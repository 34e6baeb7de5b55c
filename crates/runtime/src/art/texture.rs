//! Textures in VRAM, alone or as a sheet.

use core::ops::Deref;

use clutch_core::clut::Clut;
use clutch_core::rect::Rect;
use clutch_core::vram::VramError;

use super::{filled, Art, Asset, Cluts, Depth, Home, Release, Sheet};
use crate::draw::{Draw, Frame, Position, Sprite};
use crate::{Error, Gpu, Vram};

/// Art in VRAM, with its palettes. It derefs to the [`Sprite`] of the whole image.
///
/// ```no_run
/// use clutch::{Art, Console, Error};
///
/// fn show(console: &mut Console, art: &Art) -> Result<(), Error> {
///     let texture = console.load(art)?;
///     console.frame().sprite(&texture, (40, 100), texture.clut());
///     console.free(texture); // Dropping it would not free its VRAM.
///     Ok(())
/// }
/// ```
#[derive(Debug)]
// This order is kept for the same reason as that of `Cluts`.
#[repr(C)]
pub struct Texture {
    sprite: Sprite,
    cells: Rect,
    pub(crate) cluts: Cluts,
}

impl Texture {
    pub(crate) const EMPTY: Self = Self {
        sprite: Sprite::new(0, 0, 0, 0, Depth::Four),
        cells: Rect::new(0, 0, 0, 0),
        cluts: Cluts::NONE,
    };

    /// A second handle to the same VRAM. Both must be freed together, or only one.
    #[inline]
    pub(crate) fn share(&self) -> Self {
        Self { sprite: self.sprite, cells: self.cells, cluts: self.cluts.share() }
    }

    /// Finds room for its texels.
    #[inline]
    pub(crate) fn allocate(
        &mut self,
        vram: &mut Vram,
        (width, height): (u16, u16),
        depth: Depth,
        home: Home,
    ) -> Result<Rect, VramError> {
        self.cells = vram.allocate_texture_at(home, (width, height), depth)?;
        self.sprite = Sprite::new(self.cells.x, self.cells.y, width, height, depth);
        Ok(self.cells)
    }

    #[inline]
    fn upload(&mut self, art: &Art, gpu: &mut Gpu, vram: &mut Vram) -> Result<(), Error> {
        gpu.load_image(
            self.allocate(vram, (art.width, art.height), art.depth, art.home)?,
            art.cells,
        )
    }

    /// Its first palette, or [`Clut::NONE`] for 16-bit art.
    #[inline]
    pub fn clut(&self) -> Clut {
        self.cluts.clut()
    }

    /// Palette `number`, counted from 0, with its spare rows. Past the last, it is the last.
    #[inline]
    pub fn palette(&self, number: u16) -> Clut {
        self.cluts.palette(number)
    }

    /// All its palettes.
    #[inline]
    pub fn cluts(&self) -> &Cluts {
        &self.cluts
    }

    /// The cells of VRAM that its texels take.
    #[inline]
    pub fn rect(&self) -> Rect {
        self.cells
    }
}

impl Deref for Texture {
    type Target = Sprite;

    #[inline]
    fn deref(&self) -> &Sprite {
        &self.sprite
    }
}

impl AsRef<Cluts> for Texture {
    fn as_ref(&self) -> &Cluts {
        &self.cluts
    }
}

impl Draw for Texture {
    #[inline(always)]
    fn draw(&self, frame: &mut Frame, at: impl Position, clut: Clut) {
        self.sprite.draw(frame, at, clut);
    }
}

impl Asset for Art<'_> {
    type Loaded = Texture;

    // Inlined, a lone constant's depth and palette count fold away.
    #[inline]
    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<Texture, Error> {
        filled(Texture::EMPTY, vram, |texture, vram| {
            texture.upload(self, gpu, vram)?;
            texture.cluts = self.colors().load(gpu, vram)?;
            Ok(())
        })
    }
}

impl Release for Texture {
    #[inline]
    fn release(self, vram: &mut Vram) {
        vram.free(self.cells);
        self.cluts.release(vram);
    }
}

/// A [`Sheet`] in VRAM. It derefs to an array of textures, which share their palettes.
#[derive(Debug)]
pub struct Textures<const N: usize>(pub(crate) [Texture; N]);

impl<const N: usize> Textures<N> {
    pub(crate) const EMPTY: Self = Self([Texture::EMPTY; N]);

    /// The first palette that they share, or [`Clut::NONE`] for 16-bit art.
    #[inline]
    pub fn clut(&self) -> Clut {
        self.cluts().clut()
    }

    /// Palette `number`, counted from 0, with its spare rows. Past the last, it is the last.
    #[inline]
    pub fn palette(&self, number: u16) -> Clut {
        self.cluts().palette(number)
    }

    /// All the palettes that they share.
    #[inline]
    pub fn cluts(&self) -> &Cluts {
        self.0.first().map_or(&Cluts::NONE, Texture::cluts)
    }
}

/// Loads `arts` into as many of `textures`, all with the palettes of the first.
pub(super) fn load_all(
    arts: &[Art],
    textures: &mut [Texture],
    gpu: &mut Gpu,
    vram: &mut Vram,
) -> Result<(), Error> {
    let mut cluts = Cluts::NONE;
    for (number, (art, texture)) in arts.iter().zip(textures).enumerate() {
        if number == 0 {
            *texture = art.load(gpu, vram)?;
            cluts = texture.cluts.share();
        } else {
            texture.upload(art, gpu, vram)?;
            texture.cluts = cluts.share();
        }
    }
    Ok(())
}

impl<const N: usize> Deref for Textures<N> {
    type Target = [Texture; N];

    #[inline]
    fn deref(&self) -> &[Texture; N] {
        &self.0
    }
}

impl<const N: usize> AsRef<Cluts> for Textures<N> {
    fn as_ref(&self) -> &Cluts {
        self.cluts()
    }
}

impl<const N: usize> Asset for Sheet<'_, N> {
    type Loaded = Textures<N>;

    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<Textures<N>, Error> {
        filled(Textures::EMPTY, vram, |all, vram| load_all(&self.0, &mut all.0, gpu, vram))
    }
}

impl<const N: usize> Release for Textures<N> {
    fn release(self, vram: &mut Vram) {
        self.cluts().share().release(vram);
        self.0.iter().for_each(|texture| vram.free(texture.cells));
    }
}
