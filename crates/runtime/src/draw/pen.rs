//! The packet writer, with what it knows of the GPU's state at that point in the chain.

use clutch_core::blend::Blend;

use super::view::View;
use crate::video::packets::Packets;

/// GP0(E1h), with drawing to the displayed area allowed.
pub const SET_PAGE: u32 = 0xE100_0400;
pub const BLEND_BITS: u32 = 3 << 5;
pub const DITHER: u32 = 1 << 9;
/// A bit that no real page has.
const UNKNOWN: u32 = 1 << 23;

/// Command bits: mix with the picture, and leave texels untinted.
pub const BLENDS: u32 = 1 << 25;
pub const RAW: u32 = 1 << 24;

pub struct Pen {
    pub packets: Packets,
    /// The last GP0(E1h), so that it is sent only when it changes.
    pub page: u32,
    pub view: View,
}

impl Pen {
    #[inline(always)]
    pub fn new(packets: Packets, view: View) -> Self {
        Self { packets, page: SET_PAGE | UNKNOWN, view }
    }

    #[inline(always)]
    pub fn forget_page(&mut self) {
        self.page = SET_PAGE | UNKNOWN;
    }

    #[inline(always)]
    pub fn set_page(&mut self, page: u32) {
        if page != self.page {
            self.page = page;
            self.packets.push([page]);
        }
    }

    /// Prepares for an untextured shape, and returns the bit that its command needs.
    #[inline]
    pub fn set_mode(&mut self, blend: Option<Blend>, dither: u32) -> u32 {
        let mode = blend.map_or(self.page & BLEND_BITS, |blend| (blend as u32) << 5);
        self.set_page(self.page & !(UNKNOWN | BLEND_BITS | DITHER) | mode | dither);
        blend.map_or(0, |_| BLENDS)
    }

    /// Runs `work` on a copy and keeps the result. Calls that are not inlined go through this, so
    /// that the frame's address is never taken and a game's loop can keep it in registers.
    #[inline(always)]
    pub fn detached(&mut self, work: impl FnOnce(&mut Self)) {
        let mut copy = Self { packets: self.packets.take(), ..*self };
        work(&mut copy);
        (self.packets, self.page) = (copy.packets, copy.page);
    }
}
