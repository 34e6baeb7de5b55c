//! The palettes of one asset, in VRAM.

use super::allocator::{Allocator, Machine};
use super::error::VramError;
use super::grid::ClutGrid;
use crate::art::{Depth, Home};
use crate::clut::Clut;
use crate::rect::Rect;

/// The palettes of some art in VRAM, each with its spare rows, arranged as a [`ClutGrid`].
#[derive(Debug)]
// With the shape apart and last, where no error of a `Result` overlaps it, the compiler still knows
// it once a constant is loaded. A game then links `permute` for that depth alone.
#[repr(C)]
pub struct Cluts {
    /// All the rows and columns, spare rows included.
    all: Clut,
    grid: ClutGrid,
}

impl Cluts {
    /// No palettes.
    #[doc(hidden)]
    pub const NONE: Self = Self { all: Clut::NONE, grid: ClutGrid::new(Depth::Four, 0, 0) };

    /// Finds room for `count` palettes, which the caller must fill.
    #[doc(hidden)]
    #[inline]
    pub fn allocate<M: Machine>(
        vram: &mut Allocator<M>,
        depth: Depth,
        count: usize,
        spare_rows: u16,
        home: Home,
    ) -> Result<Self, VramError> {
        if count == 0 || depth == Depth::Sixteen {
            return Ok(Self::NONE);
        }
        let grid = ClutGrid::new(depth, count, spare_rows);
        Ok(Self { all: vram.allocate_grid_at(home, grid)?, grid })
    }

    /// A second handle on the same rows, for textures that are freed together.
    #[doc(hidden)]
    #[inline]
    pub fn share(&self) -> Self {
        Self { ..*self }
    }

    /// The first palette, or [`Clut::NONE`] for 16-bit art.
    #[inline]
    pub fn clut(&self) -> Clut {
        self.all.reshaped(self.grid.depth(), self.grid.spare_rows())
    }

    /// How many palettes there are.
    #[inline]
    pub fn palette_count(&self) -> u16 {
        self.grid.count()
    }

    /// Palette `number`, counted from 0, with its spare rows. Past the last, it is the last.
    #[inline]
    pub fn palette(&self, number: u16) -> Clut {
        let number = number.min(self.palette_count().saturating_sub(1));
        self.clut().moved_by(self.grid.id_offset(number))
    }

    /// Each palette in turn.
    #[inline]
    pub fn palettes(&self) -> impl Iterator<Item = Clut> + '_ {
        (0..self.palette_count()).map(|number| self.palette(number))
    }

    /// How they are arranged.
    #[inline]
    pub fn grid(&self) -> ClutGrid {
        self.grid
    }

    /// The cells of VRAM that they take; empty if there are none.
    #[inline]
    pub fn rect(&self) -> Rect {
        let (width, height) = self.grid.size();
        Rect::new(self.all.x(), self.all.y(), width, height)
    }

    /// All the rows as one, with their lease.
    #[inline]
    pub(crate) fn block(&self) -> Clut {
        self.all
    }
}

impl AsRef<Self> for Cluts {
    fn as_ref(&self) -> &Self {
        self
    }
}
