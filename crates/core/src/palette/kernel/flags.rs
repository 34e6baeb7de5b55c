//! The kernels that change whether and how an entry is drawn.

use super::{copy, drawn, with_channels, Pass, CHANNELS, FLAGS};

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
    let taken = ((pass.level * pass.count as u32 + steps / 2) / steps) as usize;
    copy(pass.from, pass.to);
    let (whole, rest) = pass.to.split_at(taken / 2);
    whole.iter().for_each(|cell| cell.set(change(cell.get())));
    if let Some(cell) = rest.first().filter(|_| taken % 2 == 1) {
        cell.set(change(cell.get()) & 0xFFFF | cell.get() & 0xFFFF_0000);
    }
}
