//! The kernels that bring in colours from elsewhere: other entries, palettes or gradients.

use core::cell::Cell;

use super::super::effect::{Args, FULL_MIX};
use super::super::make::Gradient;
use super::super::Effect;
use super::mix::mix;
use super::{cells, copy, luma, with_channels, Buffer, Multiplier, Pass, CHANNELS};
use crate::color::Color;

pub fn blend(pass: &mut Pass) {
    let Args::Colors(palette) = pass.effect.args else { return };
    between(pass, [None, Some(palette)], pass.level);
}

pub fn sequence(pass: &mut Pass) {
    let Args::Sequence(palettes) = pass.effect.args else { return };
    let level = if pass.effect.smooth { pass.level } else { pass.level * FULL_MIX };
    // The palette's own colours come before the first and after the last.
    let key = |place: u32| palettes.get(place.wrapping_sub(1) as usize).copied();
    let before = (level - 1) / FULL_MIX;
    between(pass, [key(before), key(before + 1)], level - before * FULL_MIX);
}

/// Shows the colours `level` 32nds of the way between two palettes. `None` is the pass's own.
fn between(pass: &mut Pass, [from, to]: [Option<&[Color]>; 2], level: u32) {
    let [first, second] = &mut *pass.spare;
    let pairs = |palette, buffer| matching(pass.effect, pass.from, pass.width, palette, buffer);
    match (from.filter(|_| level < FULL_MIX), to) {
        (Some(from), Some(to)) => {
            let (ends, by) = (pairs(from, first).iter().zip(pairs(to, second)), Multiplier::new());
            for ((own, result), (&from, &to)) in pass.from.iter().zip(pass.to).zip(ends) {
                result.set(with_channels(own.get(), mix(by, from, to, level)));
            }
        }
        (Some(from), None) => {
            toward_pairs(pass.from, pass.to, pairs(from, first), FULL_MIX - level)
        }
        (None, to) => toward_pairs(pass.from, pass.to, pairs(to.unwrap_or_default(), first), level),
    }
}

/// The pairs of `palette` that go with `own`, which stands in for any that it lacks.
#[inline(never)]
fn matching<'b>(
    effect: &Effect,
    own: &[Cell<u32>],
    width: usize,
    palette: &'b [Color],
    buffer: &'b mut Buffer,
) -> &'b [u32] {
    let aligned = palette.get(..2 * own.len()).and_then(|all| bytemuck::try_cast_slice(all).ok());
    if let Some(pairs) = aligned.filter(|_| effect.entries.cover(width)) {
        return pairs;
    }
    if palette.len() < width {
        copy(own, cells(&mut buffer.0[..own.len()]));
    }
    effect.entries.gather(width, palette, buffer.colors());
    &buffer.0
}

/// Mixes each pair toward the one in the same place of `target`.
#[inline(never)]
fn toward_pairs(from: &[Cell<u32>], to: &[Cell<u32>], target: &[u32], level: u32) {
    let pairs = from.iter().zip(to).zip(target);
    if level == FULL_MIX {
        for ((from, to), target) in pairs {
            to.set(with_channels(from.get(), target & CHANNELS));
        }
    } else {
        let by = Multiplier::new();
        for ((from, to), &target) in pairs {
            let pair = from.get();
            to.set(with_channels(pair, mix(by, pair, target, level)));
        }
    }
}

pub fn ramp(pass: &mut Pass) {
    let Args::Colors(stops) = pass.effect.args else { return };
    let Some(gradient) = Gradient::new(stops, pass.count as u32 - 1) else {
        return copy(pass.from, pass.to);
    };
    let target = &mut pass.spare[0];
    gradient.fill(&mut target.colors()[..pass.count]);
    toward_pairs(pass.from, pass.to, &target.0, pass.level);
}

pub fn gradient_map(pass: &mut Pass) {
    let Args::Colors(stops) = pass.effect.args else { return };
    let Some(gradient) = Gradient::new(stops, luma(Color::WHITE.0.into())) else {
        return copy(pass.from, pass.to);
    };
    let (target, by) = (&mut pass.spare[0], Multiplier::new());
    for (target, pair) in target.0.iter_mut().zip(pass.from) {
        let luma = luma(pair.get());
        let (low, high) = (gradient.at(by, luma & 0xFFFF), gradient.at(by, luma >> 16));
        *target = u32::from(low.0) | u32::from(high.0) << 16;
    }
    toward_pairs(pass.from, pass.to, &target.0, pass.level);
}

pub fn cycle(pass: &mut Pass) {
    let (count, asked) = (pass.count, pass.effect.entries.len().max(1));
    // The level counts the entries that were asked for, and the palette may have fewer.
    let level = if asked == count as u32 { pass.level } else { pass.level * count as u32 / asked };
    let level = if pass.effect.smooth { level } else { level * FULL_MIX };
    let (places, part) = ((level / FULL_MIX) as usize, level % FULL_MIX);

    let [moved, own] = &mut *pass.spare;
    copy(pass.from, cells(&mut own.0[..pass.from.len()]));
    let (rest, wrapped) = own.colors()[..count].split_at(count.saturating_sub(places));
    let last_drawn = |colors: &[Color]| colors.iter().rev().find(|color| color.0 != 0).copied();
    let before_first = last_drawn(rest).or_else(|| last_drawn(wrapped)).unwrap_or_default();
    let (front, back) = moved.colors().split_at_mut(wrapped.len());
    pass_on(pass_on(before_first, wrapped, front), rest, back);
    if part != 0 {
        let (mut before, by) = (u32::from(before_first.0), Multiplier::new());
        for pair in &mut moved.0[..pass.from.len()] {
            (*pair, before) = (mix(by, *pair, *pair << 16 | before, part), *pair >> 16);
        }
    }
    toward_pairs(pass.from, pass.to, &moved.0, FULL_MIX);
}

/// Copies colours, with the one `before` in place of any that is transparent. Returns the last.
#[inline(always)]
fn pass_on(mut before: Color, from: &[Color], to: &mut [Color]) -> Color {
    for (&color, to) in from.iter().zip(to) {
        before = if color == Color::TRANSPARENT { before } else { color };
        *to = before;
    }
    before
}
