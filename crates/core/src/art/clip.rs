//! Which frame of an animation shows when.

use crate::time::Time;

/// One frame of a [`Clip`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The index of its texture in the sheet.
    pub texture: u16,
    /// When it ends, counted from the start of the clip.
    pub end: Time,
}

impl Step {
    /// A step that ends `end_millis` after the clip starts.
    pub const fn new(texture: u16, end_millis: u32) -> Self {
        Self { texture, end: Time::millis(end_millis) }
    }
}

/// A run of timed frames, such as an Aseprite tag.
///
/// ```
/// # use clutch_core::{art::{Clip, Step}, time::Time};
/// // The build makes these from an animation. Each step is a texture, and the time at which it ends.
/// let blink = Clip { steps: &[Step::new(0, 900), Step::new(1, 1000)], loops: true };
/// assert_eq!(blink.at(Time::millis(950)), 1);
/// assert_eq!(blink.at(Time::millis(1050)), 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clip<'a> {
    /// The frames, in the order of play.
    pub steps: &'a [Step],
    /// Whether it starts again at its end. If not, it rests on its last frame.
    pub loops: bool,
}

impl Clip<'_> {
    /// How long the steps take.
    pub fn duration(&self) -> Time {
        self.steps.last().map_or(Time::ZERO, |step| step.end)
    }

    /// The index of the texture to show `elapsed` after the clip started.
    pub fn at(&self, elapsed: Time) -> usize {
        let duration = self.duration();
        let now = if self.loops && duration != Time::ZERO { elapsed % duration } else { elapsed };
        let over = self.steps.partition_point(|step| step.end <= now);
        self.steps.get(over).or(self.steps.last()).map_or(0, |step| step.texture.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEPS: &[Step] = &[Step::new(4, 100), Step::new(2, 150), Step::new(7, 400)];

    fn shown(loops: bool) -> [usize; 7] {
        let clip = Clip { steps: STEPS, loops };
        [0, 99, 100, 150, 399, 400, 920].map(|millis| clip.at(Time::millis(millis)))
    }

    #[test]
    fn a_loop_starts_again() {
        assert_eq!(shown(true), [4, 4, 2, 7, 7, 4, 2]);
    }

    #[test]
    fn a_single_play_rests_on_its_last_frame() {
        assert_eq!(shown(false), [4, 4, 2, 7, 7, 7, 7]);
    }

    #[test]
    fn an_empty_clip_shows_the_first_texture() {
        assert_eq!(Clip { steps: &[], loops: true }.at(Time::seconds(1)), 0);
    }
}
