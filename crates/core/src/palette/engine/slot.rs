//! One palette of the engine, and how its rows are worked out.

use core::ops::Range;

use super::super::scratch::Scratch;
use super::super::stack::Stack;
use super::super::Family;
use super::layer::{self, Layer, Progress};
use crate::clut::Clut;
use crate::time::Time;

#[derive(Clone, Copy)]
pub struct Slot<'a> {
    pub clut: Clut,
    /// Where its rows lie among the originals and among the results, in pairs.
    pub start: usize,
    pub len: usize,
    /// Counts the palettes that have left this slot, to tell a stale handle.
    pub generation: u16,
    /// How many callers of `share` hold it; 0 if it is not shared.
    pub sharers: u32,
    pub family: Family<'a>,
    /// How long the family has played, while any of its effects moves.
    pub family_elapsed: Time,
    pub family_is_moving: bool,
}

/// The colours of the whole engine, as pairs.
pub struct Store<'s> {
    pub originals: &'s mut [u32],
    pub results: &'s mut [u32],
    pub scratch: &'s mut Scratch,
}

impl Store<'_> {
    /// Runs `layers` over rows of `width`, starting from their originals or their results.
    #[inline(never)]
    pub fn run(&mut self, pairs: Range<usize>, width: usize, afresh: bool, layers: &[Layer]) {
        if pairs.is_empty() {
            return;
        }
        let originals = afresh.then_some(&mut self.originals[pairs.clone()]);
        let mut stack = Stack::new(originals, &mut self.results[pairs], width, self.scratch);
        layer::push(&mut stack, layers);
        stack.finish();
    }
}

impl Slot<'_> {
    pub const EMPTY: Self = Self {
        clut: Clut::NONE,
        start: 0,
        len: 0,
        generation: 0,
        sharers: 0,
        family: Family::NONE,
        family_elapsed: Time::ZERO,
        family_is_moving: false,
    };

    #[inline]
    pub fn pairs(&self) -> Range<usize> {
        self.start..self.start + self.len
    }

    #[inline]
    pub fn advance_family(&mut self, delta: Time) -> Progress {
        if !self.family_is_moving {
            return Progress::default();
        }
        self.move_family(delta)
    }

    #[inline(never)]
    fn move_family(&mut self, delta: Time) -> Progress {
        let (before, now) = (self.family_elapsed, self.family_elapsed + delta);
        self.family_elapsed = now;
        self.family_is_moving = self.family.any(|effect, _| !effect.tween.is_done(now));
        let changed = self
            .family
            .any(|effect, share| effect.level(before, share) != effect.level(now, share));
        Progress { changed, is_moving: self.family_is_moving }
    }

    /// Works out every row from `own` layers and the family's effects, and says whether it did:
    /// with neither, it leaves the results alone.
    #[inline(always)]
    pub fn render(&self, own: &[Layer], store: &mut Store) -> bool {
        let own = layer::showing(own);
        let has_effects = !own.is_empty() || self.family.rows() != 0;
        if has_effects {
            self.render_effects(own, store);
        }
        has_effects
    }

    #[inline(never)]
    fn render_effects(&self, own: &[Layer], store: &mut Store) {
        let (width, rows) = (usize::from(self.clut.entries()), self.family.rows());
        if rows == 0 {
            return store.run(self.pairs(), width, true, own);
        }
        let (second, rest) = (self.start + width / 2, self.start + (1 + rows) * width / 2);
        store.run(self.start..second, width, true, own);
        store.run(rest..self.start + self.len, width, true, own);
        let (top, family) = store.results[self.start..rest].split_at_mut(width / 2);
        for (row, result) in (1..).zip(family.chunks_exact_mut(width / 2)) {
            let (effects, share) = self.family.recipe(row);
            let mut stack = Stack::new(Some(top), result, width, store.scratch);
            stack.extend(effects, self.family_elapsed, share);
            stack.finish();
        }
    }
}
