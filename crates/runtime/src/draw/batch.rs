//! Sprites whose order is free, grouped so that the GPU seldom reloads its CLUT.

use clutch_core::clut::Clut;
use clutch_core::point::Point;

use super::{Frame, OrderingTable, Sprite};

const GROUPS: usize = 128;

/// Sprites that may be drawn in any order among themselves. They are drawn grouped by CLUT,
/// which matters for 8-bit art: loading its CLUT takes the GPU as long as a 16×16 sprite.
pub struct Batch<'a>(OrderingTable<'a>);

impl Frame<'_> {
    /// Starts a [`Batch`], which is drawn at this point of the frame.
    #[inline]
    pub fn batch(&mut self) -> Batch<'_> {
        Batch(self.ordering_table(GROUPS))
    }
}

impl Batch<'_> {
    /// Adds a sprite, as [`Frame::sprite`] does.
    #[inline(always)]
    pub fn sprite(&mut self, sprite: &Sprite, at: impl Into<Point>, clut: Clut) {
        let at = at.into();
        // Families of six that lie side by side get groups of their own.
        let group = (usize::from(clut.y()) + 6 * usize::from(clut.id())) % GROUPS;
        let mut insert = |[command, at, texel, size]: [u32; 4]| {
            self.0.insert(group, [sprite.page, command, at, texel, size]);
        };
        if sprite.is_one_packet(at) {
            insert(sprite.packet(at.raw(), clut));
        } else {
            sprite.pieces(at, clut, insert);
        }
    }
}
