//! The rows beneath a palette.

use super::accelerator::PORTABLE;
use super::access::VramAccess;
use super::apply::with_share;
use super::effect::Effect;
use super::error::PaletteError;
use super::kernel::pass::{spare_if, Pass, BUFFER};
use crate::clut::Clut;
use crate::color::Color;
use crate::math::{Angle, Fixed};
use crate::order::Order;
use crate::time::Time;
use crate::vram::VramError;

/// A recipe for the rows beneath a palette. A sprite picks one with [`Clut::row`], for nothing.
///
/// ```
/// # use clutch_core::color::Color;
/// # use clutch_core::palette::{Effect, Family};
/// // Each of seven rows is further into the fog than the one above it.
/// const FOG: Family = Family::ramp(&[Effect::fade(Color::hex(0x8090A8))], 7);
/// assert_eq!(FOG.rows(), 7);
/// ```
///
/// [`Clut::row`]: crate::clut::Clut::row
#[derive(Clone, Copy, Debug)]
pub struct Family<'a> {
    rows: usize,
    recipe: Recipe<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Recipe<'a> {
    Listed(&'a [&'a [Effect<'a>]]),
    /// Row `n` has `n / steps` of the effects' amounts.
    Ramp {
        effects: &'a [Effect<'a>],
        steps: u16,
    },
}

impl<'a> Family<'a> {
    /// No rows.
    pub const NONE: Self = Self::new(&[]);

    /// The five other channel orders, in the rows that [`Order`] names.
    pub const ORDERS: Self = Self::new(&[
        &[Effect::permute(Order::Rbg)],
        &[Effect::permute(Order::Grb)],
        &[Effect::permute(Order::Gbr)],
        &[Effect::permute(Order::Brg)],
        &[Effect::permute(Order::Bgr)],
    ]);

    /// One row for each list of effects.
    pub const fn new(rows: &'a [&'a [Effect<'a>]]) -> Self {
        Self { rows: rows.len(), recipe: Recipe::Listed(rows) }
    }

    /// `rows` rows, at most 511, in which `effects` grow evenly, to their full amounts in the last.
    pub const fn ramp(effects: &'a [Effect<'a>], rows: u16) -> Self {
        Self { rows: rows as usize, recipe: Recipe::Ramp { effects, steps: rows } }
    }

    /// `rows` rows, at most 511, that, with the original, are spaced evenly round the colour wheel.
    pub const fn hues(rows: u16) -> Self {
        const WHEEL: &[Effect] = &[Effect::hue(360)];
        Self { rows: rows as usize, ..Self::ramp(WHEEL, rows.saturating_add(1)) }
    }

    /// How many rows it has, not counting the original.
    #[inline]
    pub const fn rows(&self) -> usize {
        self.rows
    }

    /// The row that is nearest to `angle`, where the rows make one whole turn, as those of a ramp
    /// of [`Effect::turning_light`] do. It is never 0, unless there are no rows.
    #[inline]
    pub const fn row_at(&self, angle: Angle) -> u16 {
        match (angle.raw() as usize * self.rows + 2048) >> 12 {
            0 => self.rows as u16,
            row => row as u16,
        }
    }

    /// Turns the original in `colors` into `row`, as its effects stand `elapsed` after they began.
    /// The first row beneath the original is 1; row 0 and rows past the last change nothing.
    pub fn apply(&self, row: usize, elapsed: Time, colors: &mut [Color]) {
        let (effects, share) = self.recipe(row);
        with_share(PORTABLE, effects, elapsed, share, colors);
    }

    /// Reads `clut` back from VRAM and writes the rows beneath it, once. For rows that follow
    /// later changes, use [`Palettes::set_family`](super::Palettes::set_family).
    ///
    /// It fails, and writes nothing, if the CLUT was freed, too few rows are reserved there or an
    /// effect [misses](Effect::misses) the palette.
    pub fn write<V: VramAccess>(&self, gpu: &mut V, clut: Clut) -> Result<(), PaletteError> {
        self.check(clut)?;
        if V::leases().doubts(clut, 0) != 0 {
            V::leases().check(clut, 0)?;
            V::leases().announce(clut, self.rows as u16, false);
        }
        let (mut scratch, [mut original, mut result]) = (None, [BUFFER; 2]);
        let spare = spare_if(self.any_effect(|effect| effect.needs_spare()), &mut scratch);
        let width = usize::from(clut.entries());
        let (original, result) = (&mut original[..width / 2], &mut result[..width / 2]);
        gpu.read(clut.rect(), original);
        for row in 1..=self.rows() {
            let (effects, share) = self.recipe(row);
            Pass::new(Some(original), result, width, spare, V::accelerator()).extend(
                effects,
                Time::ZERO,
                share,
            );
            gpu.write_clut(clut.row(row as u16), result);
        }
        Ok(())
    }

    pub(super) fn check(&self, clut: Clut) -> Result<(), PaletteError> {
        if clut == Clut::NONE {
            Err(VramError::NoClut.into())
        } else if self.rows() > clut.spare_rows().into() {
            Err(VramError::NoRoomBeneath.into())
        } else if self.any_effect(|effect| effect.misses(clut.entries().into())) {
            Err(PaletteError::NoSuchEntry)
        } else {
            Ok(())
        }
    }

    /// Whether any of its effects has yet to stop at `elapsed`.
    pub(super) fn is_moving(&self, elapsed: Time) -> bool {
        self.any_effect(|effect| !effect.strength.tween.is_done(elapsed))
    }

    /// Whether `test` holds for any effect of any row.
    #[inline]
    fn any_effect(&self, test: impl Fn(&Effect) -> bool) -> bool {
        let lists = match &self.recipe {
            Recipe::Listed(rows) => rows,
            Recipe::Ramp { effects, .. } => core::slice::from_ref(effects),
        };
        self.rows != 0 && lists.iter().any(|effects| effects.iter().any(&test))
    }

    /// Whether its colours may differ between two times.
    pub(super) fn differs(&self, before: Time, now: Time) -> bool {
        (1..=self.rows).map(|row| self.recipe(row)).any(|(effects, share)| {
            effects.iter().any(|Effect { strength, .. }| {
                strength.level_at(before, share) != strength.level_at(now, share)
            })
        })
    }

    /// The effects of `row`, and the share of their amounts that it takes.
    #[inline(always)]
    pub(super) fn recipe(&self, row: usize) -> (&'a [Effect<'a>], Fixed) {
        match self.recipe {
            _ if row == 0 || row > self.rows() => (&[], Fixed::ZERO),
            Recipe::Listed(rows) => (rows[row - 1], Fixed::ONE),
            Recipe::Ramp { effects, steps } => (
                effects,
                Fixed::from_raw((((row as u32) << Fixed::FRACTION_BITS) / u32::from(steps)) as i32),
            ),
        }
    }
}
