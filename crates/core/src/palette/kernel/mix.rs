//! The kernels that mix each colour with another, in 32nds.
//!
//! A pair's six channels are split into two words of three, which leaves five spare bits above
//! each channel: one multiplication then scales three.

use super::super::effect::{Args, FULL_MIX};
use super::{luma, Multiplier, Pass, BOTH, CHANNELS, RED};
use crate::color::Color;

/// The first colour's red and blue, and the second's green.
pub const EVEN: u32 = 0x03E0_7C1F;
/// The other three, once shifted down by five.
pub const ODD: u32 = 0x03E0_F81F;
/// Half a step in each channel of the two, once scaled by 32.
pub const HALVES: [u32; 2] = [0x0200_4010, 0x0200_8010];

#[inline(always)]
pub const fn split(pair: u32) -> [u32; 2] {
    [pair & EVEN, pair >> 5 & ODD]
}

/// The channels `level` 32nds of the way from one pair to another.
#[inline(always)]
pub fn mix(by: Multiplier, from: u32, to: u32, level: u32) -> u32 {
    let (from, to) = (split(from), split(to));
    // A channel that falls borrows from its neighbour, and the sum pays it back.
    let part = |word: usize| {
        let moved = by.times(level as i32, to[word].wrapping_sub(from[word]));
        moved.wrapping_add(from[word] * FULL_MIX + HALVES[word])
    };
    part(0) >> 5 & EVEN | part(1) & ODD << 5
}

/// Mixes each pair with the channels that `target` makes of it.
#[inline(always)]
pub fn toward(pass: &Pass, level: u32, mut target: impl FnMut(u32) -> u32) {
    if level == FULL_MIX {
        pass.recolor(|pair| target(pair) & CHANNELS);
    } else {
        let by = Multiplier::new();
        pass.recolor(|pair| mix(by, pair, target(pair), level));
    }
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
    // How far down the source of each channel lies.
    let [red, green, blue] = order.apply(Color::new(0, 5, 10)).channels();
    toward(pass, pass.level, |pair| {
        pair >> red & RED | (pair >> green & RED) << 5 | (pair >> blue & RED) << 10
    });
}

pub fn custom(pass: &mut Pass) {
    let Args::Function(function) = pass.effect.args else { return };
    let call = |word: u32| u32::from(function(Color(word as u16)).0);
    toward(pass, pass.level, |pair| call(pair) | call(pair >> 16) << 16);
}
