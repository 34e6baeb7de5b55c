//! An effect: what it does, to which entries, and how much.

use core::ops::Range;

use super::action::{Action, Args, Kernel, FULL_MIX, FULL_SCALE, FULL_TURN};
use super::entries::{Entries, MAX_ENTRIES};
use super::strength::Strength;
use super::tween::Tween;
use crate::math::Fixed;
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
    pub(super) action: Action<'a>,
    pub(super) strength: Strength,
}

impl<'a> Effect<'a> {
    #[inline]
    pub(super) const fn new(kernel: Kernel, args: Args<'a>) -> Self {
        let action = Action { kernel, args, entries: Entries::ALL, whole_width: 0, smooth: false };
        Self::measured(action, Strength::FULL)
    }

    /// Sets its strength, from 0 (no change) to 1. If it is animated, the tween's value is
    /// multiplied by this.
    #[inline]
    pub const fn amount(self, amount: Fixed) -> Self {
        Self { strength: self.strength.with_amount(amount), ..self }
    }

    /// Lets `tween` move its strength. Values outside 0 to 1 count as those ends.
    #[inline]
    pub const fn animate(self, tween: Tween) -> Self {
        Self::measured(self.action, Strength { tween, ..self.strength })
    }

    /// Narrows it to a range of entries. Those that a palette lacks are ignored.
    #[inline]
    pub const fn on(self, entries: Range<usize>) -> Self {
        let end = if entries.end < MAX_ENTRIES { entries.end } else { MAX_ENTRIES };
        let start = if entries.start < end { entries.start } else { end };
        let entries = Entries::Range { start: start as u16, end: end as u16 };
        Self::measured(Action { entries, ..self.action }, self.strength)
    }

    /// Narrows it to a list of up to 256 entries. Cycles, ramps and dissolves take them in this
    /// order. Those that a palette lacks are ignored.
    #[inline]
    pub const fn on_entries(self, entries: &'a [u8]) -> Self {
        let kept = if entries.len() < MAX_ENTRIES { entries.len() } else { MAX_ENTRIES };
        let entries = Entries::List(entries.split_at(kept).0);
        Self::measured(Action { entries, ..self.action }, self.strength)
    }

    /// Makes a cycle or a sequence blend from each step to the next. Others do so already.
    #[inline]
    pub const fn smooth(self) -> Self {
        Self::measured(Action { smooth: true, ..self.action }, self.strength)
    }

    /// Whether it names no entry of a palette of `entries` colours, and so can do nothing there.
    pub fn misses(&self, entries: usize) -> bool {
        self.action.entries.miss(entries)
    }

    /// How long its animation takes to finish or come round again; zero if it has none.
    pub const fn period(&self) -> Time {
        self.strength.tween.period()
    }

    /// Whether its kernel, or picking out its entries, takes working space.
    #[inline]
    pub(super) fn needs_spare(&self) -> bool {
        let Action { args, entries, .. } = &self.action;
        matches!(entries, Entries::List(_))
            || matches!(args, Args::Stops(_) | Args::Colors(_) | Args::Cycle | Args::Sequence(_))
    }

    /// Works out here, and so mostly when compiling, what every frame would otherwise have to.
    #[inline(always)]
    const fn measured(action: Action<'a>, strength: Strength) -> Self {
        let steps = match action.args {
            Args::Nothing | Args::Sequence([]) => 0,
            Args::Matrix(_) | Args::Offsets(_) | Args::Gain(_) => FULL_SCALE,
            Args::Light(..) | Args::TurningLight(..) => FULL_SCALE,
            Args::Turn(..) => FULL_TURN,
            Args::Cycle if action.smooth => action.entries.len() * FULL_MIX,
            Args::Cycle | Args::Count => action.entries.len(),
            Args::Sequence(palettes) if action.smooth => {
                (palettes.len() as u32 + strength.tween.is_looped() as u32) * FULL_MIX
            }
            Args::Sequence(palettes) => palettes.len() as u32 + 1,
            _ => FULL_MIX,
        } as u16;
        let rounding = match action.args {
            // These wait to reach a step. The tween rounds down, so without a 4096th more some
            // steps would come a frame late.
            Args::Cycle | Args::Sequence(_) if !action.smooth => steps,
            // Its levels count from 1.
            Args::TurningLight(..) => 4096 + 2048,
            _ => 2048,
        };
        let whole_width = match (action.args, action.entries) {
            (Args::Colors(_) | Args::Count | Args::Cycle | Args::Sequence(_), _) => 0,
            (_, Entries::Range { start: 0, end }) => end,
            _ => 0,
        };
        Self {
            action: Action { whole_width, ..action },
            strength: strength.with_steps(steps, rounding),
        }
    }
}
