//! The map of cells in use.

use super::error::VramError;
use super::grid::ClutGrid;
use super::row::{used_in, words_of, Row, UNIT, WORDS};
use super::search::{Search, ROWS};
use crate::art::Depth;
use crate::clut::Clut;
use crate::rect::Rect;

/// Which cells of VRAM are in use: a 16 KiB map, exact in rows and to [`UNIT`] cells in columns.
///
/// Textures fill from the top left. CLUTs fill from the bottom left, side by side, so that many
/// can be moved as one rectangle.
#[derive(Clone, PartialEq, Eq)]
pub struct Vram {
    used: [Row; ROWS],
}

impl Default for Vram {
    fn default() -> Self {
        Self::new()
    }
}

impl Vram {
    /// A map with nothing in use.
    pub const fn new() -> Self {
        Self { used: [[0; WORDS]; ROWS] }
    }

    /// Marks `rect` as the caller's own, and fails if any of it is in use.
    pub fn reserve(&mut self, rect: Rect) -> Result<(), VramError> {
        if !rect.is_valid() {
            return Err(VramError::BadRect);
        }
        if !self.is_free(rect) {
            return Err(VramError::Occupied);
        }
        self.mark(rect, true);
        Ok(())
    }

    /// Gives back a rectangle that was reserved or allocated.
    pub fn free(&mut self, rect: Rect) {
        if rect.is_valid() {
            self.mark(rect, false);
        }
    }

    /// Whether `rect` lies in VRAM and none of it is in use.
    #[inline(never)]
    pub fn is_free(&self, rect: Rect) -> bool {
        let Some(rows) = self.used.get(rect.y.into()..rect.bottom() as usize) else { return false };
        rect.is_valid() && words_of(rect).all(|(word, mask)| used_in(rows, word) & mask == 0)
    }

    /// How many bytes are in use.
    pub fn used_bytes(&self) -> usize {
        let units: u32 = self.used.as_flattened().iter().map(|word| word.count_ones()).sum();
        units as usize * UNIT as usize * 2
    }

    /// Finds room for a frame buffer, or anything else of `width` cells by `height` rows. The
    /// left edge is a multiple of 16, as the GPU's fill needs.
    pub fn allocate(&mut self, width: u16, height: u16) -> Result<Rect, VramError> {
        self.place((width, height), &Search::ANYTHING)
    }

    /// Finds room for `width` by `height` texels, each 1 to 256, within one texture page.
    pub fn allocate_texture(
        &mut self,
        width: u16,
        height: u16,
        depth: Depth,
    ) -> Result<Rect, VramError> {
        self.place((depth.cells(width), height), &Search::texture(width, height, depth)?)
    }

    /// Finds room for a CLUT and `spare_rows` beneath it. Free its [`Clut::family_rect`].
    pub fn allocate_clut(&mut self, depth: Depth, spare_rows: u16) -> Result<Clut, VramError> {
        let rect = self.allocate_cluts(ClutGrid::new(depth, 1, spare_rows))?;
        Clut::new(rect.x, rect.y, depth, spare_rows)
    }

    /// Finds room for all the CLUTs of `grid`.
    #[inline]
    pub fn allocate_cluts(&mut self, grid: ClutGrid) -> Result<Rect, VramError> {
        self.place(grid.size(), Search::cluts(grid.depth())?)
    }

    fn place(&mut self, size: (u16, u16), search: &Search) -> Result<Rect, VramError> {
        self.find(size, search).inspect(|&rect| self.mark(rect, true))
    }

    /// The first fit for so many cells by so many rows.
    #[inline(always)]
    pub(super) fn find(
        &self,
        (width, height): (u16, u16),
        search: &Search,
    ) -> Result<Rect, VramError> {
        if width == 0 || height == 0 {
            return Err(VramError::BadRect);
        }
        let (x, y) = search.first_fit(&self.used, width, height).ok_or(VramError::Full)?;
        Ok(Rect::new(x, y, width, height))
    }

    #[inline(always)]
    pub(crate) fn mark(&mut self, rect: Rect, used: bool) {
        self.fill(rect, if used { u32::MAX } else { 0 });
    }

    /// It takes bits and not a flag, or the compiler would make a copy of the loops for each value.
    #[inline(never)]
    fn fill(&mut self, rect: Rect, bits: u32) {
        let Some(rows @ [_, ..]) = self.used.get_mut(rect.y.into()..rect.bottom() as usize) else {
            return;
        };
        for (word, mask) in words_of(rect) {
            rows.iter_mut().for_each(|row| row[word] = row[word] & !mask | bits & mask);
        }
    }
}
