//! Named animations, and the frame that they show at a given time.

use core::ops::Range;

use super::{PoseClip, Tod};
use crate::time::Time;

/// What an action does at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// It starts again.
    Loop,
    /// It holds its last frame.
    Once,
}

/// Where an action's frames come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source<'a> {
    Clip(PoseClip<'a>),
    /// A file that is played in place, and the one that it continues from.
    Tod(Tod<'a>, Option<Tod<'a>>),
}

/// An animation, or a span of one, under a name.
///
/// An action has no state: each instance keeps a [`Time`] and gives it to a pose, so the speed
/// is the same on PAL and NTSC, and seeking is setting that time.
///
/// ```
/// use clutch_core::model::Action;
/// use clutch_core::time::Time;
///
/// /// Goes back to `idle` once an action that does not loop has ended.
/// fn advance<'a>(playing: &mut (Action<'a>, Time), idle: Action<'a>, delta: Time) {
///     playing.1 += delta;
///     if playing.0.is_over(playing.1) {
///         *playing = (idle, Time::ZERO);
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action<'a> {
    /// What the game calls it.
    pub name: &'a str,
    /// Whether it loops.
    pub repeat: Repeat,
    pub(super) source: Source<'a>,
    frame_ticks: u32,
    pub(super) first: u32,
    length: u32,
    /// The ticks from the start of its source to its first frame, and from that to its last.
    first_ticks: u32,
    last_ticks: u32,
}

impl<'a> Action<'a> {
    /// The whole of `tod`.
    pub const fn new(name: &'a str, tod: Tod<'a>, repeat: Repeat) -> Self {
        let (source, frame_ticks) = (Source::Tod(tod, None), tod.frame_time().ticks());
        Self::whole(name, repeat, source, frame_ticks, tod.length())
    }

    /// The whole of `clip`. The manifest's actions are made by this.
    pub const fn of_clip(name: &'a str, clip: PoseClip<'a>, repeat: Repeat) -> Self {
        let (source, frame_ticks) = (Source::Clip(clip), clip.frame_time().ticks());
        Self::whole(name, repeat, source, frame_ticks, clip.length())
    }

    const fn whole(
        name: &'a str,
        repeat: Repeat,
        source: Source<'a>,
        frame_ticks: u32,
        length: u32,
    ) -> Self {
        Self { name, repeat, source, frame_ticks, first: 0, length, first_ticks: 0, last_ticks: 0 }
            .span(0..length)
    }

    /// Only `frames` of the file, cut to those that it has and never to none.
    pub const fn span(self, frames: Range<u32>) -> Self {
        let all = match self.source {
            Source::Clip(clip) => clip.length(),
            Source::Tod(tod, _) => tod.length(),
        };
        let first = if frames.start < all { frames.start } else { all - 1 };
        let end = if frames.end < all { frames.end } else { all };
        let length = if end > first { end - first } else { 1 };
        let first_ticks = first.saturating_mul(self.frame_ticks);
        let last_ticks = (length - 1).saturating_mul(self.frame_ticks);
        Self { first, length, first_ticks, last_ticks, ..self }
    }

    /// For a TOD that creates no objects of its own: it starts from where `setup` ends.
    pub const fn after(self, setup: Tod<'a>) -> Self {
        match self.source {
            Source::Tod(tod, _) => Self { source: Source::Tod(tod, Some(setup)), ..self },
            Source::Clip(_) => self,
        }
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
        Time::repeated(self.frame_ticks, frame)
    }

    /// How long it takes to play once.
    #[inline]
    pub const fn duration(&self) -> Time {
        self.time_of(self.length)
    }

    /// The frame that shows `time` after the start: below [`Self::length`].
    #[inline]
    pub const fn frame_at(&self, time: Time) -> u32 {
        let (frame, _) = time.divided(self.frame_ticks);
        match self.repeat {
            _ if frame < self.length as u64 => frame as u32,
            Repeat::Loop if frame >> 32 == 0 => frame as u32 % self.length,
            Repeat::Loop => (frame % self.length as u64) as u32,
            Repeat::Once => self.length - 1,
        }
    }

    /// The ticks from the start of its source to what shows `time` after its own start.
    #[inline]
    pub(super) fn ticks_at(&self, time: Time) -> u32 {
        let last = self.last_ticks;
        let ticks = match self.repeat {
            Repeat::Loop => time.divided(last.saturating_add(self.frame_ticks)).1,
            Repeat::Once => time.all_ticks().min(last.into()) as u32,
        };
        // The frame after a span belongs to some other action, unless it is the source's last,
        // which closes the loop.
        let is_closed = || matches!(self.source, Source::Clip(clip) if self.first + self.length + 1 >= clip.length());
        self.first_ticks.saturating_add(if ticks <= last || is_closed() { ticks } else { last })
    }

    /// Whether it plays once and has done so by `time`.
    #[inline]
    pub const fn is_over(&self, time: Time) -> bool {
        matches!(self.repeat, Repeat::Once) && time.since(self.duration()).is_some()
    }
}
