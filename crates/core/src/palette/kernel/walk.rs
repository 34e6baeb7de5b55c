//! Loops over pairs, shaped so that little time goes on waiting for loads.

use core::cell::Cell;
use core::ops::Range;

use crate::color::Color;

/// The pairs to read, and as many to write. They may be the same cells.
pub type Ends<'e> = (&'e [Cell<u32>], &'e [Cell<u32>]);

/// All of `original` and `result`, or without the former, the `window` of the latter in place.
#[inline(always)]
pub fn ends<'e>(
    original: &'e mut Option<&mut [u32]>,
    result: &'e mut [u32],
    window: &Range<usize>,
) -> Ends<'e> {
    let cells = |pairs| Cell::<[u32]>::from_mut(pairs).as_slice_of_cells();
    let to = cells(result);
    match original {
        Some(original) => (cells(original), to),
        None => (&to[window.clone()], &to[window.clone()]),
    }
}

/// Writes what `change` makes of each pair, in no set order.
#[inline(always)]
pub fn map(ends: Ends, change: impl Fn(u32) -> u32) {
    map_ahead::<1>(
        ends,
        #[inline(always)]
        |pair, _| change(pair),
    );
}

/// As [`map`], for a `change` that is also shown the pair that it will be given next. The last
/// pair goes first. Long runs take `UNROLL` pairs, 1 or 8, in a turn of the loop.
///
/// Each step loads the next pair, stores the last result and then works, which hides the load.
/// The store between them is what stops LLVM from moving the load down to its use.
#[inline(always)]
pub fn map_ahead<const UNROLL: usize>(
    (mut from, mut to): Ends,
    mut change: impl FnMut(u32, u32) -> u32,
) {
    from = &from[..to.len()];
    // Starting with the last pair saves a second copy of the work after the loop.
    let (Some(last), Some(mut cell)) = (from.last(), to.last()) else { return };
    let mut pair = last.get();
    let (mut made, mut made_for) = (pair, cell);
    macro_rules! steps {
        ($($place:literal)*) => {
            $(
                let next = from[$place].get();
                made_for.set(made);
                (made, made_for) = (change(pair, next), cell);
                (pair, cell) = (next, &to[$place]);
            )*
            let taken = [$($place),*].len();
            (from, to) = (&from[taken..], &to[taken..]);
        };
    }
    // Sixteen colours take less time than fetching the unrolled loop would.
    if UNROLL == 8 && to.len() > 8 {
        while to.len() >= 8 {
            steps!(0 1 2 3 4 5 6 7);
        }
    }
    while !to.is_empty() {
        steps!(0);
    }
    made_for.set(made);
}

/// Copies as many as fit. Loads in a row are quicker than `memcpy` is.
#[inline(never)]
pub fn copy<T: Copy>(from: &[T], to: &mut [T]) {
    let count = from.len().min(to.len());
    let (mut from, mut to) = (&from[..count], &mut to[..count]);
    while let ([a, b, c, d, more @ ..], [w, x, y, z, ..]) = (from, &mut *to) {
        (*w, *x, *y, *z) = (*a, *b, *c, *d);
        (from, to) = (more, &mut to[4..]);
    }
    for place in 0..3 {
        let (Some(from), Some(to)) = (from.get(place), to.get_mut(place)) else { return };
        *to = *from;
    }
}

#[inline(always)]
pub fn colors(pairs: &mut [u32]) -> &mut [Color] {
    bytemuck::must_cast_slice_mut(pairs)
}
