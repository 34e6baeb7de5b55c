//! Keeping up with what the rest of the game does to the engine's VRAM.

use super::super::VramAccess;
use super::Palettes;
use crate::color::Color;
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
            if self.slots[index].is_live() {
                self.take_up_rewrite(gpu, index);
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

/// Writes `colors` to the top row of `rows` from entry `first` on, and likewise to each row beneath
/// that is the top row's copy or its own channel order.
pub(super) fn replace_colors(rows: &mut [Color], width: usize, first: usize, colors: &[Color]) {
    let (top, beneath) = rows.split_at_mut(width);
    for (number, row) in (1..).zip(beneath.chunks_exact_mut(width)) {
        let is_in =
            |order: &Order| top.iter().zip(&*row).all(|(&from, &to)| order.apply(from) == to);
        let orders = [Some(Order::Rgb), Order::ALL.get(number).copied()];
        if let Some(order) = orders.into_iter().flatten().find(is_in) {
            reorder(colors, order, &mut row[first..]);
        }
    }
    reorder(colors, Order::Rgb, &mut top[first..]);
}

#[inline(never)]
fn reorder(from: &[Color], order: Order, to: &mut [Color]) {
    to.iter_mut().zip(from).for_each(|(to, &from)| *to = order.apply(from));
}
