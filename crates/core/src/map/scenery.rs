//! What a level is drawn from, and what part of it.

use super::format::{Layer, Level, Look, Tables, MAX_CLOCKS, MAX_SHEETS};
use crate::clut::Clut;
use crate::packet::DrawMode;
use crate::point::Point;

/// Where a sheet is in VRAM.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    /// What selects its texture page.
    pub mode: DrawMode,
    /// `v << 8 | u` of its first texel.
    pub texel: u32,
}

/// What part of a level is drawn, and where.
#[derive(Clone, Copy)]
pub struct View {
    /// The pixel of the level that is at the view's corner.
    pub camera: (i32, i32),
    /// The view's size, with any part that does not show.
    pub size: (i32, i32),
    /// Where the view's corner is, in a packet's coordinates.
    pub corner: (i32, i32),
    /// The first pixel that shows, in a packet's coordinates.
    pub min: Point,
    /// The last one.
    pub max: Point,
}

/// All that drawing a level needs besides its cells.
#[derive(Clone, Debug)]
pub struct Scenery<'a> {
    pub(super) tables: Tables<'a>,
    pub(super) level: &'a Level,
    pub(super) layers: &'a [Layer],
    pub(super) clut: Clut,
    pub(super) pages: [Page; MAX_SHEETS],
    /// The frame that each clock is at.
    pub(super) frames: [u8; MAX_CLOCKS],
}

impl Scenery<'_> {
    /// The frame that an animation is at, or any other look as it is.
    #[inline(always)]
    pub(super) fn current(&self, look: Look) -> Look {
        if look.kind & Look::ANIMATED == 0 {
            return look;
        }
        let frame = self.frames[(look.kind >> 8) as usize % MAX_CLOCKS];
        self.tables.looks[look.value as usize + usize::from(frame)]
    }
}
