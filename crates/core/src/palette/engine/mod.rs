//! The engine: originals in RAM, effects on layers, and uploads of what changed.

mod agenda;
mod colors;
mod frame;
mod layer;
mod members;
mod others;
mod slot;

use super::accelerator::Accelerator;
use super::effect::Effect;
use super::error::PaletteError;
use super::family::Family;
use super::kernel::pass::{Scratch, SCRATCH};
use crate::clut::Clut;
use crate::color::Color;
use crate::math::Fixed;
use agenda::Agenda;
use layer::{Layer, Layers, Progress};
use slot::{Playing, Slot};

/// A palette in [`Palettes`], or all the palettes of one asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    clut: Clut,
    index: u16,
    /// See [`Slot::tag`].
    tag: u32,
}

impl Palette {
    /// Stands for all the palettes, present and future, in the calls that take a layer.
    pub const ALL: Self = Self { clut: Clut::NONE, index: u16::MAX, tag: 0 };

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
/// It takes about 4 bytes a colour, 84 a layer, 84 a palette and 2 KiB besides.
///
/// The runtime's `palettes!` works out both numbers from the art.
///
/// A row starts from the original, and goes through the palette's layers from 0 up, then its
/// [`Family`] row's effects, then the layers of [`Palette::ALL`].
///
/// ```
/// # use clutch_core::{color::Color, time::Time};
/// # use clutch_core::palette::{Effect, Palette, Palettes};
/// /// Flashes a palette that `add` or `create` returned, unless it is flashing already.
/// fn hurt(palettes: &mut Palettes<4, 512>, hero: Palette) {
///     if palettes.is_done(hero, 1) {
///         palettes.set(hero, 1, Effect::flash(Color::WHITE, Time::millis(300)));
///     }
/// }
/// ```
///
/// # Panics
///
/// Like an index out of bounds, a layer of `LAYERS` or more panics, and so does a [`Palette`]
/// that was removed, whose art was freed, or that is another engine's.
#[derive(Clone)]
// What every frame reads comes first, within reach of one instruction.
#[repr(C)]
pub struct Palettes<'a, const PALETTES: usize, const COLORS: usize, const LAYERS: usize = 4> {
    agenda: Agenda,
    /// The first upload tells it. Until then, nothing is worked out.
    accelerator: Option<Accelerator>,
    /// The slots from here on are empty.
    slots_used: usize,
    /// The pairs in use, at the start of `originals` and of `results`.
    pairs_used: usize,
    all: Layers<'a, LAYERS>,
    scratch: Scratch,
    slots: [Slot<'a, LAYERS>; PALETTES],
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
            agenda: Agenda::EMPTY,
            accelerator: None,
            slots_used: 0,
            pairs_used: 0,
            all: Layers::EMPTY,
            scratch: SCRATCH,
            slots: [Slot::EMPTY; PALETTES],
            originals: Pairs([Color::TRANSPARENT; COLORS]),
            results: Pairs([Color::TRANSPARENT; COLORS]),
        }
    }

    /// Puts `effect` on a layer in place of what was there, and starts its animation.
    #[inline(always)]
    pub fn set(&mut self, palette: Palette, layer: usize, effect: Effect<'a>) {
        self.change(
            palette,
            layer,
            #[inline(always)]
            |layer| layer.start(effect),
        );
    }

    /// Takes the effect off a layer.
    pub fn clear(&mut self, palette: Palette, layer: usize) {
        self.set(palette, layer, Effect::NONE);
    }

    /// Takes the effects off all the layers of `palette`, as when it passes to a new owner.
    pub fn clear_layers(&mut self, palette: Palette) {
        (0..LAYERS).for_each(|layer| self.clear(palette, layer));
    }

    /// Changes the [`Effect::amount`] on a layer, and lets its animation run on. An amount too
    /// near the last to show costs no work, so this suits a value that is set every frame.
    pub fn set_amount(&mut self, palette: Palette, layer: usize, amount: Fixed) {
        self.change(palette, layer, |layer| layer.set_amount(amount));
    }

    /// Whether a layer has stopped moving: its tween has ended, or it has none.
    pub fn is_done(&self, palette: Palette, layer: usize) -> bool {
        let layers = if palette == Palette::ALL {
            &self.all
        } else {
            &self.slots[self.find(palette)].layers
        };
        !layers.is_moving(layer)
    }

    /// Makes the rows beneath `palette` from its top row, now and whenever that changes. It
    /// fails where [`Family::write`] does.
    pub fn set_family(&mut self, palette: Palette, family: Family<'a>) -> Result<(), PaletteError> {
        let index = self.find(palette);
        family.check(palette.clut)?;
        let family = Playing::start(family);
        self.slots[index].family = family;
        self.agenda.note(
            &mut self.slots[index].ticket,
            Progress { changed: true, is_moving: family.is_moving },
        );
        Ok(())
    }

    /// Runs `change` on a layer, and notes what it did.
    #[inline(always)]
    fn change(
        &mut self,
        palette: Palette,
        layer: usize,
        change: impl FnOnce(&mut Layer<'a>) -> Progress,
    ) {
        assert!(layer < LAYERS, "this Palettes has too few layers: raise its third number");
        let (layers, ticket) = if palette.index == Palette::ALL.index {
            (&mut self.all, None)
        } else {
            let slot = &mut self.slots[self.find(palette)];
            (&mut slot.layers, Some(&mut slot.ticket))
        };
        self.agenda.note_for(ticket, layers.change(layer, change));
    }

    fn touch(&mut self, index: usize) {
        self.agenda
            .note(&mut self.slots[index].ticket, Progress { changed: true, is_moving: false });
    }

    #[inline(always)]
    fn find(&self, palette: Palette) -> usize {
        match self.slots.get(usize::from(palette.index)) {
            Some(slot) if slot.tag == palette.tag => palette.index.into(),
            _ => not_found(),
        }
    }
}

#[cold]
#[inline(never)]
fn not_found() -> ! {
    panic!("that palette is not in this Palettes: was it removed, or its art freed?")
}
