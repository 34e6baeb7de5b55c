//! The kernels that change whether and how an entry is drawn.

use super::super::action::Action;
use super::pair::{drawn, with_channels, CHANNELS, FLAGS};
use super::pass::Pass;

pub fn hide(pass: &mut Pass, action: &Action, level: u32) {
    leading(pass, action, level, |_| 0);
}

pub fn ghost(pass: &mut Pass, action: &Action, level: u32) {
    leading(pass, action, level, |pair| pair | drawn(pair));
}

pub fn solid(pass: &mut Pass, action: &Action, level: u32) {
    // A flag stands in as a channel bit, so that black still counts as drawn.
    leading(pass, action, level, |pair| {
        with_channels(pair & CHANNELS | (pair & FLAGS) >> 15, pair & CHANNELS)
    });
}

/// Changes the share of the entries that the level gives, from the first.
#[inline(always)]
fn leading(pass: &mut Pass, action: &Action, level: u32, change: impl Fn(u32) -> u32) {
    let steps = action.entries.len().max(1);
    let taken = (level * pass.chosen.len() as u32 + steps / 2) / steps;
    let end = pass.chosen.start % 2 + taken as usize;
    let (whole, rest) = pass.result[pass.window.clone()].split_at_mut(end / 2);
    whole.iter_mut().for_each(|pair| *pair = change(*pair));
    if let Some(pair) = rest.first_mut().filter(|_| end % 2 == 1) {
        *pair = change(*pair) & 0xFFFF | *pair & 0xFFFF_0000;
    }
}
