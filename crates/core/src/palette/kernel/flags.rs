//! The kernels that change whether and how an entry is drawn.

use super::{drawn, with_channels, Pass, CHANNELS, FLAGS};

pub fn hide(pass: &mut Pass) {
    leading(pass, |_| 0);
}

pub fn ghost(pass: &mut Pass) {
    leading(pass, |pair| pair | drawn(pair));
}

pub fn solid(pass: &mut Pass) {
    // A flag stands in as a channel bit, so that black still counts as drawn.
    leading(pass, |pair| with_channels(pair & CHANNELS | (pair & FLAGS) >> 15, pair & CHANNELS));
}

/// Changes the share of the entries that the level gives, from the first.
#[inline(always)]
fn leading(pass: &Pass, change: impl Fn(u32) -> u32) {
    let steps = pass.effect.entries.len().max(1);
    let mut left = ((pass.level * pass.count as u32 + steps / 2) / steps) as i32;
    pass.map(|pair| {
        left -= 2;
        match left {
            0.. => change(pair),
            -1 => change(pair) & 0xFFFF | pair & 0xFFFF_0000,
            _ => pair,
        }
    });
}
