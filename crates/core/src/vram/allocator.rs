//! The allocator that a game uses.

use core::cell::RefCell;
use core::marker::PhantomData;

use super::error::VramError;
use super::grid::ClutGrid;
use super::lease::Leases;
use super::map::Vram;
use super::search::Search;
use crate::art::{Depth, Home};
use crate::clut::Clut;
use crate::rect::Rect;

/// What has the VRAM: the console, or an array in a host test.
pub trait Machine {
    /// The leases on its VRAM, which are the same at every call.
    fn leases() -> Leases;

    /// Copies the colours of `clut` to each of its spare rows.
    fn fill_spare_rows(clut: Clut);
}

/// Hands out the VRAM of `M`: a 16 KiB map of what is in use.
///
/// Textures fill from the top left, and CLUTs from the bottom left. It never hands out cells that a
/// manifest of the program lists in `reserve`. Once rows are freed, no [`Clut`] that it made for
/// them can write there again.
pub struct Allocator<M> {
    map: RefCell<Vram>,
    /// How many leases it has granted on rows that it found.
    claims: u32,
    machine: PhantomData<fn() -> M>,
}

impl<M> Clone for Allocator<M> {
    fn clone(&self) -> Self {
        Self { map: self.map.clone(), ..*self }
    }
}

impl<M: Machine> Default for Allocator<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Machine> Allocator<M> {
    /// One with nothing in use.
    pub const fn new() -> Self {
        Self { map: RefCell::new(Vram::new()), claims: 0, machine: PhantomData }
    }

    /// Marks `rect` as the game's own. It fails if any of it is in use, but for the cells that a
    /// manifest reserves, which are the game's already.
    pub fn reserve(&mut self, rect: Rect) -> Result<(), VramError> {
        self.map_for_game().reserve(rect)
    }

    /// Gives back a rectangle that was reserved or allocated.
    #[inline(never)]
    pub fn free(&mut self, rect: Rect) {
        if rect.is_valid() {
            self.change_hands(rect, false);
        }
    }

    /// Whether `rect` lies in VRAM and none of it is in use.
    pub fn is_free(&self, rect: Rect) -> bool {
        self.inspect(|map| map.is_free(rect))
    }

    /// How many bytes are in use.
    pub fn used_bytes(&self) -> usize {
        self.inspect(Vram::used_bytes)
    }

    /// Finds room for a frame buffer, or anything else of `width` cells by `height` rows. The
    /// left edge is a multiple of 16, as the GPU's fill needs.
    pub fn allocate(&mut self, width: u16, height: u16) -> Result<Rect, VramError> {
        self.take(Rect::new(Home::ANYWHERE.x, Home::ANYWHERE.y, width, height), &Search::ANYTHING)
    }

    /// Finds room for `width` by `height` texels, each 1 to 256, within one texture page.
    pub fn allocate_texture(
        &mut self,
        width: u16,
        height: u16,
        depth: Depth,
    ) -> Result<Rect, VramError> {
        self.allocate_texture_at(Home::ANYWHERE, (width, height), depth)
    }

    /// As [`Self::allocate_texture`], but at `home` if that is free.
    #[inline(always)]
    pub fn allocate_texture_at(
        &mut self,
        home: Home,
        (width, height): (u16, u16),
        depth: Depth,
    ) -> Result<Rect, VramError> {
        let wanted = Rect::new(home.x, home.y, depth.cells(width), height);
        self.take(wanted, &Search::texture(width, height, depth)?)
    }

    /// Finds room for a CLUT and `spare_rows` beneath it, which the caller must fill. Free its
    /// [`Clut::family_rect`].
    pub fn allocate_clut(&mut self, depth: Depth, spare_rows: u16) -> Result<Clut, VramError> {
        self.allocate_grid_at(Home::ANYWHERE, ClutGrid::new(depth, 1, spare_rows))
    }

    /// Finds room for all of `grid`, at `home` if that is free, and gives it one lease.
    #[inline(always)]
    pub(super) fn allocate_grid_at(
        &mut self,
        home: Home,
        grid: ClutGrid,
    ) -> Result<Clut, VramError> {
        let (width, height) = grid.size();
        let wanted = Rect::new(home.x & !15, home.y, width, height);
        let rect = self.take(wanted, Search::cluts(grid.depth())?)?;
        let block = Clut::filling(rect, grid.depth()).widened(grid.column_shift());
        let clut = M::leases().grant(block).inspect_err(|_| self.free(rect))?;
        self.claims = self.claims.wrapping_add(1);
        Ok(clut)
    }

    /// Takes on a CLUT that something else put at (`x`, `y`), reserves `spare_rows` beneath it, and
    /// copies it to them. Its own row may be marked already; the rows beneath must be free.
    pub fn adopt_clut(
        &mut self,
        x: u16,
        y: u16,
        depth: Depth,
        spare_rows: u16,
    ) -> Result<Clut, VramError> {
        let (clut, map) = (Clut::new(x, y, depth, spare_rows)?, self.map_for_game());
        if spare_rows > 0 && !map.is_free(Rect::new(x, y + 1, clut.entries(), spare_rows)) {
            return Err(VramError::NoRoomBeneath);
        }
        let clut = M::leases().find_or_grant(clut)?;
        map.mark(clut.family_rect(), true);
        M::fill_spare_rows(clut);
        Ok(clut)
    }

    /// The plain map, for marking the screen's cells before anything is allocated.
    #[doc(hidden)]
    #[inline(always)]
    pub fn map(&mut self) -> &mut Vram {
        self.map.get_mut()
    }

    /// Takes `wanted` if it is free, and otherwise the first place of its size that `search` finds.
    #[inline(never)]
    fn take(&mut self, wanted: Rect, search: &Search) -> Result<Rect, VramError> {
        let map = self.map.get_mut();
        M::leases().update(map);
        let rect = if map.is_free(wanted) {
            wanted
        } else {
            map.find((wanted.width, wanted.height), search)?
        };
        self.change_hands(rect, true);
        Ok(rect)
    }

    /// Taking cells can end leases too, since a game may have freed everything by starting a new
    /// allocator. But if this one has made every claim, no lease lies in its free cells.
    #[inline(never)]
    fn change_hands(&mut self, rect: Rect, used: bool) {
        if !used || self.claims != M::leases().claims() {
            M::leases().end_within(rect);
        }
        self.map.get_mut().mark(rect, used);
    }

    fn inspect<R>(&self, look: impl FnOnce(&Vram) -> R) -> R {
        let map = &mut *self.map.borrow_mut();
        M::leases().update(map);
        look(map)
    }

    /// The map with the reserved cells unmarked. They are marked again before its next use.
    fn map_for_game(&mut self) -> &mut Vram {
        let map = self.map.get_mut();
        M::leases().update(map);
        M::leases().reserved().for_each(|rect| map.mark(rect, false));
        map
    }
}
