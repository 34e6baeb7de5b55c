//! Art whose spare rows are filled as it loads.

use clutch_core::color::Color;
use clutch_core::palette::Family;
use clutch_core::rect::Rect;
use clutch_core::vram::VramError;

use super::{filled, Asset, Cluts, Release, Varied};
use crate::{Error, Gpu, Vram};

/// The console makes the rows.
impl<A: Asset<Loaded: AsRef<Cluts> + Release>> Asset for Varied<A, Family<'_>> {
    type Loaded = A::Loaded;

    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<A::Loaded, Error> {
        filled(self.base.load(gpu, vram)?, vram, |loaded, _| {
            Ok(loaded.as_ref().palettes().try_for_each(|clut| self.variants.write(gpu, clut))?)
        })
    }
}

/// The rows were made in advance, so the program needs none of the effects' code.
impl<A: Asset<Loaded: AsRef<Cluts> + Release>> Asset for Varied<A, &[Color]> {
    type Loaded = A::Loaded;

    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<A::Loaded, Error> {
        filled(self.base.load(gpu, vram)?, vram, |loaded, _| {
            write_rows(loaded.as_ref(), self.variants, gpu)
        })
    }
}

fn write_rows(cluts: &Cluts, colors: &[Color], gpu: &mut Gpu) -> Result<(), Error> {
    let each = colors.len().checked_div(cluts.palette_count().into()).ok_or(VramError::NoClut)?;
    cluts.palettes().zip(colors.chunks(each.max(1))).try_for_each(|(clut, colors)| {
        let rows = colors.len() / usize::from(clut.entries());
        if rows > clut.spare_rows().into() {
            return Err(VramError::NoRoomBeneath.into());
        }
        gpu.load_image(Rect { height: rows as u16, ..clut.row(1).rect() }, colors)
    })
}
