//! The engine: originals in RAM, effects on layers, and uploads of what changed.

mod frame;
mod layer;
mod members;
mod set;
mod slot;

use super::scratch::Scratch;
use super::{Effect, Family, PaletteError};
use crate::clut::Clut;
use crate::color::Color;
use crate::math::Fixed;
use crate::time::Time;
use layer::Layer;
use set::Set;
use slot::{Slot, Store};

/// A palette in [`Palettes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    clut: Clut,
    index: u16,
    generation: u16,
}

impl Palette {
    /// Stands for all the palettes, present and future, in the calls that take a layer.
    pub const ALL: Self = Self { clut: Clut::NONE, index: u16::MAX, generation: 0 };

    /// The CLUT to draw with. Effects change its colours, never its place.
    #[inline]
    pub const fn clut(self) -> Clut {
        self.clut
    }

    /// The CLUT `row` rows down its family: see [`Clut::row`].
    #[inline]
    pub const fn row(self, row: u16) -> Clut {
        self.clut.row(row)
    }
}

/// Keeps palettes in VRAM up to date with their effects.
///
/// It holds up to `PALETTES` palettes (at most 256) whose rows, spare ones included, total up to
/// `COLORS` colours. Each palette, and [`Palette::ALL`], has `LAYERS` layers of one effect each.
/// It takes about 4 bytes a colour, 80 a layer and 2 KiB besides.
///
/// A row starts from the original, and goes through the palette's layers from 0 up, then its
/// [`Family`] row's effects, then the layers of [`Palette::ALL`].
///
/// # Panics
///
/// Like an index out of bounds, a layer of `LAYERS` or more panics, and so does a [`Palette`]
/// that was removed or is another engine's.
#[derive(Clone)]
// What every frame reads comes first, within reach of one instruction.
#[repr(C)]
pub struct Palettes<'a, const PALETTES: usize, const COLORS: usize, const LAYERS: usize = 4> {
    /// Whether any of the work below is waiting, so that an idle frame reads only this.
    is_busy: bool,
    all_is_moving: bool,
    live: Set,
    /// Palettes with an effect that moves.
    moving: Set,
    /// Palettes whose results are out of date.
    stale: Set,
    /// Palettes whose results are not in VRAM yet.
    unsent: Set,
    /// The pairs in use, at the start of `originals` and of `results`.
    used: usize,
    all: [Layer<'a>; LAYERS],
    scratch: Scratch,
    slots: [Slot<'a>; PALETTES],
    layers: [[Layer<'a>; LAYERS]; PALETTES],
    originals: Pairs<COLORS>,
    results: Pairs<COLORS>,
}

/// Colours that can be read two at a time, and by DMA.
#[derive(Clone)]
#[repr(align(4))]
struct Pairs<const COLORS: usize>([Color; COLORS]);

impl<const COLORS: usize> Pairs<COLORS> {
    #[inline(always)]
    fn pairs(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.0[..COLORS & !1])
    }
}

impl<const PALETTES: usize, const COLORS: usize, const LAYERS: usize> Default
    for Palettes<'_, PALETTES, COLORS, LAYERS>
{
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, const PALETTES: usize, const COLORS: usize, const LAYERS: usize>
    Palettes<'a, PALETTES, COLORS, LAYERS>
{
    /// An engine with no palettes.
    #[inline]
    pub const fn new() -> Self {
        const { assert!(PALETTES <= 256, "Palettes holds at most 256 palettes") };
        Self {
            is_busy: false,
            all_is_moving: false,
            live: Set::EMPTY,
            moving: Set::EMPTY,
            stale: Set::EMPTY,
            unsent: Set::EMPTY,
            used: 0,
            all: [Layer::EMPTY; LAYERS],
            scratch: Scratch::EMPTY,
            slots: [Slot::EMPTY; PALETTES],
            layers: [[Layer::EMPTY; LAYERS]; PALETTES],
            originals: Pairs([Color::TRANSPARENT; COLORS]),
            results: Pairs([Color::TRANSPARENT; COLORS]),
        }
    }

    /// Puts `effect` on a layer in place of what was there, and starts its animation.
    #[inline]
    pub fn set(&mut self, palette: Palette, layer: usize, effect: Effect<'a>) {
        self.change(palette, layer, |layer| layer.start(Some(effect)));
    }

    /// Takes the effect off a layer.
    pub fn clear(&mut self, palette: Palette, layer: usize) {
        self.change(palette, layer, |layer| layer.start(None));
    }

    /// Changes the [`Effect::amount`] on a layer, and lets its animation run on. An amount too
    /// near the last to show costs no work, so this suits a value that is set every frame.
    pub fn set_amount(&mut self, palette: Palette, layer: usize, amount: Fixed) {
        self.change(palette, layer, |layer| layer.set_amount(amount));
    }

    /// Whether a layer has stopped moving: its tween has ended, or it has none.
    pub fn is_done(&self, palette: Palette, layer: usize) -> bool {
        let layers =
            if palette == Palette::ALL { &self.all } else { &self.layers[self.find(palette)] };
        !layers[layer].is_moving()
    }

    /// Makes the rows beneath `palette` from its top row, now and whenever that changes. It
    /// fails where [`Family::write`] does.
    pub fn set_family(&mut self, palette: Palette, family: Family<'a>) -> Result<(), PaletteError> {
        let index = self.find(palette);
        family.check(palette.clut)?;
        let slot = &mut self.slots[index];
        (slot.family, slot.family_elapsed, slot.family_is_moving) = (family, Time::ZERO, true);
        self.moving.insert(index);
        self.touch(index);
        Ok(())
    }

    /// The original of the top row, without effects.
    pub fn colors(&self, palette: Palette) -> &[Color] {
        &self.originals.0[2 * self.slots[self.find(palette)].start..]
            [..palette.clut.entries().into()]
    }

    /// Replaces the original's entries from `first` on. Effects stay on.
    pub fn set_colors(
        &mut self,
        palette: Palette,
        first: usize,
        colors: &[Color],
    ) -> Result<(), PaletteError> {
        let index = self.find(palette);
        let row =
            &mut self.originals.0[2 * self.slots[index].start..][..palette.clut.entries().into()];
        let entries = row.get_mut(first..).and_then(|rest| rest.get_mut(..colors.len()));
        let entries = entries.ok_or(PaletteError::TooLong)?;
        if entries != colors {
            entries.copy_from_slice(colors);
            self.touch(index);
        }
        Ok(())
    }

    /// Runs `change` on a layer; it says whether the colours changed.
    #[inline(always)]
    fn change(
        &mut self,
        palette: Palette,
        layer: usize,
        change: impl FnOnce(&mut Layer<'a>) -> bool,
    ) {
        assert!(layer < LAYERS, "this Palettes has too few layers: raise its third number");
        let index = (palette != Palette::ALL).then(|| self.find(palette));
        let layer = &mut index.map_or(&mut self.all, |index| &mut self.layers[index])[layer];
        let (changed, is_moving) = (change(layer), layer.is_moving());
        self.note(index, changed, is_moving);
    }

    /// Notes the work that a change to one palette, or to all, calls for.
    fn note(&mut self, index: Option<usize>, changed: bool, is_moving: bool) {
        match index {
            Some(index) if is_moving => self.moving.insert(index),
            Some(_) => {}
            None => self.all_is_moving |= is_moving,
        }
        match index {
            Some(index) if changed => self.stale.insert(index),
            None if changed => self.stale = self.live,
            _ => {}
        }
        self.is_busy |= changed | is_moving;
    }

    fn touch(&mut self, index: usize) {
        self.note(Some(index), true, false);
    }

    #[inline]
    fn find(&self, palette: Palette) -> usize {
        match self.slots.get(usize::from(palette.index)) {
            Some(slot) if (slot.clut, slot.generation) == (palette.clut, palette.generation) => {
                palette.index.into()
            }
            _ => panic!("that palette is not in this Palettes"),
        }
    }
}
