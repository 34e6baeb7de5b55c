//! The kernels that mix each colour with another, in 32nds.
//!
//! A pair's six channels are split into two words of three, which leaves five spare bits above
//! each channel: one multiplication then scales three.

use super::super::effect::{Args, FULL_MIX};
use super::{luma, Pass, BOTH, CHANNELS, RED};
use crate::color::Color;
use crate::order::{permute_pair, Order};

/// The first colour's red and blue, and the second's green.
const EVEN: u32 = 0x03E0_7C1F;
/// The other three, once shifted down by five.
const ODD: u32 = 0x03E0_F81F;
/// Half a step in each channel of the two, once scaled by 32.
const HALVES: [u32; 2] = [0x0200_4010, 0x0200_8010];

#[inline(always)]
const fn split(pair: u32) -> [u32; 2] {
    [pair & EVEN, pair >> 5 & ODD]
}

/// Undoes [`split`] on channels that are scaled by 32.
#[inline(always)]
const fn join([even, odd]: [u32; 2]) -> u32 {
    even >> 5 & EVEN | odd & ODD << 5
}

/// The channels `level` 32nds of the way from one pair to another.
#[inline(always)]
pub const fn mix(from: u32, to: u32, level: u32) -> u32 {
    // A channel that falls borrows from its neighbour, and the sum pays it back.
    const fn part(from: u32, to: u32, level: u32, half: u32) -> u32 {
        level.wrapping_mul(to.wrapping_sub(from)).wrapping_add(from * FULL_MIX + half)
    }
    let (from, to) = (split(from), split(to));
    join([part(from[0], to[0], level, HALVES[0]), part(from[1], to[1], level, HALVES[1])])
}

/// Mixes each pair with the channels that `target` makes of it.
#[inline(always)]
pub fn toward(pass: &Pass, level: u32, mut target: impl FnMut(u32) -> u32) {
    if level == FULL_MIX {
        pass.recolor(|pair| target(pair) & CHANNELS);
    } else {
        pass.recolor(|pair| mix(pair, target(pair), level));
    }
}

pub fn fade(pass: &mut Pass) {
    let Args::Color(color) = pass.effect.args else { return };
    let kept = FULL_MIX - pass.level;
    let target = split(u32::from(color.0) * BOTH);
    let added = [0, 1].map(|word| target[word] * pass.level + HALVES[word]);
    pass.recolor(|pair| {
        let [even, odd] = split(pair);
        join([kept * even + added[0], kept * odd + added[1]])
    });
}

pub fn grey(pass: &mut Pass) {
    toward(pass, pass.level, |pair| {
        let grey = (luma(pair) + 64 * BOTH) >> 7 & RED;
        grey | grey << 5 | grey << 10
    });
}

pub fn invert(pass: &mut Pass) {
    toward(pass, pass.level, |pair| !pair);
}

pub fn permute(pass: &mut Pass) {
    let Args::Order(order) = pass.effect.args else { return };
    toward(pass, pass.level, |pair| match order {
        Order::Rgb => pair,
        _ => permute_pair(pair)[order as usize - 1],
    });
}

pub fn custom(pass: &mut Pass) {
    let Args::Function(function) = pass.effect.args else { return };
    let call = |word: u32| u32::from(function(Color(word as u16)).0);
    toward(pass, pass.level, |pair| call(pair) | call(pair >> 16) << 16);
}
