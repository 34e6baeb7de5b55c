//! Palettes in VRAM.

use clutch_core::clut::Clut;
use clutch_core::color::Color;
use clutch_core::rect::Rect;
use clutch_core::vram::{Vram, VramError};

use super::{claim, filled, Asset, Depth, Home, PaletteSet, Release};
use crate::{Error, Gpu};

/// The palettes of some art in VRAM, each beneath the spare rows of the one before.
#[derive(Debug)]
pub struct Cluts {
    first: Clut,
    /// All the rows, spare ones included.
    rect: Rect,
}

impl Cluts {
    pub(super) const NONE: Self = Self { first: Clut::NONE, rect: Rect::new(0, 0, 0, 0) };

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
        let rect = match claim(vram, Home { x: home.x & !15, ..home }, depth.entries(), rows) {
            Some(rect) => rect,
            None => vram.allocate_clut_rows(depth, rows)?,
        };
        Ok(Self { first: Clut::new(rect.x, rect.y, depth, spare_rows)?, rect })
    }

    /// A second handle on the same rows, for textures that are freed together.
    #[inline]
    pub(super) fn share(&self) -> Self {
        Self { ..*self }
    }

    /// The first palette, or [`Clut::NONE`] for 16-bit art.
    #[inline]
    pub fn clut(&self) -> Clut {
        self.first
    }

    /// How many palettes there are.
    #[inline]
    pub fn palette_count(&self) -> u16 {
        self.rect.height / (self.first.spare_rows() + 1)
    }

    /// Palette `number`, counted from 0, with its spare rows. Past the last, it is the last.
    #[inline]
    pub fn palette(&self, number: u16) -> Clut {
        let stride = u32::from(self.first.spare_rows()) + 1;
        let last = u32::from(self.rect.height).saturating_sub(stride);
        self.first.moved_down((u32::from(number) * stride).min(last) as u16)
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
        let count = (self.colors.len() + (1 << shift) - 1) >> shift;
        let cluts = Cluts::allocate(vram, self.depth, count, self.spare_rows, self.home)?;
        filled(cluts, vram, |cluts, _| {
            let (mut row, mut colors): (_, &[Color]) = (cluts.first.rect(), self.colors);
            while u32::from(row.y) < cluts.rect.bottom() {
                let (own, rest) = colors.split_at_checked(1 << shift).ok_or(Error::WrongLength)?;
                gpu.load_image(row, own)?;
                (row.y, colors) = (row.y + 1 + self.spare_rows, rest);
            }
            Ok(())
        })
    }
}

impl Release for Cluts {
    #[inline]
    fn release(self, vram: &mut Vram) {
        vram.free(self.rect);
    }
}
