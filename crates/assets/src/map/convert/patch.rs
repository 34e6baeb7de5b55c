//! Rectangles of texels, on their way to becoming pieces.

use super::blend::{Texel, BLENDED};
use crate::map::bitmap::{area, Pair};

/// A piece of up to this many pixels keeps its clear edges, so that it draws as the usual tile.
const UNTRIMMED: usize = 256;

/// A rectangle of texels, and where it is.
pub struct Patch {
    pub at: Pair,
    pub size: Pair,
    pub texels: Vec<Texel>,
}

impl Patch {
    /// `size` texels from (`left`, `top`) of this one on. Those past its right edge are clear.
    pub fn crop(&self, [left, top]: Pair, size: Pair) -> Self {
        let mut texels = vec![0; area(size)];
        let width = size[0].min(self.size[0] - left) as usize;
        for (row, y) in texels.chunks_mut(size[0] as usize).zip(top..) {
            row[..width]
                .copy_from_slice(&self.texels[(y * self.size[0] + left) as usize..][..width]);
        }
        Self { at: [self.at[0] + left, self.at[1] + top], size, texels }
    }

    /// Without its clear edges, unless all of it is clear.
    pub fn trimmed(self) -> Option<Self> {
        let rows = self.texels.chunks(self.size[0] as usize).zip(0..);
        let spans = rows.filter_map(|(row, y)| {
            let (first, last) =
                (row.iter().position(|&it| it != 0)?, row.iter().rposition(|&it| it != 0)?);
            Some((first as i32, last as i32, y, y))
        });
        let (left, right, top, bottom) =
            spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1), a.2, b.3))?;
        if area(self.size) <= UNTRIMMED {
            return Some(self);
        }
        // It grows to an even width inward where it can, since that adds no colour.
        let left = if (right - left) % 2 == 0 && right + 1 == self.size[0] {
            (left - 1).max(0)
        } else {
            left
        };
        Some(self.crop([left, top], [right + 1 - left, bottom + 1 - top]))
    }

    /// With only the texels of one `kind`.
    pub fn only(&self, kind: Texel) -> Self {
        let texels = self.texels.iter().map(|&it| if it & BLENDED == kind { it } else { 0 });
        Self { texels: texels.collect(), ..*self }
    }
}
