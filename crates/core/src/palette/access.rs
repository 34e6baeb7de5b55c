//! The way to VRAM.

use super::accelerator::{Accelerator, PORTABLE};
use crate::clut::Clut;
use crate::rect::Rect;
use crate::vram::Machine;

/// Reads and writes VRAM. The runtime's `Gpu` and `Console` do; so can an array in a host test.
///
/// A rectangle is valid, and its words hold two cells each, top row first.
pub trait VramAccess: Machine {
    /// The loops that suit the machine which has this VRAM.
    #[inline]
    fn accelerator() -> Accelerator {
        PORTABLE
    }

    /// Copies `rect` to `words`.
    fn read(&mut self, rect: Rect, words: &mut [u32]);

    /// Copies `words` to `rect`, once any drawing that is under way is done.
    fn write(&mut self, rect: Rect, words: &[u32]);

    /// As [`Self::write`], to `clut` and its spare rows.
    #[inline]
    fn write_clut(&mut self, clut: Clut, words: &[u32]) {
        self.write(clut.block_rect(), words);
    }
}
