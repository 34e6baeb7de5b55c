//! The packet writer, with what it knows of the GPU's state at that point in the chain.

use clutch_core::blend::Blend;
use clutch_core::packet::{command, DrawMode};

use super::viewport::Viewport;
use crate::video::packets::Packets;

pub struct Encoder {
    pub packets: Packets,
    /// The last draw mode, so that it is sent only when it changes.
    pub mode: DrawMode,
    pub viewport: Viewport,
}

impl Encoder {
    #[inline(always)]
    pub fn new(packets: Packets, viewport: Viewport) -> Self {
        Self { packets, mode: DrawMode::UNKNOWN, viewport }
    }

    #[inline(always)]
    pub fn forget_mode(&mut self) {
        self.mode = DrawMode::UNKNOWN;
    }

    #[inline(always)]
    pub fn set_mode(&mut self, mode: DrawMode) {
        if mode != self.mode {
            self.mode = mode;
            self.packets.push(mode);
        }
    }

    /// Sets the mode for an untextured shape, and returns the bit that its command needs.
    #[inline(always)]
    pub fn prepare_shape(&mut self, blend: Option<Blend>, dither: bool) -> u32 {
        let mode = self.mode.with_dither(dither);
        self.set_mode(blend.map_or(mode, |blend| mode.with_blend(blend)));
        blend.map_or(0, |_| command::BLENDED)
    }

    /// Runs `work` on a copy and keeps the result. Calls that are not inlined go through this, so
    /// that the frame's address is never taken and a game's loop can keep it in registers.
    #[inline(always)]
    pub fn with_copy<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let mut copy = self.lend();
        let result = work(&mut copy);
        self.take_back(&mut copy);
        result
    }

    /// A copy that has the packets, until [`Self::take_back`].
    #[inline(always)]
    pub fn lend(&mut self) -> Self {
        Self { packets: self.packets.take(), ..*self }
    }

    #[inline(always)]
    pub fn take_back(&mut self, copy: &mut Self) {
        (self.packets, self.mode) = (copy.packets.take(), copy.mode);
    }
}
