//! Copying within VRAM.

use clutch_core::rect::Rect;
use clutch_core::vram::VramError;

use super::gpu::Gpu;
use super::transfer::Transfer;
use crate::Error;

impl Gpu {
    /// Copies the cells of `from` so that its top left corner is at the cell `to`. The two may
    /// overlap. The GPU does the work, so nothing passes through RAM.
    pub fn copy_image(&mut self, from: Rect, (x, y): (u16, u16)) -> Result<(), Error> {
        let to = Rect { x, y, ..from };
        if !from.is_valid() || !to.is_valid() {
            return Err(VramError::BadRect.into());
        }
        // The GPU goes from the top left, so a move the other way goes in strips, last first.
        let (strip_width, strip_height) = match from.overlaps(to) {
            true if y > from.y => (from.width, y - from.y),
            true if y == from.y && x > from.x => (x - from.x, from.height),
            _ => (from.width, from.height),
        };
        let mut transfer = Transfer::begin();
        for top in (0..from.height).step_by(strip_height.into()).rev() {
            for left in (0..from.width).step_by(strip_width.into()).rev() {
                let (width, height) =
                    (strip_width.min(from.width - left), strip_height.min(from.height - top));
                transfer.copy(
                    Rect::new(from.x + left, from.y + top, width, height),
                    (x + left, y + top),
                );
            }
        }
        Ok(())
    }
}
