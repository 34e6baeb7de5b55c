//! Keeping up with what the rest of the game does to the engine's VRAM.

use super::super::access::VramAccess;
use super::colors::reorder;
use super::slot::Slot;
use super::Palettes;
use crate::order::Order;
use crate::rect::Rect;
use crate::vram::Leases;

impl<const PALETTES: usize, const COLORS: usize, const LAYERS: usize>
    Palettes<'_, PALETTES, COLORS, LAYERS>
{
    /// Forgets the palettes whose VRAM was freed, and takes up the rows that others wrote.
    #[inline(always)]
    pub(super) fn follow_others<V: VramAccess>(&mut self, gpu: &mut V) {
        if self.agenda.changes_seen != V::leases().changes() {
            self.follow_changes(gpu);
        }
    }

    #[cold]
    #[inline(never)]
    fn follow_changes<V: VramAccess>(&mut self, gpu: &mut V) {
        self.agenda.changes_seen = V::leases().changes();
        self.forget_freed(V::leases());
        for index in 0..self.slots_used {
            match self.slots[index].grid.count() {
                0 => {}
                1 => self.take_up_rewrite(gpu, index),
                _ => self.take_up_block(gpu, index),
            }
        }
    }

    #[inline(never)]
    pub(super) fn forget_freed(&mut self, leases: Leases) {
        for index in 0..self.slots_used {
            if !leases.is_live(self.slots[index].clut) {
                self.forget(index);
            }
        }
    }

    /// Of many CLUTs, it is not known which were written, so all are read again.
    fn take_up_block<V: VramAccess>(&mut self, gpu: &mut V, index: usize) {
        let Slot { clut, grid, start, end, .. } = self.slots[index];
        if V::leases().take_rewrite(clut).is_none() {
            return;
        }
        let (originals, shown) = (self.originals.pairs(), self.results.pairs());
        let (originals, shown) = (&mut originals[start..end], &mut shown[start..end]);
        gpu.read(clut.block_rect(), shown);
        let line = usize::from(grid.size().0) / 2;
        let band = line * (1 + usize::from(grid.spare_rows()));
        for (original, shown) in originals.chunks_mut(band).zip(shown.chunks(band)) {
            assert!(
                original[..line] == shown[..line],
                "rows were made from colours that Palettes was changing: use set_family"
            );
            original.copy_from_slice(shown);
        }
        self.touch(index);
    }

    fn take_up_rewrite<V: VramAccess>(&mut self, gpu: &mut V, index: usize) {
        let (clut, pairs) = (self.slots[index].clut, self.slots[index].pairs());
        let (rewrite, width) = (V::leases().take_rewrite(clut), usize::from(clut.entries()));
        let (originals, rows) = (&mut self.originals.pairs()[pairs], rewrite.rows());
        // VRAM's top row may have shown an effect, so the orders are made again from the original.
        if rewrite.is_permuted() {
            let (top, beneath) = bytemuck::must_cast_slice_mut(originals).split_at_mut(width);
            for (row, order) in beneath.chunks_exact_mut(width).zip(&Order::ALL[1..]) {
                reorder(top, *order, row);
            }
        }
        if !rows.is_empty() {
            // A family's recipe is gone by now, so its rows can only be taken as they are.
            let shown = &mut self.scratch[0][..width / 2];
            gpu.read(clut.rect(), shown);
            assert!(
                rows.start == 0 || *shown == originals[..width / 2],
                "Family::write read colours that Palettes was changing: use set_family"
            );
            let rect = Rect { height: rows.end - rows.start, ..clut.row(rows.start).rect() };
            let first = usize::from(rows.start) * width / 2;
            gpu.read(rect, &mut originals[first..][..rect.area() / 2]);
        }
        if rewrite.is_permuted() || !rows.is_empty() {
            self.touch(index);
        }
    }
}
