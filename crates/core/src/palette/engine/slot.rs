//! One palette of the engine, and how its rows are worked out.

use core::ops::Range;

use super::super::kernel::Buffer;
use super::super::stack::{Scratch, Stack};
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

/// Working space for [`Slot::render`].
#[derive(Clone)]
pub struct Bench {
    scratch: Scratch,
    /// The top row after its own layers, from which a family's rows start.
    parent: Buffer,
}

impl Bench {
    pub const EMPTY: Self = Self { scratch: Scratch::EMPTY, parent: Buffer::EMPTY };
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
        let (before, now) = (self.family_elapsed, self.family_elapsed + delta);
        self.family_elapsed = now;
        self.family_is_moving = self.family.any(|effect, _| !effect.tween.is_done(now));
        let changed = self
            .family
            .any(|effect, share| effect.level(before, share) != effect.level(now, share));
        Progress { changed, is_moving: self.family_is_moving }
    }

    /// Works out every row: `own` layers, then the family's effects, then the layers over `all`.
    /// `originals` and `results` are the whole engine's.
    pub fn render(
        &self,
        [own, all]: [&[Layer]; 2],
        originals: &mut [u32],
        results: &mut [u32],
        Bench { scratch, parent }: &mut Bench,
    ) {
        let own = layer::showing(own);
        let width = usize::from(self.clut.entries());
        let (mut originals, mut results) =
            (&mut originals[self.pairs()], &mut results[self.pairs()]);
        let family_rows = self.family.rows();
        let parent = &mut parent.0[..width / 2];
        let mut row = 0;
        while let (Some((original, more_originals)), Some((result, more_results))) =
            (originals.split_at_mut_checked(width / 2), results.split_at_mut_checked(width / 2))
        {
            let follows = family_rows != 0 && row <= family_rows;
            if follows && row == 0 {
                let mut stack = Stack::new(Some(original), parent, width, scratch);
                layer::push(&mut stack, own);
                stack.finish();
            }
            let source = if follows { &mut *parent } else { original };
            let mut stack = Stack::new(Some(source), result, width, scratch);
            if follows {
                let (effects, share) = self.family.recipe(row);
                stack.extend(effects, self.family_elapsed, share);
            } else {
                layer::push(&mut stack, own);
            }
            layer::push(&mut stack, all);
            stack.finish();
            (originals, results, row) = (more_originals, more_results, row + 1);
        }
    }
}
