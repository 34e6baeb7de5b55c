//! The kernels whose channels are sums of scaled channels, held within 0 to 31.

use super::super::action::{Action, Args, FULL_SCALE, FULL_TURN};
use super::matrix::hue_shares;
use super::pair::{BOTH, CHANNELS, LUMA, RED};
use super::pass::Pass;
use super::weights::{Weights, HALF_STEP};
use crate::math::Angle;

/// A factor of 1.
const ONE: i32 = 128;

/// A share in 4096ths, weakened to `level`, in 128ths.
#[inline(always)]
const fn weaken(share: i32, level: u32) -> i32 {
    const DIVISOR: i32 = 4096 / ONE * FULL_SCALE as i32;
    (level as i32 * share + DIVISOR / 2) >> DIVISOR.ilog2()
}

/// A factor in 128ths, as [`Weights`] has it.
#[inline(always)]
const fn weight(factor: i32) -> i16 {
    (factor * (4096 / ONE)) as i16
}

/// Runs a matrix with these factors, in 128ths, and no offsets.
#[inline(always)]
fn transform(pass: &mut Pass, [r, g, b]: [[i32; 3]; 3]) {
    let w = weight;
    let factors =
        [w(r[0]), w(r[1]), w(r[2]), w(g[0]), w(g[1]), w(g[2]), w(b[0]), w(b[1]), w(b[2]), 0];
    (pass.accelerator.0)(pass, &Weights { factors, offsets: [HALF_STEP, HALF_STEP, HALF_STEP] });
}

pub fn matrix(pass: &mut Pass, action: &Action, level: u32) {
    let Args::Matrix(matrix) = &action.args else { return };
    let mut weights = Weights { factors: [0; 10], offsets: [0; 3] };
    for (factor, &change) in weights.factors.iter_mut().zip(&matrix.changes) {
        *factor = weight(weaken(change.into(), level));
    }
    for channel in 0..3 {
        weights.factors[4 * channel] += weight(ONE);
        weights.offsets[channel] =
            HALF_STEP + weaken(i32::from(matrix.offsets[channel]) * 31, level);
    }
    (pass.accelerator.0)(pass, &weights);
}

pub fn saturate(pass: &mut Pass, action: &Action, level: u32) {
    let Args::Gain(more) = action.args else { return };
    let more = weaken(more.into(), level);
    let lost = |channel: usize| (ONE / 2 - more * LUMA[channel] as i32) >> 7;
    let (red, blue, own) = (lost(0), lost(2), ONE + more);
    // Each row adds up to exactly 1, so that greys stay as they are.
    let green = -more - red - blue;
    transform(pass, [[red + own, green, blue], [red, green + own, blue], [red, green, blue + own]]);
}

/// What a channel takes from the next and from the previous, in 128ths, after `turn` 4096ths.
#[inline(always)]
pub const fn hue_factors(turn: i32) -> [i16; 2] {
    let [next, previous] = hue_shares(Angle::from_raw(turn), 4096);
    [weaken(next, FULL_SCALE) as i16, weaken(previous, FULL_SCALE) as i16]
}

pub fn hue(pass: &mut Pass, action: &Action, level: u32) {
    let Args::Turn(turn, at_the_end) = action.args else { return };
    let [next, previous] = match level {
        FULL_TURN => at_the_end,
        _ => hue_factors(level as i32 * i32::from(turn) / FULL_TURN as i32),
    };
    let (next, previous) = (i32::from(next), i32::from(previous));
    let own = ONE - next - previous;
    transform(pass, [[own, next, previous], [previous, own, next], [next, previous, own]]);
}

/// Adds to all six channels at once, with no multiplication.
pub fn add(pass: &mut Pass, action: &Action, level: u32) {
    const LOWEST_BITS: u32 = 0x0421 * BOTH;
    let Args::Offsets(offsets) = &action.args else { return };
    // To subtract from a channel is to add to its negative.
    let (mut added, mut negated) = (0, 0);
    for offset in offsets.iter().rev() {
        let steps = (level * u32::from(offset.unsigned_abs()) + 0x8000) >> 16;
        added = added << 5 | (steps * BOTH);
        negated = negated << 5 | if *offset < 0 { RED } else { 0 };
    }
    pass.recolor(|pair| {
        let channels = pair & CHANNELS ^ negated;
        let total = channels + added;
        let carries = (total - ((channels ^ added) & LOWEST_BITS)) & LOWEST_BITS << 5;
        ((total - carries) | (carries - (carries >> 5))) ^ negated
    });
}
