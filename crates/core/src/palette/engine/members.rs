//! Palettes joining and leaving the engine.

use super::super::kernel::Pass;
use super::super::{PaletteError, VramAccess, MAX_ENTRIES};
use super::agenda::Ticket;
use super::{Layers, Palette, Palettes, Slot};
use crate::art::Depth;
use crate::clut::Clut;
use crate::color::Color;
use crate::vram::{Vram, VramError};

impl<const PALETTES: usize, const COLORS: usize, const LAYERS: usize>
    Palettes<'_, PALETTES, COLORS, LAYERS>
{
    /// Takes charge of a CLUT in VRAM and the spare rows beneath it, and reads them back as the
    /// originals. Effects go on every row. To leave the spare rows out, pass `clut.row(0)`.
    ///
    /// Nothing else should write those rows afterwards, so permute them first.
    pub fn add(&mut self, gpu: &mut impl VramAccess, clut: Clut) -> Result<Palette, PaletteError> {
        if clut == Clut::NONE {
            return Err(VramError::NoClut.into());
        }
        let palette = self.insert(clut)?;
        let pairs = self.slots[usize::from(palette.index)].pairs();
        gpu.read(clut.family_rect(), &mut self.originals.pairs()[pairs]);
        Ok(palette)
    }

    /// Makes a palette with VRAM of its own, and `spare_rows` copies beneath it for a family. Up
    /// to 16 `colors` make one for 4-bit art, and up to 256 for 8-bit; the rest is transparent.
    ///
    /// It reaches VRAM with the next [`Self::upload`].
    pub fn create(
        &mut self,
        vram: &mut Vram,
        colors: &[Color],
        spare_rows: u16,
    ) -> Result<Palette, PaletteError> {
        let clut = vram.allocate_clut(depth_for(colors)?, spare_rows)?;
        let palette = self.insert(clut).inspect_err(|_| vram.free(clut.family_rect()))?;
        let pairs = self.slots[usize::from(palette.index)].pairs();
        let rows = &mut self.originals.0[2 * pairs.start..2 * pairs.end];
        rows.fill(Color::TRANSPARENT);
        for row in rows.chunks_exact_mut(clut.entries().into()) {
            row[..colors.len()].copy_from_slice(colors);
        }
        Ok(palette)
    }

    /// Undoes [`Self::create`]: forgets `palette`, and frees its VRAM.
    pub fn destroy(&mut self, vram: &mut Vram, palette: Palette) {
        self.forget(self.find(palette));
        vram.free(palette.clut.family_rect());
    }

    /// Undoes [`Self::add`]: writes `palette` back without its layers or those over all, and
    /// forgets it. Call it before the art is freed.
    pub fn remove<V: VramAccess>(&mut self, gpu: &mut V, palette: Palette) {
        let index = self.find(palette);
        let (slot, width) = (&mut self.slots[index], palette.clut.entries().into());
        let original = &mut self.originals.pairs()[slot.pairs()];
        let result = &mut self.results.pairs()[slot.pairs()];
        let pass = &mut Pass::new(Some(original), result, width, &mut self.scratch, V::ACCELERATOR);
        slot.layers = Layers::EMPTY;
        slot.push_onto(pass);
        pass.finish();
        gpu.write_clut(palette.clut, result);
        self.forget(index);
    }

    /// A CLUT of `colors`, as for [`Self::create`], that all who share equal colours have in common.
    ///
    /// There is no [`Palette`] for it, so no holder can change it under the others: only the
    /// layers of [`Palette::ALL`] reach it.
    pub fn share(&mut self, vram: &mut Vram, colors: &[Color]) -> Result<Clut, PaletteError> {
        let depth = depth_for(colors)?;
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
    pub fn unshare(&mut self, vram: &mut Vram, clut: Clut) {
        let shared = self.slots.iter().position(|slot| slot.sharers > 0 && slot.clut == clut);
        let Some(index) = shared else { panic!("that CLUT is not shared") };
        self.slots[index].sharers -= 1;
        if self.slots[index].sharers == 0 {
            vram.free(clut.family_rect());
            self.forget(index);
        }
    }

    fn insert(&mut self, clut: Clut) -> Result<Palette, PaletteError> {
        let rect = clut.family_rect();
        let mut live = self.slots.iter().filter(|slot| slot.is_live());
        if live.any(|slot| slot.clut.family_rect().overlaps(rect)) {
            return Err(PaletteError::AlreadyAdded);
        }
        let free = self.slots.iter().position(|slot| !slot.is_live());
        let index = free.ok_or(PaletteError::TooManyPalettes)?;
        let (start, end) = (self.pairs_used, self.pairs_used + rect.area() / 2);
        if end > COLORS / 2 {
            return Err(PaletteError::TooManyColors);
        }
        let slot = &mut self.slots[index];
        (slot.clut, slot.start, slot.end, slot.ticket) = (clut, start, end, Ticket::new(index));
        let palette = Palette { clut, index: index as u16, generation: slot.generation };
        self.pairs_used = end;
        self.relink();
        self.touch(index);
        Ok(palette)
    }

    /// Empties a slot, and closes the gap that its colours leave.
    fn forget(&mut self, index: usize) {
        let Slot { start, end, generation, .. } = self.slots[index];
        self.slots[index] = Slot { generation: generation.wrapping_add(1), ..Slot::EMPTY };
        for store in [&mut self.originals, &mut self.results] {
            store.pairs().copy_within(end..self.pairs_used, start);
        }
        self.pairs_used -= end - start;
        for slot in self.slots.iter_mut().filter(|slot| slot.start > start) {
            (slot.start, slot.end) = (slot.start - (end - start), slot.end - (end - start));
        }
        self.agenda.rechain(self.slots.iter_mut().map(|slot| &mut slot.ticket));
        self.relink();
    }

    /// Works out afresh which slots are taken, and which follow on from their neighbours.
    fn relink(&mut self) {
        self.slots_used = self.slots.iter().rposition(Slot::is_live).map_or(0, |last| last + 1);
        for index in 1..self.slots_used {
            self.slots[index].link = self.slots[index].link_to(&self.slots[index - 1]);
        }
    }
}

fn depth_for(colors: &[Color]) -> Result<Depth, PaletteError> {
    match colors.len() {
        0..=16 => Ok(Depth::Four),
        17..=MAX_ENTRIES => Ok(Depth::Eight),
        _ => Err(PaletteError::TooLong),
    }
}
