//! Safe access to the scratchpad's settings and to the ordering table.

use core::marker::PhantomData;
use core::ptr;

use clutch_core::packet::Packet;

use super::scratchpad::{scratchpad, TableWriter};
use super::Settings;
use crate::hw::gpu::FIFO_WORDS;

/// How many slots lie behind those that sort by depth.
pub const LAYERS: usize = 8;

/// All of a [`Sorter`](super::Sorter)'s scratchpad but the vertices, so that both can be borrowed
/// at once.
pub struct Context<S>(pub(super) PhantomData<(S, *mut ())>);

impl<S> Context<S> {
    #[inline(always)]
    pub fn state(&self) -> &S {
        // SAFETY: `Sorter::new` wrote it, and `self` stands for the scratchpad.
        unsafe { &(*scratchpad::<S>()).state }
    }

    #[inline(always)]
    pub fn state_mut(&mut self) -> &mut S {
        // SAFETY: as in `state`.
        unsafe { &mut (*scratchpad::<S>()).state }
    }

    #[inline(always)]
    pub fn settings(&self) -> &Settings {
        // SAFETY: as in `state`.
        unsafe { &(*scratchpad::<S>()).settings }
    }

    #[inline(always)]
    pub fn settings_mut(&mut self) -> &mut Settings {
        // SAFETY: as in `state`.
        unsafe { &mut (*scratchpad::<S>()).settings }
    }

    #[inline(always)]
    pub(super) fn writer(&self) -> &TableWriter {
        // SAFETY: as in `state`.
        unsafe { &(*scratchpad::<S>()).writer }
    }

    #[inline(always)]
    fn writer_mut(&mut self) -> &mut TableWriter {
        // SAFETY: as in `state`.
        unsafe { &mut (*scratchpad::<S>()).writer }
    }

    /// Sorts what follows by depth or, whatever its depth, puts it in a layer: 0 is furthest back.
    #[inline(always)]
    pub fn set_layer(&mut self, layer: Option<u8>) {
        let writer = self.writer_mut();
        (writer.slots, writer.slot_mask) = (writer.depth_slots, writer.depth_mask);
        if let Some(layer) = layer {
            assert!(usize::from(layer) < LAYERS, "the layers of Sort::Behind are 0 to 7");
            let behind = LAYERS - usize::from(layer);
            writer.slots =
                writer.slots.wrapping_add(behind).wrapping_byte_add(writer.slot_mask as usize);
            writer.slot_mask = 0;
        }
    }

    /// Whether the packet space has run out.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.writer().end.is_null()
    }

    /// Adds `packet` at `depth`, or notes that the packet space has run out.
    #[inline(always)]
    pub fn insert<P: Packet>(&mut self, depth: u32, packet: P) {
        const { assert!(P::WORDS <= FIFO_WORDS) };
        let TableWriter { cursor, end, .. } = *self.writer();
        if cursor >= end {
            self.writer_mut().end = ptr::null_mut();
            return;
        }
        // SAFETY: a node of any size may start before `end`.
        unsafe {
            cursor.add(1).cast::<P>().write(packet);
            self.writer().attach(self.settings().slot_at(2 * depth), cursor, P::WORDS);
            self.writer_mut().cursor = cursor.add(1 + P::WORDS);
        }
    }
}
