//! The engine's work in each frame.

use core::ops::Range;

use super::super::VramAccess;
use super::{layer, Palettes, Store};
use crate::rect::Rect;
use crate::time::Time;

impl<const PALETTES: usize, const COLORS: usize, const LAYERS: usize>
    Palettes<'_, PALETTES, COLORS, LAYERS>
{
    /// Moves every animation on by `delta`, and works out the palettes that changed. Call it once
    /// a frame. It touches only RAM, so the GPU can draw meanwhile.
    #[inline(always)]
    pub fn update(&mut self, delta: Time) {
        if self.is_busy {
            self.advance(delta);
        }
    }

    /// Writes the palettes that changed to VRAM, with anything set since [`Self::update`]. Call it
    /// between frames: after one is drawn, and before the next is sent.
    #[inline(always)]
    pub fn upload(&mut self, gpu: &mut impl VramAccess) {
        if self.is_busy {
            self.send(gpu);
        }
    }

    #[inline(never)]
    fn advance(&mut self, delta: Time) {
        if self.all_is_moving {
            let progress = layer::advance(&mut self.all, delta);
            self.all_is_moving = false;
            self.note(None, progress.changed, progress.is_moving);
        }
        self.moving.retain(|index| {
            let (own, slot) =
                (layer::advance(&mut self.layers[index], delta), &mut self.slots[index]);
            let family = slot.advance_family(delta);
            if own.changed || family.changed {
                self.stale.insert(index);
            }
            own.is_moving || family.is_moving
        });
        if !self.stale.is_empty() {
            self.render();
        }
    }

    #[inline(never)]
    fn render(&mut self) {
        let all = layer::showing(&self.all);
        let (originals, results) = (self.originals.pairs(), self.results.pairs());
        let mut store = Store { originals, results, scratch: &mut self.scratch };
        // Neighbours of one width and at one stage go through the layers over all together.
        let (mut run, mut width, mut afresh) = (0..0, 0, true);
        self.stale.retain(|index| {
            let slot = &self.slots[index];
            let next_afresh = !slot.render(&self.layers[index], &mut store);
            let next_width = usize::from(slot.clut.entries());
            if (slot.start, next_width, next_afresh) != (run.end, width, afresh) {
                store.run(run.clone(), width, afresh, all);
                (run, width, afresh) = (slot.start..slot.start, next_width, next_afresh);
            }
            run.end += slot.len;
            self.unsent.insert(index);
            false
        });
        store.run(run, width, afresh, all);
    }

    #[inline(never)]
    fn send(&mut self, gpu: &mut impl VramAccess) {
        if !self.stale.is_empty() {
            self.render();
        }
        let results = self.results.pairs();
        let mut run = Run::default();
        self.unsent.retain(|index| {
            let slot = &self.slots[index];
            let next = Run { rect: slot.clut.family_rect(), pairs: slot.pairs() };
            if !run.join(&next) {
                core::mem::replace(&mut run, next).send(results, gpu);
            }
            false
        });
        run.send(results, gpu);
        self.is_busy = self.all_is_moving || !self.moving.is_empty();
    }
}

/// Results that one transfer can move.
#[derive(Default)]
struct Run {
    rect: Rect,
    pairs: Range<usize>,
}

impl Run {
    /// Takes in `next` if it follows on, both in RAM and in VRAM.
    #[inline(always)]
    fn join(&mut self, next: &Self) -> bool {
        let (Self { rect, pairs }, more) = (self, next.rect);
        if pairs.end != next.pairs.start {
            return false;
        }
        if rect.height == 1 && more == Rect::new(rect.x + rect.width, rect.y, more.width, 1) {
            rect.width += more.width;
        } else if more == Rect::new(rect.x, rect.y + rect.height, rect.width, more.height) {
            rect.height += more.height;
        } else {
            return false;
        }
        pairs.end = next.pairs.end;
        true
    }

    #[inline(always)]
    fn send(self, results: &[u32], gpu: &mut impl VramAccess) {
        if !self.pairs.is_empty() {
            gpu.write(self.rect, &results[self.pairs]);
        }
    }
}
