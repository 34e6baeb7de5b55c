//! The loop for light work on pairs, where waiting for loads would be much of the cost.

use core::cell::Cell;

/// Pairs come in groups of this many, so the last few of a row may be padding.
pub const GROUP: usize = 4;

/// The pairs in the whole groups that `colors` take.
#[inline(always)]
pub const fn pairs_for(colors: usize) -> usize {
    colors.div_ceil(2 * GROUP) * GROUP
}

/// Writes what `change` makes of each pair of `from` to `to`, in no set order.
///
/// Each step loads the next pair, stores the last result and then works, which hides the load.
/// The store between them is what stops LLVM from moving the load down to its use.
#[inline(always)]
pub fn map(from: &[Cell<u32>], to: &[Cell<u32>], change: impl Fn(u32) -> u32) {
    let (mut from, mut to) = (&from[..to.len()], to);
    // Starting with the last pair saves a second copy of the work after the loop.
    let (Some(last), Some(mut cell)) = (from.last(), to.last()) else { return };
    let mut pair = last.get();
    let (mut made, mut made_for) = (pair, cell);
    while let ([a, b, c, d, more_from @ ..], [w, x, y, z, more_to @ ..]) = (from, to) {
        let a = a.get();
        made_for.set(made);
        made = change(pair);
        let b = b.get();
        cell.set(made);
        made = change(a);
        let c = c.get();
        w.set(made);
        made = change(b);
        pair = d.get();
        x.set(made);
        made = change(c);
        (made_for, cell, from, to) = (y, z, more_from, more_to);
    }
    made_for.set(made);
}

/// Copies whole groups, faster than `memcpy` does.
#[inline(never)]
pub fn copy(from: &[Cell<u32>], to: &[Cell<u32>]) {
    map(from, to, |pair| pair);
}

#[inline(always)]
pub fn cells(pairs: &mut [u32]) -> &[Cell<u32>] {
    Cell::from_mut(pairs).as_slice_of_cells()
}
