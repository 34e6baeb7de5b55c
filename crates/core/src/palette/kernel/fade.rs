//! The fade: a [mix](super::mix) with one colour, tuned because it runs over every palette at once.
//!
//! LLVM reads a product straight after asking for it, and so waits out every multiplication. Any
//! factor up to 32 is at most three shifted terms, and those are quicker.

use super::super::action::{Action, Args, FULL_MIX};
use super::mix::{split, EVEN, HALVES, ODD};
use super::pair::{with_bright_channels, BOTH, CHANNELS};
use super::pass::Pass;
use super::walk;

/// The lowest bit of each channel of [`EVEN`].
const EVEN_ONES: u32 = HALVES[0] >> 4;

/// `(2^high ± (2^middle + 1)) * 2^low`, with no middle term where `middle` is 0.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Terms {
    high: u8,
    middle: u8,
    low: u8,
    subtracts: bool,
}

/// The terms of each factor from 1 to 31.
static FACTORS: [Terms; 32] = {
    let mut factors = [Terms { high: 1, middle: 0, low: 0, subtracts: true }; 32];
    // Every choice of terms, and those with no middle last, so that they win.
    let mut choice = 2 * 6 * 5 * 5;
    while choice > 0 {
        choice -= 1;
        let (subtracts, high) = (choice % 2 == 0, choice / 2 % 6);
        let (low, middle) = (choice / 12 % 5, choice / 60);
        let rest = if middle == 0 { 1 } else { (1 << middle) + 1 };
        let factor: i32 = ((1 << high) + if subtracts { -rest } else { rest }) << low;
        if 0 < factor && factor < 32 {
            factors[factor as usize] =
                Terms { high: high as u8, middle: middle as u8, low: low as u8, subtracts };
        }
    }
    factors
};

pub fn fade(pass: &mut Pass, action: &Action, level: u32) {
    let Args::Color(color) = action.args else { return };
    let kept = FULL_MIX - level;
    let Terms { high, middle, low, subtracts } = FACTORS[kept as usize % 32];
    let target = split(u32::from(color.0) * BOTH);
    let added = [level * target[0] + HALVES[0], level * target[1] + HALVES[1]];
    // The last shift is free, for it joins those that place the channels.
    let fade = Fade {
        shift: 5 - u32::from(low),
        masks: if kept == 0 { [0; 2] } else { [EVEN, ODD << low] },
        added: [(added[0] & !((EVEN_ONES << low) - EVEN_ONES)) >> low, added[1]],
    };
    match (middle, subtracts) {
        (0, true) => fade.run(pass, |x| (x << high).wrapping_sub(x)),
        (0, false) => fade.run(pass, |x| (x << high) + x),
        (_, true) => fade.run(pass, |x| (x << high).wrapping_sub((x << middle) + x)),
        (_, false) => fade.run(pass, |x| (x << high) + (x << middle) + x),
    }
}

struct Fade {
    shift: u32,
    masks: [u32; 2],
    added: [u32; 2],
}

impl Fade {
    #[inline(always)]
    fn run(&self, pass: &mut Pass, scale: impl Fn(u32) -> u32) {
        let Self { shift, masks, added } = *self;
        let paint = |pair: u32| {
            let even = scale(pair & masks[0]) + added[0];
            let odd = scale(pair >> shift & masks[1]) + added[1];
            even >> shift & EVEN | odd & ODD << 5
        };
        let to_flags = CHANNELS - paint(0);
        walk::map_ahead::<8>(
            pass.cells(),
            #[inline(always)]
            |pair, _| with_bright_channels(pair, paint(pair), to_flags),
        );
    }
}
