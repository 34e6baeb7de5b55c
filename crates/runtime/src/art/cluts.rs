//! Putting palettes in VRAM.

use clutch_core::vram::Cluts;

use super::{Asset, Depth, PaletteSet, Release};
use crate::{Error, Gpu, Vram};

impl Asset for PaletteSet<'_> {
    type Loaded = Cluts;

    #[inline]
    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<Cluts, Error> {
        let shift = if self.depth == Depth::Four { 4 } else { 8 };
        let count = self.colors.len() >> shift;
        if self.depth != Depth::Sixteen && count << shift != self.colors.len() {
            return Err(Error::WrongLength);
        }
        let cluts = Cluts::allocate(vram, self.depth, count, self.spare_rows, self.home)?;
        for (clut, colors) in cluts.palettes().zip(self.colors.chunks_exact(1 << shift)) {
            gpu.fill_rows(clut, colors);
        }
        Ok(cluts)
    }
}

impl Release for Cluts {
    #[inline]
    fn release(self, vram: &mut Vram) {
        if self.palette_count() > 0 {
            vram.free(self.rect());
        }
    }
}
