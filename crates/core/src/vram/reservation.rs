//! The cells that a manifest leaves to the game.

use crate::rect::Rect;

/// The rectangles of one manifest's `reserve`, as a link in the list of all that a program has.
#[derive(Debug)]
pub struct Reservation {
    pub(super) rects: &'static [Rect],
    pub(super) next: Option<&'static Self>,
}

impl Reservation {
    /// Each of `rects` must lie inside VRAM.
    pub const fn new(rects: &'static [Rect]) -> Self {
        Self { rects, next: None }
    }
}
