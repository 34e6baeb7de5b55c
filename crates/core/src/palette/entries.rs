//! The entries that an effect touches.

use crate::color::Color;

/// The entries in the widest palette.
pub(super) const MAX_ENTRIES: usize = 256;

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
    #[inline]
    pub const fn len(&self) -> u32 {
        match *self {
            Self::Range { start, end } => (end - start) as u32,
            Self::List(list) => list.len() as u32,
        }
    }

    /// Whether none of them is below `width`.
    pub fn miss(&self, width: usize) -> bool {
        match *self {
            Self::Range { start, end } => usize::from(start) >= width.min(end.into()),
            Self::List(list) => below(list, width).next().is_none(),
        }
    }
}

/// Copies the entries of `list` that are below `width` from `palette` to the start of `picked`,
/// and counts them. Where `palette` is too short, `picked` keeps what it had.
pub(super) fn gather(list: &[u8], width: usize, palette: &[Color], picked: &mut [Color]) -> usize {
    let mut count = 0;
    for index in below(list, width) {
        if let Some(&color) = palette.get(index) {
            picked[count] = color;
        }
        count += 1;
    }
    count
}

/// Puts back the colours that [`gather`] took.
pub(super) fn scatter(list: &[u8], picked: &[Color], palette: &mut [Color]) {
    for (index, &color) in below(list, palette.len()).zip(picked) {
        palette[index] = color;
    }
}

#[inline(always)]
pub(super) fn below(list: &[u8], width: usize) -> impl Iterator<Item = usize> + '_ {
    list.iter().map(|&index| index.into()).filter(move |&index| index < width)
}
