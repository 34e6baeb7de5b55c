//! The typesetter's way into a frame.

use clutch_core::packet::{DrawMode, TexturedRectangle};
use clutch_core::text::{Output, Typesetter};

use crate::video::rectangles::{Mark, Rectangles};

pub type Setter<'a> = Typesetter<'a, Rectangles>;

impl Output for Rectangles {
    type Mark = Mark;

    #[inline(always)]
    fn take(&mut self) -> Self {
        Self::take(self)
    }

    #[inline(always)]
    fn push(&mut self, whole: TexturedRectangle, is_even: bool) {
        match is_even {
            true => Self::push(self, whole),
            false => whole.pieces(|piece| Self::push(self, piece)),
        }
    }

    #[inline(always)]
    fn try_push(&mut self, rectangle: TexturedRectangle, is_even: bool) -> bool {
        if is_even {
            return Self::try_push(self, rectangle);
        }
        Output::push(self, rectangle, false);
        true
    }

    #[inline(always)]
    fn set_mode(&mut self, mode: DrawMode) {
        Self::set_mode(self, mode);
    }

    #[inline(always)]
    fn mark(&self) -> Mark {
        Self::mark(self)
    }

    #[inline(always)]
    fn reposition(&mut self, from: Mark, to: Mark, change: impl Fn(u32) -> u32) {
        Self::reposition(self, from, to, change);
    }
}
