//! What people do, and the baked frames that show it.

use clutch::model::{Action, Repeat};
use clutch::Time;

use crate::assets::*;

/// What half of a person is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// Breathing and looking about.
    Stand,
    /// Walking.
    Walk,
    /// Running.
    Run,
    /// One jump.
    Jump,
    /// One kick.
    Kick,
    /// One wave, which only the top half can do.
    Wave,
}

impl Act {
    /// How long it takes, if it plays once.
    #[inline]
    pub fn duration(self) -> Option<Time> {
        let action = &TOP_REELS[self as usize].action;
        (action.repeat == Repeat::Once).then(|| action.duration())
    }
}

/// An action of one half, with a mesh for each frame.
pub struct Reel {
    pub action: Action<'static>,
    pub first_mesh: usize,
}

impl Reel {
    const fn new(action: Action<'static>, first_mesh: usize) -> Self {
        Self { action, first_mesh }
    }

    /// The mesh that shows `elapsed` after the start.
    #[inline(always)]
    pub fn mesh_at(&self, elapsed: Time) -> usize {
        self.first_mesh + self.action.frame_at(elapsed) as usize
    }
}

/// In the order of [`Act`].
pub static TOP_REELS: [Reel; 6] = [
    Reel::new(TOP_STAND, TOP_STAND_MESH),
    Reel::new(TOP_WALK, TOP_WALK_MESH),
    Reel::new(TOP_RUN, TOP_RUN_MESH),
    Reel::new(TOP_JUMP, TOP_JUMP_MESH),
    Reel::new(TOP_KICK, TOP_KICK_MESH),
    Reel::new(TOP_WAVE, TOP_WAVE_MESH),
];

/// In the order of [`Act`]. Legs that are asked to wave just stand.
pub static BOTTOM_REELS: [Reel; 6] = [
    Reel::new(BOTTOM_STAND, BOTTOM_STAND_MESH),
    Reel::new(BOTTOM_WALK, BOTTOM_WALK_MESH),
    Reel::new(BOTTOM_RUN, BOTTOM_RUN_MESH),
    Reel::new(BOTTOM_JUMP, BOTTOM_JUMP_MESH),
    Reel::new(BOTTOM_KICK, BOTTOM_KICK_MESH),
    Reel::new(BOTTOM_STAND, BOTTOM_STAND_MESH),
];
