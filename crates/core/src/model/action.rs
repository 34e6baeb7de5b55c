//! Named animations, and the frame that they show at a given time.

use core::ops::Range;

use super::Tod;
use crate::time::Time;

/// What an action does at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// It starts again.
    Loop,
    /// It holds its last frame.
    Once,
}

/// A TOD, or a span of one, under a name.
///
/// An action has no state: each instance keeps a [`Time`] and asks [`Self::frame_at`], so the speed
/// is the same on PAL and NTSC, and seeking is setting that time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action<'a> {
    /// What the game calls it.
    pub name: &'a str,
    /// Whether it loops.
    pub repeat: Repeat,
    pub(super) tod: Tod<'a>,
    pub(super) setup: Option<Tod<'a>>,
    pub(super) first: u32,
    length: u32,
}

impl<'a> Action<'a> {
    /// The whole of `tod`.
    pub const fn new(name: &'a str, tod: Tod<'a>, repeat: Repeat) -> Self {
        Self { name, repeat, tod, setup: None, first: 0, length: tod.length() }
    }

    /// Only `frames` of the file, cut to those that it has and never to none.
    pub const fn span(self, frames: Range<u32>) -> Self {
        let all = self.tod.length();
        let first = if frames.start < all { frames.start } else { all - 1 };
        let end = if frames.end < all { frames.end } else { all };
        Self { first, length: if end > first { end - first } else { 1 }, ..self }
    }

    /// For a file that creates no objects of its own: it starts from where `setup` ends.
    pub const fn after(self, setup: Tod<'a>) -> Self {
        Self { setup: Some(setup), ..self }
    }

    /// The action called `name`.
    pub fn find<'list>(actions: &'list [Self], name: &str) -> Option<&'list Self> {
        actions.iter().find(|action| action.name == name)
    }

    /// How many frames it has: at least 1.
    #[inline]
    pub const fn length(&self) -> u32 {
        self.length
    }

    /// When `frame` starts.
    #[inline]
    pub const fn time_of(&self, frame: u32) -> Time {
        Time::repeated(self.tod.frame_time().ticks(), frame)
    }

    /// How long it takes to play once.
    #[inline]
    pub const fn duration(&self) -> Time {
        self.time_of(self.length)
    }

    /// The frame that shows `time` after the start: below [`Self::length`].
    #[inline]
    pub const fn frame_at(&self, time: Time) -> u32 {
        let (frame, _) = time.divided(self.tod.frame_time().ticks());
        match self.repeat {
            _ if frame < self.length as u64 => frame as u32,
            Repeat::Loop if frame >> 32 == 0 => frame as u32 % self.length,
            Repeat::Loop => (frame % self.length as u64) as u32,
            Repeat::Once => self.length - 1,
        }
    }

    /// Whether it plays once and has done so by `time`.
    #[inline]
    pub const fn is_over(&self, time: Time) -> bool {
        matches!(self.repeat, Repeat::Once) && time.since(self.duration()).is_some()
    }
}
