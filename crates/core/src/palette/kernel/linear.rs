//! The kernels whose channels are sums of scaled channels, held within 0 to 31.
//!
//! A sum has one colour in each half of a word, in 128ths of a step. A half that goes negative
//! borrows from the other, and adding [`ORIGIN`] pays it back.

use super::super::effect::{Args, FULL_SCALE, FULL_TURN};
use super::matrix::hue_shares;
use super::{
    planes, walk, with_channels, Matrix, Multiplier, Pass, BOTH, CHANNELS, FLAGS, LUMA, RED,
};
use crate::math::Angle;

/// A factor of 1.
const ONE: i32 = 128;
/// What a half holds for zero, with half a step for rounding.
const ORIGIN: i32 = 0x8000 + ONE / 2;

#[inline(always)]
fn sum<const N: usize>(terms: [u32; N]) -> u32 {
    terms.into_iter().fold(0, u32::wrapping_add)
}

/// Clamps three sums and packs them as a pair's channels.
#[inline(always)]
fn pack([red, green, blue]: [u32; 3]) -> u32 {
    #[inline(always)]
    fn clamp(sum: u32) -> u32 {
        if sum & 0xF000_F000 == FLAGS {
            return sum;
        }
        let fill = |flags: u32| flags - (flags >> 15);
        let positive = sum & fill(sum & FLAGS);
        positive | fill((positive + 0x7000_7000) & FLAGS)
    }
    clamp(red) >> 7 & RED | clamp(green) >> 2 & RED << 5 | clamp(blue) << 3 & RED << 10
}

/// A share in 4096ths, weakened to `level`, in 128ths.
#[inline(always)]
fn weaken(share: i32, level: u32) -> i32 {
    const DIVISOR: i32 = 4096 / ONE * FULL_SCALE as i32;
    (level as i32 * share + DIVISOR / 2) >> DIVISOR.ilog2()
}

impl Matrix {
    /// How much of channel `from` goes to channel `to` at `level`.
    #[inline(always)]
    fn factor(&self, to: usize, from: usize, level: u32) -> i32 {
        let identity = i32::from(to == from);
        identity * ONE + weaken(i32::from(self.0[to][from]) - identity * 4096, level)
    }

    /// What the sum for channel `to` starts from at `level`.
    #[inline(always)]
    fn start(&self, to: usize, level: u32) -> u32 {
        (ORIGIN + weaken(i32::from(self.0[to][3]) * 31, level)) as u32 * BOTH
    }
}

/// Evaluates an expression for each of the three channels. `array::map` is not always inlined.
macro_rules! each {
    ($channel:ident => $value:expr) => {
        [each!($channel = 0, $value), each!($channel = 1, $value), each!($channel = 2, $value)]
    };
    ($channel:ident = $index:literal, $value:expr) => {{
        let $channel = $index;
        $value
    }};
}

pub fn matrix(pass: &mut Pass) {
    let Args::Matrix(matrix) = &pass.effect.args else { return };
    let factors = each!(to => each!(from => matrix.factor(to, from, pass.level)));
    let starts = each!(to => matrix.start(to, pass.level));
    let by = Multiplier::new();
    pass.recolor(|pair| {
        let planes = planes(pair);
        pack(each!(to => sum([starts[to], sum(each!(from => by.times(factors[to][from], planes[from])))])))
    });
}

/// As [`matrix`], when only the diagonal and the offsets count.
pub fn scale(pass: &mut Pass) {
    let Args::Matrix(matrix) = &pass.effect.args else { return };
    let factors = each!(channel => matrix.factor(channel, channel, pass.level));
    let starts = each!(channel => matrix.start(channel, pass.level));
    let by = Multiplier::new();
    pass.recolor(|pair| {
        let planes = planes(pair);
        pack(each!(channel => sum([starts[channel], by.times(factors[channel], planes[channel])])))
    });
}

pub fn saturate(pass: &mut Pass) {
    let Args::Gain(more) = pass.effect.args else { return };
    let more = weaken(more.into(), pass.level);
    // Luminance as green plus two differences: four multiplications, where a matrix has nine.
    let [from_red, _, from_blue] = each!(channel => (ONE / 2 - more * LUMA[channel] as i32) >> 7);
    let by = Multiplier::new();
    pass.recolor(|pair| {
        let [red, green, blue] = planes(pair);
        let (red, blue) = (red.wrapping_sub(green), blue.wrapping_sub(green));
        let green = sum([
            ORIGIN as u32 * BOTH,
            ONE as u32 * green,
            by.times(from_red, red),
            by.times(from_blue, blue),
        ]);
        pack([
            sum([green, by.times(ONE + more, red)]),
            green,
            sum([green, by.times(ONE + more, blue)]),
        ])
    });
}

pub fn hue(pass: &mut Pass) {
    let Args::Turn(turn) = pass.effect.args else { return };
    let angle = Angle::from_raw(pass.level as i32 * i32::from(turn) / FULL_TURN as i32);
    let [next, previous] = hue_shares(angle, 4096);
    let (next, previous) = (weaken(next, FULL_SCALE), weaken(previous, FULL_SCALE));
    let by = Multiplier::new();
    pass.recolor(|pair| {
        let planes @ [red, green, blue] = planes(pair);
        // What one channel gains the others lose, so two of the changes give the third.
        let (rise, fall) = (green.wrapping_sub(red), green.wrapping_sub(blue));
        let to_red = by.times(next + previous, rise).wrapping_sub(by.times(previous, fall));
        let from_green = sum([by.times(previous, rise), by.times(next, fall)]);
        let changes = [to_red, from_green.wrapping_neg(), from_green.wrapping_sub(to_red)];
        pack(each!(to => sum([ORIGIN as u32 * BOTH, ONE as u32 * planes[to], changes[to]])))
    });
}

/// Adds to all six channels at once, with no multiplication.
pub fn add(pass: &mut Pass) {
    const LOWEST_BITS: u32 = 0x0421 * BOTH;
    let Args::Offsets(offsets) = pass.effect.args else { return };
    // To subtract from a channel is to add to its negative.
    let (mut added, mut negated) = (0, 0);
    for (channel, offset) in offsets.into_iter().enumerate() {
        let steps = (pass.level * u32::from(offset.unsigned_abs()) + 0x8000) >> 16;
        added |= (steps * BOTH) << (5 * channel);
        negated |= if offset < 0 { RED << (5 * channel) } else { 0 };
    }
    walk::map(
        pass.from,
        pass.to,
        #[inline(always)]
        |pair| {
            let channels = pair & CHANNELS ^ negated;
            let total = channels + added;
            let carries = (total - ((channels ^ added) & LOWEST_BITS)) & LOWEST_BITS << 5;
            with_channels(pair, ((total - carries) | (carries - (carries >> 5))) ^ negated)
        },
    );
}
