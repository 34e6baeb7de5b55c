//! Where the typesetter's packets go.

use crate::packet::{DrawMode, TexturedRectangle};

/// A run of packets, whose positions can be changed after they are written.
pub trait Output {
    /// A place between two packets.
    type Mark: Copy;

    /// Moves it out, so that a loop can keep it in registers.
    fn take(&mut self) -> Self;

    /// Adds a rectangle. `is_even` says that its left texel and its width are.
    fn push(&mut self, rectangle: TexturedRectangle, is_even: bool);

    /// As [`Self::push`], but it may do nothing and say so, for want of room.
    fn try_push(&mut self, rectangle: TexturedRectangle, is_even: bool) -> bool;

    /// Selects the texture page of the rectangles that follow.
    fn set_mode(&mut self, mode: DrawMode);

    /// The place after the last packet.
    fn mark(&self) -> Self::Mark;

    /// Replaces the word of position of each rectangle between two marks.
    fn reposition(&mut self, from: Self::Mark, to: Self::Mark, change: impl Fn(u32) -> u32);
}
