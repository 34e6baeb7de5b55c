//! An effect: what it does, to which entries, and how much.

use core::ops::Range;

use super::entries::Entries;
use super::kernel::{Kernel, Matrix};
use super::{Tween, MAX_ENTRIES};
use crate::color::Color;
use crate::math::Fixed;
use crate::order::Order;
use crate::time::Time;

/// A change to a palette's colours.
///
/// A constructor describes the effect at full strength on every entry. [`Self::amount`] weakens
/// it, [`Self::animate`] moves it and [`Self::on`] narrows it. All are `const`, and an executable
/// holds the code only of the effects that it names.
///
/// ```
/// use clutch_core::{color::Color, math::Fixed, palette::Effect};
///
/// let mut colors = [Color::TRANSPARENT, Color::new(30, 20, 10)];
/// Effect::fade(Color::BLACK).amount(Fixed::HALF).apply(&mut colors);
/// assert_eq!(colors, [Color::TRANSPARENT, Color::new(15, 10, 5)]);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "an effect does nothing until it is applied, or set on a palette"]
pub struct Effect<'a> {
    // A pointer and not a `match`, so that the linker drops the kernels that a game never names.
    pub(super) kernel: Kernel,
    pub(super) args: Args<'a>,
    pub(super) entries: Entries<'a>,
    pub(super) tween: Tween,
    amount: u16,
    pub(super) smooth: bool,
}

/// What a kernel needs to know besides the colours.
#[derive(Clone, Copy, Debug)]
pub(super) enum Args<'a> {
    None,
    Color(Color),
    Order(Order),
    Function(fn(Color) -> Color),
    Matrix(Matrix),
    /// What to add to each channel, in 256ths of a step.
    Offsets([i16; 3]),
    /// A gain less 1, in 4096ths.
    Gain(i16),
    /// In 4096ths of a turn.
    Turn(i16),
    Colors(&'a [Color]),
    /// It takes the entries one at a time.
    Count,
    Cycle,
    Sequence(&'a [&'a [Color]]),
}

/// The level of a mix that is all the second colour.
pub(super) const FULL_MIX: u32 = 32;
/// The level at which a matrix, gain or offset is at full strength.
pub(super) const FULL_SCALE: u32 = 256;
/// The level at which a hue has made its whole turn.
pub(super) const FULL_TURN: u32 = 512;

impl<'a> Effect<'a> {
    #[inline]
    pub(super) const fn new(kernel: Kernel, args: Args<'a>) -> Self {
        let amount = Fixed::ONE.raw() as u16;
        Self { kernel, args, entries: Entries::ALL, tween: Tween::STILL, amount, smooth: false }
    }

    /// Sets its strength, from 0 (no change) to 1. If it is animated, the tween's value is
    /// multiplied by this.
    #[inline]
    pub const fn amount(self, amount: Fixed) -> Self {
        Self { amount: clamp(amount.raw(), 0, Fixed::ONE.raw()) as u16, ..self }
    }

    /// Lets `tween` move its strength. Values outside 0 to 1 count as those ends.
    #[inline]
    pub const fn animate(self, tween: Tween) -> Self {
        Self { tween, ..self }
    }

    /// Narrows it to a range of entries. Those that a palette lacks are ignored.
    #[inline]
    pub const fn on(self, entries: Range<usize>) -> Self {
        let end = if entries.end < MAX_ENTRIES { entries.end } else { MAX_ENTRIES };
        let start = if entries.start < end { entries.start } else { end };
        Self { entries: Entries::Range { start: start as u16, end: end as u16 }, ..self }
    }

    /// Narrows it to a list of up to 256 entries. Cycles, ramps and dissolves take them in this
    /// order. Those that a palette lacks are ignored.
    #[inline]
    pub const fn on_entries(self, entries: &'a [u8]) -> Self {
        let kept = if entries.len() < MAX_ENTRIES { entries.len() } else { MAX_ENTRIES };
        Self { entries: Entries::List(entries.split_at(kept).0), ..self }
    }

    /// Makes a cycle or a sequence blend from each step to the next. Others do so already.
    #[inline]
    pub const fn smooth(self) -> Self {
        Self { smooth: true, ..self }
    }

    /// Changes `colors` in place, as the effect stands when it begins. [`apply`] takes several
    /// effects and a time.
    ///
    /// [`apply`]: super::apply
    pub fn apply(&self, colors: &mut [Color]) {
        super::apply(core::slice::from_ref(self), Time::ZERO, colors);
    }

    /// Whether it names no entry of a palette of `entries` colours, and so can do nothing there.
    pub fn misses(&self, entries: usize) -> bool {
        self.entries.miss(entries)
    }

    /// How long its animation takes to finish or come round again; zero if it has none.
    pub const fn period(&self) -> Time {
        self.tween.period()
    }

    /// Whether its kernel treats all pairs alike and needs no buffer, so that it can take many
    /// rows in one run.
    #[inline(always)]
    pub(super) fn ignores_place(&self) -> bool {
        !matches!(self.args, Args::Colors(_) | Args::Count | Args::Cycle | Args::Sequence(_))
    }

    /// Its strength at `elapsed`, times `share`, counted in the kernel's own steps. The colours
    /// depend on this alone, and level 0 changes nothing.
    #[inline(never)]
    pub(super) fn level(&self, elapsed: Time, share: Fixed) -> u32 {
        let moved = clamp(self.tween.at(elapsed).raw(), 0, Fixed::ONE.raw()) as u32;
        let amount = (((moved * u32::from(self.amount)) >> 12) * share.raw() as u32) >> 12;
        let nearest = |steps| (amount * steps + 2048) >> 12;
        // The tween rounds down, so without the 1 some steps would come a frame late.
        let reached = |steps| ((amount + 1) * steps) >> 12;
        match self.args {
            Args::Matrix(_) | Args::Offsets(_) | Args::Gain(_) => nearest(FULL_SCALE),
            Args::Turn(_) => nearest(FULL_TURN),
            Args::Count => nearest(self.entries.len()),
            Args::Cycle if self.smooth => nearest(self.entries.len() * FULL_MIX),
            Args::Cycle => reached(self.entries.len()),
            Args::Sequence(palettes) if self.smooth => {
                nearest((palettes.len() as u32 + u32::from(self.tween.is_looped())) * FULL_MIX)
            }
            Args::Sequence(palettes) => {
                reached(palettes.len() as u32 + 1).min(palettes.len() as u32)
            }
            _ => nearest(FULL_MIX),
        }
    }
}

#[inline]
pub(super) const fn clamp(value: i32, low: i32, high: i32) -> i32 {
    if value < low {
        low
    } else if value > high {
        high
    } else {
        value
    }
}
