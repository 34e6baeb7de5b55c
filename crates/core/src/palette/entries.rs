//! The entries that an effect touches.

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

    /// Calls `visit` with the place in the selection and the index of each one below `width`, and
    /// counts them.
    #[inline(always)]
    fn each(&self, width: usize, mut visit: impl FnMut(usize, usize)) -> usize {
        let mut place = 0;
        let next = |index| {
            visit(place % MAX_ENTRIES, index);
            place += 1;
        };
        match *self {
            Self::Range { start, end } => (start.into()..width.min(end.into())).for_each(next),
            Self::List(list) => {
                list.iter().map(|&index| index.into()).filter(|&index| index < width).for_each(next)
            }
        }
        place
    }

    /// Copies them from `palette` to the start of `picked`, and counts them.
    pub fn gather(&self, palette: &[Color], picked: &mut [Color; MAX_ENTRIES]) -> usize {
        self.each(palette.len(), |place, index| picked[place] = palette[index])
    }

    /// As [`Self::gather`] on a palette of `width`, but skips those that `other` is too short for.
    pub fn gather_other(&self, width: usize, other: &[Color], picked: &mut [Color; MAX_ENTRIES]) {
        self.each(width, |place, index| {
            if let Some(&color) = other.get(index) {
                picked[place] = color;
            }
        });
    }

    /// Puts back what [`Self::gather`] took.
    pub fn scatter(&self, picked: &[Color; MAX_ENTRIES], palette: &mut [Color]) {
        self.each(palette.len(), |place, index| palette[index] = picked[place]);
    }
}
