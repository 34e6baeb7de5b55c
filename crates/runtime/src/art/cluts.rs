//! Palettes in VRAM.

use clutch_core::clut::Clut;
use clutch_core::vram::VramError;

use super::{Asset, Depth, Home, PaletteSet, Release};
use crate::{Error, Gpu, Vram};

/// The palettes of some art in VRAM, each beneath the spare rows of the one before.
#[derive(Debug)]
// With the shape apart and last, where no error of a `Result` overlaps it, the compiler still knows
// it once a constant is loaded. A game then links `permute` for that depth alone.
#[repr(C)]
pub struct Cluts {
    /// All the rows, spare ones included.
    all: Clut,
    count: u16,
    spare_rows: u16,
    depth: Depth,
}

impl Cluts {
    pub(super) const NONE: Self =
        Self { all: Clut::NONE, count: 0, spare_rows: 0, depth: Depth::Four };

    /// Finds room for `count` palettes.
    #[inline]
    pub(super) fn allocate(
        vram: &mut Vram,
        depth: Depth,
        count: usize,
        spare_rows: u16,
        home: Home,
    ) -> Result<Self, VramError> {
        if count == 0 || depth == Depth::Sixteen {
            return Ok(Self::NONE);
        }
        // Past either limit it is taller than VRAM all the same.
        let rows = (count.min(1024) * (usize::from(spare_rows) + 1)).min(1024) as u16;
        let all = vram.allocate_clut_at(home, depth, rows - 1)?;
        Ok(Self { all, count: count as u16, spare_rows, depth })
    }

    /// A second handle on the same rows, for textures that are freed together.
    #[inline]
    pub(super) fn share(&self) -> Self {
        Self { ..*self }
    }

    /// The first palette, or [`Clut::NONE`] for 16-bit art.
    #[inline]
    pub fn clut(&self) -> Clut {
        self.all.reshaped(self.depth, self.spare_rows)
    }

    /// How many palettes there are.
    #[inline]
    pub fn palette_count(&self) -> u16 {
        self.count
    }

    /// Palette `number`, counted from 0, with its spare rows. Past the last, it is the last.
    #[inline]
    pub fn palette(&self, number: u16) -> Clut {
        let number = number.min(self.count.saturating_sub(1));
        self.clut().moved_down(number * (self.spare_rows + 1))
    }

    /// Each palette in turn.
    #[inline]
    pub fn palettes(&self) -> impl Iterator<Item = Clut> + '_ {
        (0..self.palette_count()).map(|number| self.palette(number))
    }
}

impl AsRef<Self> for Cluts {
    fn as_ref(&self) -> &Self {
        self
    }
}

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
        if self.count > 0 {
            vram.free(self.all.family_rect());
        }
    }
}
