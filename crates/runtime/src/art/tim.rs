//! TIM files that are parsed on the console, such as those read from a disc.

use clutch_core::clut::PERMUTED_ROWS;
use clutch_core::color::{Color, Rgb};
use clutch_core::rect::Rect;
use clutch_core::tim::{grey_level, Tim};
use clutch_core::vram::VramError;

use super::{filled, Asset, Cluts, Depth, Home, Mosaic, Picture, Texture, PAGE_TEXELS};
use crate::{Error, Gpu, Vram};

/// More palettes than this get no spare rows, since they would take most of VRAM's height.
const MOST_WITH_SPARE_ROWS: usize = 64;

/// A TIM of any size, which loads as a [`Mosaic`].
#[derive(Clone, Copy, Debug)]
pub struct LargeTim<'a>(pub Tim<'a>);

/// A TIM of at most 256×256 texels loads wherever there is room, with five spare rows beneath
/// each of up to 64 palettes. Without pixels it gives an empty texture that has the palettes.
/// Without a CLUT, indexed pixels get one of greys, as in a preview.
impl Asset for Tim<'_> {
    type Loaded = Texture;

    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<Texture, Error> {
        let (depth, size) = shape(self)?;
        filled(Texture::EMPTY, vram, |texture, vram| {
            if !self.pixels.bytes.is_empty() {
                let cells = texture.allocate(vram, size, depth, Home::ANYWHERE)?;
                gpu.load_image(cells, self.pixels.bytes)?;
            }
            texture.cluts = load_palettes(self, depth, gpu, vram)?;
            Ok(())
        })
    }
}

impl Asset for LargeTim<'_> {
    type Loaded = Mosaic;

    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<Mosaic, Error> {
        let (tim, (depth, (width, height))) = (&self.0, shape(&self.0)?);
        filled(Mosaic::empty(width, height)?, vram, |mosaic, vram| {
            let textures = &mut mosaic.textures.0;
            for ((x, y), texture) in Picture::corners(width, height).zip(textures.iter_mut()) {
                let size = ((width - x).min(PAGE_TEXELS), (height - y).min(PAGE_TEXELS));
                let cells = texture.allocate(vram, size, depth, Home::ANYWHERE)?;
                let rows = tim.pixels.bytes.chunks(2 * usize::from(tim.pixels.rect.width));
                for (row, line) in rows.skip(y.into()).zip(cells.y..cells.y + cells.height) {
                    let part = &row[2 * usize::from(depth.cells(x))..][..2 * cells.width as usize];
                    gpu.load_image(Rect { y: line, height: 1, ..cells }, part)?;
                }
            }
            let cluts = load_palettes(tim, depth, gpu, vram)?;
            textures.iter_mut().for_each(|texture| texture.cluts = cluts.share());
            Ok(())
        })
    }
}

fn shape(tim: &Tim) -> Result<(Depth, (u16, u16)), Error> {
    let depth = tim.mode.depth().ok_or(Error::Other("the GPU cannot draw a 24-bit TIM"))?;
    let width = u16::try_from(tim.width()).map_err(|_| VramError::BadTextureSize)?;
    Ok((depth, (width, tim.pixels.rect.height)))
}

fn load_palettes(tim: &Tim, depth: Depth, gpu: &mut Gpu, vram: &mut Vram) -> Result<Cluts, Error> {
    let mut palettes = tim.palettes();
    let count = palettes.clone().count().max(1);
    let spare_rows = if count <= MOST_WITH_SPARE_ROWS { PERMUTED_ROWS } else { 0 };
    let cluts = Cluts::allocate(vram, depth, count, spare_rows, Home::ANYWHERE)?;
    for clut in cluts.palettes() {
        let mut words = [0_u32; 128];
        let row = &mut bytemuck::must_cast_slice_mut(&mut words)[..clut.entries().into()];
        match palettes.next() {
            Some(bytes) => bytemuck::must_cast_slice_mut(row)[..bytes.len()].copy_from_slice(bytes),
            None => fill_with_greys(row),
        }
        gpu.fill_rows(clut, row);
    }
    Ok(cluts)
}

fn fill_with_greys(colors: &mut [Color]) {
    let entries = colors.len();
    for (index, color) in colors.iter_mut().enumerate() {
        let level = grey_level(index, entries);
        *color = Color::from_rgb(Rgb::new(level, level, level));
    }
}
