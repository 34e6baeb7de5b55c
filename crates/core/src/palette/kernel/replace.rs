//! The kernels that bring in colours from elsewhere: other entries, palettes or gradients.

use super::super::effect::{Args, FULL_MIX};
use super::super::make::Gradient;
use super::mix::{mix, toward};
use super::{luma, with_channels, Buffer, Pass};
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
    let Pass { effect, from: own, width, .. } = *pass;
    let pairs = |palette: &'_ [Color], buffer: &mut Buffer| {
        if palette.len() < width {
            buffer.0.iter_mut().zip(own).for_each(|(pair, own)| *pair = own.get());
        }
        effect.entries.gather_other(width, palette, buffer.colors());
    };
    let [first, second] = &mut *pass.spare;
    match (from.filter(|_| level < FULL_MIX), to) {
        (Some(from), Some(to)) => {
            pairs(from, first);
            pairs(to, second);
            for (((own, to), first), second) in own.iter().zip(pass.to).zip(&first.0).zip(&second.0)
            {
                to.set(with_channels(own.get(), mix(*first, *second, level)));
            }
        }
        (Some(from), None) => {
            pairs(from, first);
            toward_spare(pass, FULL_MIX - level);
        }
        (None, to) => {
            pairs(to.unwrap_or_default(), first);
            toward_spare(pass, level);
        }
    }
}

/// Mixes toward the colours in the first spare buffer.
#[inline(never)]
fn toward_spare(pass: &Pass, level: u32) {
    let mut place = 0;
    let target = &pass.spare[0].0;
    toward(pass, level, |_| {
        place += 1;
        target[(place - 1) % target.len()]
    });
}

pub fn ramp(pass: &mut Pass) {
    let Args::Colors(stops) = pass.effect.args else { return };
    let Some(gradient) = Gradient::new(stops, pass.count as u32 - 1) else {
        return pass.map(|pair| pair);
    };
    for (place, color) in pass.spare[0].colors().iter_mut().take(pass.count).enumerate() {
        *color = gradient.at(place as u32);
    }
    toward_spare(pass, pass.level);
}

pub fn gradient_map(pass: &mut Pass) {
    let Args::Colors(stops) = pass.effect.args else { return };
    let Some(gradient) = Gradient::new(stops, luma(Color::WHITE.0.into())) else {
        return pass.map(|pair| pair);
    };
    for (target, pair) in pass.spare[0].0.iter_mut().zip(pass.from) {
        let luma = luma(pair.get());
        *target =
            u32::from(gradient.at(luma & 0xFFFF).0) | u32::from(gradient.at(luma >> 16).0) << 16;
    }
    toward_spare(pass, pass.level);
}

pub fn cycle(pass: &mut Pass) {
    let count = pass.count;
    // The level counts the entries that were asked for, and the palette may have fewer.
    let level = pass.level * count as u32 / pass.effect.entries.len().max(1);
    let level = if pass.effect.smooth { level } else { level * FULL_MIX };
    let (places, part) = ((level / FULL_MIX) as usize % count, level % FULL_MIX);

    let [moved, own] = &mut *pass.spare;
    own.0.iter_mut().zip(pass.from).for_each(|(copy, pair)| *copy = pair.get());
    let (rest, wrapped) = own.colors()[..count].split_at(count - places);
    let last_drawn = rest.iter().rev().chain(wrapped.iter().rev()).find(|color| color.0 != 0);
    let before_first = last_drawn.copied().unwrap_or_default();
    let mut before = before_first;
    let (front, back) = moved.colors().split_at_mut(places);
    for (from, to) in [(wrapped, front), (rest, back)] {
        for (&color, to) in from.iter().zip(to) {
            before = if color == Color::TRANSPARENT { before } else { color };
            *to = before;
        }
    }
    if part != 0 {
        let mut before = u32::from(before_first.0);
        for pair in moved.0.iter_mut().take(pass.from.len()) {
            (*pair, before) = (mix(*pair, *pair << 16 | before, part), *pair >> 16);
        }
    }
    toward_spare(pass, FULL_MIX);
}
