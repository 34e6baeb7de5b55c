//! The kernel that moves colours round a ring of entries.

use core::cell::Cell;
use core::mem::replace;
use core::ops::Range;

use super::super::action::{Action, FULL_MIX};
use super::pass::Pass;
use super::replace::{between_pairs, toward_pairs};
use super::walk::colors;
use crate::color::Color;

pub fn cycle(pass: &mut Pass, action: &Action, level: u32) {
    let count = pass.chosen.end - pass.chosen.start;
    // The level counts the entries that were asked for, and the palette may have fewer.
    let asked = action.entries.len();
    let level = if asked > count as u32 { level * count as u32 / asked } else { level };
    let level = if action.smooth { level } else { level * FULL_MIX };
    let (places, part) = ((level / FULL_MIX) as usize, level % FULL_MIX);

    // With the ring laid out twice over, any turn of it is a slice, and this one is aligned.
    let (first, pairs) = (pass.chosen.start % 2, &mut pass.result[pass.window.clone()]);
    let (laps, turned) = (pass.spare.as_flattened_mut(), count - places);
    let margin = 2 + turned % 2;
    lay_out(pairs, first..first + count, &mut colors(laps)[margin..]);
    let [before, laps @ ..] = &mut laps[(margin + turned) / 2 - 1..] else { return };
    if part == 0 {
        toward_pairs(pairs, laps, FULL_MIX);
    } else {
        let mut before = *before;
        let ends = laps.iter().map(|&pair| (pair, pair << 16 | replace(&mut before, pair) >> 16));
        between_pairs(pairs, ends, part);
    }
}

/// Copies `pairs` to the start of `laps`, and again one `ring` further on. A transparent entry
/// passes on the colour before it.
#[inline(always)]
fn lay_out(pairs: &mut [u32], ring: Range<usize>, laps: &mut [Color]) {
    let own = colors(pairs);
    let last = own[ring.clone()].iter().copied().rfind(|color| color.0 != 0).unwrap_or_default();
    // A colour outside the ring is put back later, so meanwhile it can continue the ring.
    if ring.start == 1 {
        own[0] = last;
    }
    let opening = own[ring.start].or(last);
    if let Some(after) = own.get_mut(ring.end) {
        *after = opening;
    }
    let laps = Cell::from_mut(laps).as_slice_of_cells();
    let places = laps.chunks_exact(2).zip(laps[ring.len()..].chunks_exact(2));
    let mut high = last;
    for (&pair, (first, second)) in pairs.iter().zip(places) {
        let low = Color(pair as u16).or(high);
        high = Color((pair >> 16) as u16).or(low);
        for lap in [first, second] {
            lap[0].set(low);
            lap[1].set(high);
        }
    }
}
