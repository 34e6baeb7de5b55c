//! Palettes joining and leaving the engine.

use super::super::access::VramAccess;
use super::super::entries::MAX_ENTRIES;
use super::super::error::PaletteError;
use super::super::kernel::pass::Pass;
use super::agenda::{Ticket, Work};
use super::layer::Layers;
use super::slot::Slot;
use super::{Palette, Palettes};
use crate::art::Depth;
use crate::clut::Clut;
use crate::color::Color;
use crate::vram::{Allocator, ClutGrid, Cluts, Leases, Machine};

impl<const PALETTES: usize, const COLORS: usize, const LAYERS: usize>
    Palettes<'_, PALETTES, COLORS, LAYERS>
{
    /// Takes charge of a CLUT in VRAM and the spare rows beneath it, and reads them back as the
    /// originals. Effects go on every row. To leave the spare rows out, pass `clut.row(0)`.
    ///
    /// The rows may be permuted before or after. The palette leaves the engine when its art is freed.
    pub fn add<V: VramAccess>(&mut self, gpu: &mut V, clut: Clut) -> Result<Palette, PaletteError> {
        self.read_in(gpu, clut, grid_of(clut))
    }

    /// As [`Self::add`], for all the CLUTs of `art` as one [`Palette`]: those of a map, or of a
    /// picture with a CLUT for each cell. Each effect and family then goes on every one of them.
    pub fn add_all<V: VramAccess>(
        &mut self,
        gpu: &mut V,
        art: &impl AsRef<Cluts>,
    ) -> Result<Palette, PaletteError> {
        self.read_in(gpu, art.as_ref().block(), art.as_ref().grid())
    }

    fn read_in<V: VramAccess>(
        &mut self,
        gpu: &mut V,
        block: Clut,
        grid: ClutGrid,
    ) -> Result<Palette, PaletteError> {
        V::leases().check(block, 0)?;
        let palette = self.insert(V::leases(), block, grid, false)?;
        let pairs = self.slots[usize::from(palette.index)].pairs();
        gpu.read(block.block_rect(), &mut self.originals.pairs()[pairs]);
        Ok(palette)
    }

    /// Makes a palette with VRAM of its own, and `spare_rows` copies beneath it for a family. Up
    /// to 16 `colors` make one for 4-bit art, and up to 256 for 8-bit; the rest is transparent.
    ///
    /// It reaches VRAM with the next [`Self::upload`].
    pub fn create<M: Machine>(
        &mut self,
        vram: &mut Allocator<M>,
        colors: &[Color],
        spare_rows: u16,
    ) -> Result<Palette, PaletteError> {
        let clut = vram.allocate_clut(depth_for(colors)?, spare_rows)?;
        let palette = self
            .insert(M::leases(), clut, grid_of(clut), true)
            .inspect_err(|_| vram.free(clut.family_rect()))?;
        let pairs = self.slots[usize::from(palette.index)].pairs();
        let rows = &mut self.originals.0[2 * pairs.start..2 * pairs.end];
        rows.fill(Color::TRANSPARENT);
        for row in rows.chunks_exact_mut(clut.entries().into()) {
            row[..colors.len()].copy_from_slice(colors);
        }
        Ok(palette)
    }

    /// The same as [`Self::remove`], for a caller that has the allocator at hand and not the GPU.
    pub fn destroy<M: VramAccess + Default>(&mut self, _: &mut Allocator<M>, palette: Palette) {
        self.remove(&mut M::default(), palette);
    }

    /// Takes `palette` out of the engine. One that was created gives its VRAM back. One that was
    /// added is written back without its layers or those over all, unless its art is freed already.
    pub fn remove<V: VramAccess>(&mut self, gpu: &mut V, palette: Palette) {
        self.follow_others(gpu);
        if !V::leases().is_live(palette.clut) {
            return;
        }
        let index = self.find(palette);
        match self.slots[index].owns_vram {
            true => V::leases().abandon(palette.clut),
            false => self.write_original(gpu, index),
        }
        self.forget(index);
    }

    fn write_original<V: VramAccess>(&mut self, gpu: &mut V, index: usize) {
        let slot = &mut self.slots[index];
        let width = slot.width();
        let original = &mut self.originals.pairs()[slot.pairs()];
        let result = &mut self.results.pairs()[slot.pairs()];
        let pass =
            &mut Pass::new(Some(original), result, width, &mut self.scratch, V::accelerator());
        slot.layers = Layers::EMPTY;
        slot.push_onto(pass);
        pass.finish();
        gpu.write_clut(slot.clut, result);
    }

    /// A CLUT of `colors`, as for [`Self::create`], that all who share equal colours have in common.
    ///
    /// There is no [`Palette`] for it, so no holder can change it under the others: only the
    /// layers of [`Palette::ALL`] reach it.
    pub fn share<M: Machine>(
        &mut self,
        vram: &mut Allocator<M>,
        colors: &[Color],
    ) -> Result<Clut, PaletteError> {
        let depth = depth_for(colors)?;
        self.forget_freed(M::leases());
        let equal = self.slots.iter().position(|slot| {
            slot.sharers > 0 && slot.clut.depth() == depth && {
                let original = &self.originals.0[2 * slot.start..2 * slot.end];
                let (given, padding) = original.split_at(colors.len());
                given == colors && padding.iter().all(|&color| color == Color::TRANSPARENT)
            }
        });
        let index = match equal {
            Some(index) => index,
            None => self.create(vram, colors, 0)?.index.into(),
        };
        self.slots[index].sharers += 1;
        Ok(self.slots[index].clut)
    }

    /// Undoes one [`Self::share`]. The last holder's call frees the VRAM.
    ///
    /// # Panics
    ///
    /// If `clut` is not shared.
    pub fn unshare<M: Machine>(&mut self, vram: &mut Allocator<M>, clut: Clut) {
        self.forget_freed(M::leases());
        let shared = self.slots.iter().position(|slot| slot.sharers > 0 && slot.clut == clut);
        let shared = shared.filter(|_| M::leases().is_live(clut));
        let Some(index) = shared else { panic!("that CLUT is not shared") };
        self.slots[index].sharers -= 1;
        if self.slots[index].sharers == 0 {
            vram.free(clut.family_rect());
            self.forget(index);
        }
    }

    fn insert(
        &mut self,
        leases: Leases,
        clut: Clut,
        grid: ClutGrid,
        owns_vram: bool,
    ) -> Result<Palette, PaletteError> {
        self.forget_freed(leases);
        let rect = clut.block_rect();
        let mut live = self.slots.iter().filter(|slot| slot.is_live());
        if live.any(|slot| slot.clut.block_rect().overlaps(rect)) {
            return Err(PaletteError::AlreadyAdded);
        }
        let free = self.slots.iter().position(|slot| !slot.is_live());
        let index = free.ok_or(PaletteError::TooManyPalettes)?;
        let (start, end) = (self.pairs_used, self.pairs_used + rect.area() / 2);
        if end > COLORS / 2 {
            return Err(PaletteError::TooManyColors);
        }
        let (clut, slot) = (leases.watch(clut)?, &mut self.slots[index]);
        (slot.owns_vram, slot.grid, slot.width) = (owns_vram, grid, clut.entries());
        (slot.clut, slot.start, slot.end, slot.ticket) = (clut, start, end, Ticket::new(index));
        let clut = clut.reshaped(grid.depth(), grid.spare_rows());
        slot.tag |= clut.packet_bits();
        let palette = Palette { clut, index: index as u16, tag: slot.tag };
        self.pairs_used = end;
        self.relink(index);
        self.touch(index);
        Ok(palette)
    }

    /// Empties a slot, and closes the gap that its colours leave.
    pub(super) fn forget(&mut self, index: usize) {
        let Slot { start, end, tag, .. } = self.slots[index];
        self.slots[index] = Slot { tag: tag.wrapping_add(1) & 0xFFFF, ..Slot::EMPTY };
        for store in [&mut self.originals, &mut self.results] {
            store.pairs().copy_within(end..self.pairs_used, start);
        }
        self.pairs_used -= end - start;
        for slot in self.slots.iter_mut().filter(|slot| slot.start > start) {
            (slot.start, slot.end) = (slot.start - (end - start), slot.end - (end - start));
        }
        self.agenda.rechain(self.slots.iter_mut().map(|slot| &mut slot.ticket));
        self.relink(index);
    }

    /// Works out afresh which slots are taken, and how slot `changed` and the next follow on from those
    /// before them.
    fn relink(&mut self, changed: usize) {
        self.slots_used = self.slots.iter().rposition(Slot::is_live).map_or(0, |last| last + 1);
        // Only a created palette with no spare rows is safe from `permute` and `Family::write`.
        let is_exposed = |slot: &Slot<LAYERS>| !slot.owns_vram || slot.clut.spare_rows() > 0;
        let exposed = self.slots.iter().any(|slot| slot.is_live() && is_exposed(slot));
        self.agenda.at_rest = if exposed { Work::Watch } else { Work::None };
        self.agenda.recount();
        for index in changed.max(1)..self.slots_used.min(changed + 2) {
            self.slots[index].link = self.slots[index].link_to(&self.slots[index - 1]);
        }
    }
}

fn grid_of(clut: Clut) -> ClutGrid {
    ClutGrid::new(clut.depth(), 1, clut.spare_rows())
}

fn depth_for(colors: &[Color]) -> Result<Depth, PaletteError> {
    match colors.len() {
        0..=16 => Ok(Depth::Four),
        17..=MAX_ENTRIES => Ok(Depth::Eight),
        _ => Err(PaletteError::TooLong),
    }
}
