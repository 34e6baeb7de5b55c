//! The kernels that bring in colours from elsewhere: other palettes, or gradients.

use super::super::action::{Action, Args, FULL_MIX};
use super::super::entries::{gather, Entries};
use super::super::make::Gradient;
use super::mix::{mix, toward};
use super::pair::{luma, with_channels, Multiplier, CHANNELS};
use super::pass::{Buffer, Pass};
use super::walk::{colors, copy, ends};
use crate::color::Color;

pub fn blend(pass: &mut Pass, action: &Action, level: u32) {
    let Args::Colors(palette) = action.args else { return };
    between(pass, action, [None, Some(palette)], level);
}

pub fn sequence(pass: &mut Pass, action: &Action, level: u32) {
    let Args::Sequence(palettes) = action.args else { return };
    let level = if action.smooth { level } else { level.min(palettes.len() as u32) * FULL_MIX };
    // The palette's own colours come before the first and after the last.
    let key = |place: u32| palettes.get(place.wrapping_sub(1) as usize).copied();
    let before = (level - 1) / FULL_MIX;
    between(pass, action, [key(before), key(before + 1)], level - before * FULL_MIX);
}

/// Shows the colours `level` 32nds of the way between two palettes. `None` is the pass's own.
#[inline(always)]
fn between(pass: &mut Pass, action: &Action, [from, to]: [Option<&[Color]>; 2], level: u32) {
    let [first, second, ..] = pass.spare else { return };
    let pairs = &mut pass.result[pass.window.clone()];
    let place = Place { entries: &action.entries, width: pass.width, own: pairs };
    match (from.filter(|_| level < FULL_MIX), to) {
        (Some(from), Some(to)) => {
            let (from, to) = (place.of(from, first), place.of(to, second));
            between_pairs(pairs, from.iter().copied().zip(to.iter().copied()), level);
        }
        (from, to) => {
            let target = place.of(from.or(to).unwrap_or_default(), first);
            toward_pairs(pairs, target, if from.is_some() { FULL_MIX - level } else { level });
        }
    }
}

/// Where a pass's `own` pairs lie in their palette.
struct Place<'p> {
    entries: &'p Entries<'p>,
    width: usize,
    own: &'p [u32],
}

impl Place<'_> {
    /// The pairs in the same place of `palette`. The pass's own stand in for any that it lacks.
    #[inline(never)]
    fn of<'b>(&self, palette: &'b [Color], buffer: &'b mut Buffer) -> &'b [u32] {
        match *self.entries {
            Entries::Range { start, .. } => {
                let given = palette.get(usize::from(start & !1)..).unwrap_or_default();
                let enough = given.get(..2 * self.own.len());
                if let Some(Ok(aligned)) = enough.map(bytemuck::try_cast_slice) {
                    return aligned;
                } else if enough.is_none() {
                    copy(self.own, buffer);
                }
                copy(enough.unwrap_or(given), colors(buffer));
            }
            Entries::List(list) => {
                copy(self.own, buffer);
                gather(list, self.width, palette, colors(buffer));
            }
        }
        buffer
    }
}

/// Mixes each pair toward the one in the same place of `target`.
#[inline(never)]
pub fn toward_pairs(pairs: &mut [u32], target: &[u32], level: u32) {
    let pairs = pairs.iter_mut().zip(target);
    if level == FULL_MIX {
        for (pair, &target) in pairs {
            *pair = with_channels(*pair, target & CHANNELS);
        }
    } else {
        let by = Multiplier::new();
        for (pair, &target) in pairs {
            *pair = with_channels(*pair, mix(by, *pair, target, level));
        }
    }
}

/// Gives each pair the mix of the two that go with it.
#[inline(never)]
pub fn between_pairs(pairs: &mut [u32], ends: impl Iterator<Item = (u32, u32)>, level: u32) {
    let by = Multiplier::new();
    for (pair, (from, to)) in pairs.iter_mut().zip(ends) {
        *pair = with_channels(*pair, mix(by, from, to, level));
    }
}

pub fn ramp(pass: &mut Pass, action: &Action, level: u32) {
    let Args::Colors(stops) = action.args else { return };
    let (first, count) = (pass.chosen.start % 2, pass.chosen.end - pass.chosen.start);
    let Some(gradient) = Gradient::new(stops, count as u32 - 1) else { return };
    let target = &mut pass.spare[0];
    gradient.fill(&mut colors(target)[first..first + count]);
    toward_pairs(&mut pass.result[pass.window.clone()], target, level);
}

pub fn gradient_map(pass: &mut Pass, action: &Action, level: u32) {
    let Args::Stops(stops) = action.args else { return };
    let Some(gradient) = Gradient::new(stops, luma(Color::WHITE.0.into())) else {
        return pass.finish();
    };
    let both = |color: &dyn Fn(u32) -> Color, pair| {
        let luma = luma(pair);
        let (low, high) = (gradient.step(luma & 0xFFFF), gradient.step(luma >> 16));
        u32::from(color(low).0) | u32::from(color(high).0) << 16
    };
    let (table, steps) = (colors(&mut pass.spare[0]), gradient.steps());
    let ends = ends(&mut pass.original, pass.result, &pass.window);
    // With fewer steps than colours, it is quicker to work out every step beforehand.
    if steps <= table.len().min(2 * ends.1.len()) {
        gradient.by_steps().fill(&mut table[..steps]);
        toward(ends, level, |pair| both(&|step| table[step as usize % table.len()], pair));
    } else {
        let by = Multiplier::new();
        toward(ends, level, |pair| both(&|step| gradient.at(by, step), pair));
    }
}
