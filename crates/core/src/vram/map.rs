//! The map of cells in use, and the search for room.

use core::ops::Range;

use super::error::VramError;
use super::grid::ClutGrid;
use super::row::{first_gap, is_subset, used_in, words_of, Row, UNIT, WORDS};
use crate::art::{Depth, PAGE_TEXELS};
use crate::clut::Clut;
use crate::rect::{Rect, VRAM_HEIGHT};

const ROWS: usize = VRAM_HEIGHT as usize;
const PAGE_STEP: u16 = 64;
const EVERY_16_CELLS: u32 = 0x1111_1111;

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
        rect.is_valid()
            && words_of(rect).all(|(word, mask)| used_in(self.rows(rect), word, mask) == 0)
    }

    /// How many bytes are in use.
    pub fn used_bytes(&self) -> usize {
        let units: u32 = self.used.as_flattened().iter().map(|word| word.count_ones()).sum();
        units as usize * UNIT as usize * 2
    }

    /// Finds room for a frame buffer, or anything else of `width` cells by `height` rows. The
    /// left edge is a multiple of 16, as the GPU's fill needs.
    pub fn allocate(&mut self, width: u16, height: u16) -> Result<Rect, VramError> {
        self.place(width, height, 0..VRAM_HEIGHT, EVERY_16_CELLS, false)
    }

    /// Finds room for `width` by `height` texels, each 1 to 256, within one texture page.
    pub fn allocate_texture(
        &mut self,
        width: u16,
        height: u16,
        depth: Depth,
    ) -> Result<Rect, VramError> {
        if !(1..=PAGE_TEXELS).contains(&width) || !(1..=PAGE_TEXELS).contains(&height) {
            return Err(VramError::BadTextureSize);
        }
        let cells = depth.cells(width);
        let slack = (depth.cells(PAGE_TEXELS) - cells).min(PAGE_STEP - 1);
        let starts = ((2 << (slack / UNIT)) - 1) * 0x0001_0001;
        self.place(cells, height, 0..PAGE_TEXELS, starts, false)
            .or_else(|_| self.place(cells, height, PAGE_TEXELS..VRAM_HEIGHT, starts, false))
    }

    /// Finds room for a CLUT and `spare_rows` beneath it. Free its [`Clut::family_rect`].
    pub fn allocate_clut(&mut self, depth: Depth, spare_rows: u16) -> Result<Clut, VramError> {
        let rect = self.allocate_cluts(ClutGrid::new(depth, 1, spare_rows))?;
        Clut::new(rect.x, rect.y, depth, spare_rows)
    }

    /// Finds room for all the CLUTs of `grid`.
    #[inline]
    pub fn allocate_cluts(&mut self, grid: ClutGrid) -> Result<Rect, VramError> {
        if grid.depth() == Depth::Sixteen {
            return Err(VramError::NoClut);
        }
        self.place(grid.size().0, grid.size().1, 0..VRAM_HEIGHT, EVERY_16_CELLS, true)
    }

    /// Takes the first fit within `rows`, from the top or the bottom, whose left edge is a bit of
    /// `starts` (the same 32 units, repeated across the row).
    fn place(
        &mut self,
        width: u16,
        height: u16,
        rows: Range<u16>,
        starts: u32,
        from_bottom: bool,
    ) -> Result<Rect, VramError> {
        if width == 0 || height == 0 {
            return Err(VramError::BadRect);
        }
        let band = self.used.get(rows.start.into()..rows.end.into()).unwrap_or_default();
        let tops = (band.len() + 1).saturating_sub(height.into());
        for step in 0..tops {
            let top = if from_bottom { tops - 1 - step } else { step };
            let Some(window) = band.get(top..top + usize::from(height)) else { break };
            // A first fit rests against something in the row just passed, or it would have fitted
            // a step earlier.
            let (passed, edge) = match from_bottom {
                true => (band.get(top + window.len()), window.last()),
                false => (band.get(top.wrapping_sub(1)), window.first()),
            };
            if passed.zip(edge).is_some_and(|(passed, edge)| is_subset(passed, edge)) {
                continue;
            }
            if let Some(unit) = first_gap(window, width.div_ceil(UNIT), starts) {
                let rect = Rect::new(unit * UNIT, rows.start + top as u16, width, height);
                self.mark(rect, true);
                return Ok(rect);
            }
        }
        Err(VramError::Full)
    }

    #[inline(always)]
    fn rows(&self, rect: Rect) -> &[Row] {
        self.used.get(rect.y.into()..rect.bottom() as usize).unwrap_or_default()
    }

    #[inline(always)]
    pub(crate) fn mark(&mut self, rect: Rect, used: bool) {
        self.fill(rect, if used { u32::MAX } else { 0 });
    }

    /// It takes bits and not a flag, or the compiler would make a copy of the loops for each value.
    #[inline(never)]
    fn fill(&mut self, rect: Rect, bits: u32) {
        let rows = self.used.get_mut(rect.y.into()..rect.bottom() as usize).unwrap_or_default();
        for (word, mask) in words_of(rect) {
            rows.iter_mut().for_each(|row| row[word] = row[word] & !mask | bits & mask);
        }
    }
}
