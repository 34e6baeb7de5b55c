//! Putting art in VRAM.

use core::ops::Deref;

pub use clutch_core::art::*;
use clutch_core::clut::Clut;
use clutch_core::point::Point;
use clutch_core::rect::Rect;
use clutch_core::vram::Vram;

use crate::draw::{Draw, Frame, Sprite};
use crate::{Error, Gpu};

/// Something that can be put in VRAM.
pub trait Asset {
    /// What it is once it is there.
    type Loaded;

    /// Finds it room and uploads it. On failure, `vram` is as it was.
    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<Self::Loaded, Error>;
}

/// Something that holds VRAM.
pub trait Release {
    /// Gives the VRAM back.
    fn release(self, vram: &mut Vram);
}

/// Art in VRAM, with its palettes. It derefs to the [`Sprite`] of the whole image.
#[derive(Debug)]
pub struct Texture {
    sprite: Sprite,
    cells: Rect,
    clut: Clut,
}

impl Texture {
    /// Its palette.
    #[inline]
    pub fn clut(&self) -> Clut {
        self.clut
    }
}

impl Deref for Texture {
    type Target = Sprite;

    #[inline]
    fn deref(&self) -> &Sprite {
        &self.sprite
    }
}

impl Draw for Texture {
    #[inline(always)]
    fn draw(&self, frame: &mut Frame, at: Point, clut: Clut) {
        self.sprite.draw(frame, at, clut);
    }
}

impl Asset for Art<'_> {
    type Loaded = Texture;

    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<Texture, Error> {
        let cells = vram.allocate_texture(self.width, self.height, self.depth)?;
        let sprite = Sprite::new(cells.x, cells.y, self.width, self.height, self.depth);
        let mut texture = Texture { sprite, cells, clut: Clut::NONE };
        let mut upload = || {
            if self.depth != Depth::Sixteen {
                texture.clut = vram.allocate_clut(self.depth, self.spare_rows)?;
                let first = self.palettes.get(..self.depth.entries().into());
                gpu.load_image(texture.clut.rect(), first.unwrap_or_default())?;
            }
            gpu.load_image(cells, self.cells)
        };
        match upload() {
            Ok(()) => Ok(texture),
            Err(error) => {
                texture.release(vram);
                Err(error)
            }
        }
    }
}

impl Release for Texture {
    fn release(self, vram: &mut Vram) {
        vram.free(self.cells);
        if self.clut != Clut::NONE {
            vram.free(self.clut.family_rect());
        }
    }
}
