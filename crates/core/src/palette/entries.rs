//! The entries that an effect touches.

use core::ops::Range;

use super::MAX_ENTRIES;
use crate::color::Color;

#[derive(Clone, Copy, Debug)]
pub(super) enum Entries<'a> {
    /// From `start` up to but not including `end`; `start <= end <= 256`.
    Range { start: u16, end: u16 },
    /// At most 256 indices, in any order.
    List(&'a [u8]),
}

impl Entries<'_> {
    pub const ALL: Self = Self::Range { start: 0, end: MAX_ENTRIES as u16 };

    /// How many there are in a palette wide enough for them all.
    pub const fn len(&self) -> u32 {
        match *self {
            Self::Range { start, end } => (end - start) as u32,
            Self::List(list) => list.len() as u32,
        }
    }

    /// Whether they are all `width` entries of a palette, in order.
    #[inline]
    pub fn cover(&self, width: usize) -> bool {
        matches!(*self, Self::Range { start: 0, end } if usize::from(end) >= width)
    }

    /// Whether none of them is below `width`.
    pub fn miss(&self, width: usize) -> bool {
        match *self {
            Self::Range { start, end } => usize::from(start) >= width.min(end.into()),
            Self::List(list) => below(list, width).next().is_none(),
        }
    }

    /// Those below `width`, if they are a range.
    #[inline]
    pub fn range(&self, width: usize) -> Option<Range<usize>> {
        match *self {
            Self::Range { start, end } => Some(start.into()..width.min(end.into())),
            Self::List(_) => None,
        }
    }

    /// Copies those below `width` from `palette` to the start of `picked`, and counts them. Where
    /// `palette` is too short, `picked` keeps what it had.
    pub fn gather(
        &self,
        width: usize,
        palette: &[Color],
        picked: &mut [Color; MAX_ENTRIES],
    ) -> usize {
        match *self {
            Self::Range { start, end } => {
                let (start, end) = (usize::from(start), width.min(end.into()));
                copy_colors(palette.get(start..end.min(palette.len())).unwrap_or_default(), picked);
                end.saturating_sub(start)
            }
            Self::List(list) => {
                let mut count = 0;
                for index in below(list, width) {
                    if let Some(&color) = palette.get(index) {
                        picked[count % MAX_ENTRIES] = color;
                    }
                    count += 1;
                }
                count
            }
        }
    }

    /// Puts back the colours that [`Self::gather`] took.
    pub fn scatter(&self, picked: &[Color], palette: &mut [Color]) {
        match *self {
            Self::Range { start, .. } => copy_colors(picked, &mut palette[start.into()..]),
            Self::List(list) => {
                for (index, &color) in below(list, palette.len()).zip(picked) {
                    palette[index] = color;
                }
            }
        }
    }
}

#[inline(always)]
fn below(list: &[u8], width: usize) -> impl Iterator<Item = usize> + '_ {
    list.iter().map(|&index| index.into()).filter(move |&index| index < width)
}

/// Copies as many as fit. Loads in a row are quicker than `memcpy` is on unaligned colours.
#[inline(never)]
pub(super) fn copy_colors(from: &[Color], to: &mut [Color]) {
    let count = from.len().min(to.len());
    let (mut from, mut to) = (&from[..count], &mut to[..count]);
    while let ([a, b, c, d, more @ ..], [w, x, y, z, ..]) = (from, &mut *to) {
        (*w, *x, *y, *z) = (*a, *b, *c, *d);
        (from, to) = (more, &mut to[4..]);
    }
    for place in 0..3 {
        if let (Some(from), Some(to)) = (from.get(place), to.get_mut(place)) {
            *to = *from;
        }
    }
}
