//! The kernels that mix each colour with another, in 32nds.
//!
//! A pair's six channels are split into two words of three, which leaves five spare bits above
//! each channel: one multiplication then scales three.

use super::super::action::{Action, Args, FULL_MIX};
use super::pair::{luma, with_bright_channels, with_channels, Multiplier, BOTH, CHANNELS, RED};
use super::pass::Pass;
use super::walk::{self, Ends};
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

/// Undoes [`split`] on words that were scaled by 32, rounding down.
#[inline(always)]
pub const fn join([even, odd]: [u32; 2]) -> u32 {
    even >> 5 & EVEN | odd & ODD << 5
}

/// The channels `level` 32nds of the way from one pair to another.
#[inline(always)]
pub fn mix(by: Multiplier, from: u32, to: u32, level: u32) -> u32 {
    let (from, to) = (split(from), split(to));
    join([
        scaled(by, from[0], to[0], level) + HALVES[0],
        scaled(by, from[1], to[1], level) + HALVES[1],
    ])
}

/// As [`mix`], for one colour, whose three channels fit one word.
#[inline(always)]
pub fn mix_one(by: Multiplier, from: Color, to: Color, level: u32) -> Color {
    let spread = |color: Color| split(u32::from(color.0) * BOTH)[0];
    let mixed = join([scaled(by, spread(from), spread(to), level) + HALVES[0], 0]);
    Color((mixed | mixed >> 16) as u16)
}

/// 32 times the mix of two split words.
#[inline(always)]
fn scaled(by: Multiplier, from: u32, to: u32, level: u32) -> u32 {
    // A channel that falls borrows from its neighbour, and the sum pays it back.
    by.times(level as i32, to.wrapping_sub(from)).wrapping_add(from * FULL_MIX)
}

/// Mixes each pair with the channels that `target` makes of it.
#[inline(always)]
pub fn toward(ends: Ends, level: u32, target: impl Fn(u32) -> u32) {
    let by = Multiplier::new();
    walk::map(
        ends,
        #[inline(always)]
        |pair| {
            let target = target(pair);
            let is_full = level == FULL_MIX;
            with_channels(
                pair,
                if is_full { target & CHANNELS } else { mix(by, pair, target, level) },
            )
        },
    );
}

pub fn grey(pass: &mut Pass, _: &Action, level: u32) {
    #[inline(always)]
    fn grey_of(pair: u32) -> u32 {
        let grey = (luma(pair) + 64 * BOTH) >> 7 & RED;
        grey | grey << 5 | grey << 10
    }
    if level != FULL_MIX {
        return toward(pass.cells(), level, grey_of);
    }
    walk::map(
        pass.cells(),
        #[inline(always)]
        |pair| with_bright_channels(pair, grey_of(pair), CHANNELS),
    );
}

pub fn invert(pass: &mut Pass, _: &Action, level: u32) {
    toward(pass.cells(), level, |pair| !pair);
}

pub fn permute(pass: &mut Pass, action: &Action, level: u32) {
    let Args::Order(order) = action.args else { return };
    // How far down the source of each channel lies.
    let [red, green, blue] = order.apply(Color::new(0, 5, 10)).channels();
    toward(pass.cells(), level, |pair| {
        pair >> red & RED | (pair >> green & RED) << 5 | (pair >> blue & RED) << 10
    });
}

pub fn custom(pass: &mut Pass, action: &Action, level: u32) {
    let Args::Function(function) = action.args else { return };
    let call = |word: u32| u32::from(function(Color(word as u16)).0);
    toward(pass.cells(), level, |pair| call(pair) | call(pair >> 16) << 16);
}
