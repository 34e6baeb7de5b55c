//! One palette of the engine, and how its rows are worked out.

use core::ops::Range;

use super::super::action::Action;
use super::super::family::Family;
use super::super::kernel::pass::{Accelerator, Buffer, Pass};
use super::agenda::Ticket;
use super::layer::{Layer, Layers, Progress};
use crate::art::Depth;
use crate::clut::Clut;
use crate::rect::Rect;
use crate::time::Time;
use crate::vram::ClutGrid;

/// How closely a slot's rows follow those of the slot before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Apart,
    /// They are as wide, and next in RAM.
    InRam,
    /// They are also single rows, side by side in VRAM.
    InVram,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Slot<'a, const LAYERS: usize> {
    /// All its rows and columns, as one.
    pub clut: Clut,
    /// Where its rows lie among the originals and among the results, in pairs. An empty slot has
    /// none.
    pub start: usize,
    pub end: usize,
    /// Tells a stale handle, or another engine's. The high half is its CLUT's id, and the low half
    /// counts the palettes that have left this slot.
    pub tag: u32,
    /// The entries in a row.
    pub width: u16,
    pub ticket: Ticket,
    pub link: Link,
    /// Whether the engine allocated its rows, and so must free them.
    pub owns_vram: bool,
    /// How many callers of `share` hold it; 0 if it is not shared.
    pub sharers: u32,
    pub grid: ClutGrid,
    pub family: Playing<'a>,
    pub layers: Layers<'a, LAYERS>,
}

impl<'a, const LAYERS: usize> Slot<'a, LAYERS> {
    pub const EMPTY: Self = Self {
        clut: Clut::NONE,
        start: 0,
        end: 0,
        tag: 0,
        width: 0,
        ticket: Ticket::new(0),
        link: Link::Apart,
        owns_vram: false,
        sharers: 0,
        grid: ClutGrid::new(Depth::Four, 0, 0),
        family: Playing { family: Family::NONE, elapsed: Time::ZERO, is_moving: false },
        layers: Layers::EMPTY,
    };

    #[inline(always)]
    pub fn pairs(&self) -> Range<usize> {
        self.start..self.end
    }

    #[inline(always)]
    pub fn is_live(&self) -> bool {
        self.end != 0
    }

    /// Whether only the layers over all can change its colours.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.layers.is_empty() & !self.family.has_rows()
    }

    /// The action and level of its first layer, if that shows and nothing else does, there or over `all`.
    #[inline(always)]
    pub fn sole_effect(&self, all: &Layers<LAYERS>) -> Option<(&Action<'a>, u32)> {
        let (action, level) = self.layers.first()?.effect();
        let others = self.layers.used() ^ 1 | all.used() | self.family.family.rows();
        (others == 0 && level != 0).then_some((action, level))
    }

    /// Its first layer, if nothing else of its own can move, and its ticket.
    #[inline(always)]
    pub fn sole_mover(&mut self) -> Option<(&mut Layer<'a>, &mut Ticket)> {
        let is_sole = self.layers.used() == 1 && !self.family.is_moving;
        Some((self.layers.first_mut().filter(|_| is_sole)?, &mut self.ticket))
    }

    pub fn link_to(&self, before: &Self) -> Link {
        let (rect, left) = (self.clut.block_rect(), before.clut.block_rect());
        if !before.is_live() || self.start != before.end || self.width() != before.width() {
            Link::Apart
        } else if left.height == 1 && rect == (Rect { x: left.x + left.width, ..left }) {
            Link::InVram
        } else {
            Link::InRam
        }
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        self.width.into()
    }

    #[inline(always)]
    pub fn advance(&mut self, delta: Time) -> Progress {
        let mut progress = self.layers.advance(delta);
        if self.family.is_moving {
            progress.changed |= self.family.advance(delta);
            progress.is_moving |= self.family.is_moving;
        }
        progress
    }

    /// Runs its own layers and its family over `pass`, which starts from its originals.
    #[inline(always)]
    pub fn push_onto(&self, pass: &mut Pass) {
        if self.family.has_rows() {
            self.push_with_family(pass);
        } else {
            self.layers.push_onto(pass);
        }
    }

    #[inline(never)]
    fn push_with_family(&self, pass: &mut Pass) {
        let Some(original) = pass.original.take() else { return };
        let (width, family) = (pass.width, &self.family.family);
        // CLUTs that stand side by side make one line, and go through each step together.
        let line = usize::from(self.grid.size().0) / 2;
        let (rest, band) =
            ((1 + family.rows()) * line, (1 + usize::from(self.grid.spare_rows())) * line);
        for (original, result) in original.chunks_mut(band).zip(pass.result.chunks_mut(band)) {
            for own in [0..line, rest..band] {
                let (original, result) = (&mut original[own.clone()], &mut result[own]);
                if !result.is_empty() {
                    let own =
                        &mut Pass::new(Some(original), result, width, pass.spare, pass.accelerator);
                    self.layers.push_onto(own);
                    own.finish();
                }
            }
            let (top, beneath) = result[..rest].split_at_mut(line);
            self.family.make_rows(top, beneath, (width, pass.spare, pass.accelerator));
        }
    }
}

/// A family, and how long it has played.
#[derive(Clone, Copy)]
pub struct Playing<'a> {
    family: Family<'a>,
    elapsed: Time,
    pub is_moving: bool,
}

impl<'a> Playing<'a> {
    pub fn start(family: Family<'a>) -> Self {
        Self { family, elapsed: Time::ZERO, is_moving: family.is_moving(Time::ZERO) }
    }

    #[inline(always)]
    fn has_rows(&self) -> bool {
        self.family.rows() != 0
    }

    /// Fills `beneath` with the rows that it makes of `top`. The rest is as for [`Pass::new`].
    #[inline(never)]
    fn make_rows(
        &self,
        top: &mut [u32],
        mut beneath: &mut [u32],
        (width, spare, accelerator): (usize, &mut [Buffer], Accelerator),
    ) {
        let mut row = 1;
        while let Some((result @ [_, ..], lower)) = beneath.split_at_mut_checked(top.len()) {
            let (effects, share) = self.family.recipe(row);
            Pass::new(Some(top), result, width, spare, accelerator).extend(
                effects,
                self.elapsed,
                share,
            );
            (row, beneath) = (row + 1, lower);
        }
    }

    /// Says whether the colours changed.
    #[inline(never)]
    fn advance(&mut self, delta: Time) -> bool {
        let (before, now) = (self.elapsed, self.elapsed + delta);
        (self.elapsed, self.is_moving) = (now, self.family.is_moving(now));
        self.family.differs(before, now)
    }
}
