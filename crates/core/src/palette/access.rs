//! The way to VRAM.

use crate::rect::Rect;

/// Reads and writes VRAM. The runtime's `Gpu` and `Console` do; so can an array in a host test.
///
/// A rectangle is valid, and its words hold two cells each, top row first.
pub trait VramAccess {
    /// Copies `rect` to `words`.
    fn read(&mut self, rect: Rect, words: &mut [u32]);

    /// Copies `words` to `rect`, once any drawing that is under way is done.
    fn write(&mut self, rect: Rect, words: &[u32]);
}
