//! Ordering tables: a stretch of a frame's chain that takes nodes in any order.

use core::ptr;

use clutch_core::packet::Packet;

use super::packets::{link, Packets};
use crate::hw::dma;

/// The most slots that a table can have.
pub const MAX_SLOTS: usize = 0xFFFE;

/// A table of slots, drawn from the highest to slot 0. Within a slot, the node added last is drawn
/// first. Dropping the table joins it to whatever the frame draws next.
pub struct OrderingTable<'a> {
    home: &'a mut Packets,
    /// Moved here from `home`, so that it can live in registers.
    pub(crate) packets: Packets,
    /// Slot 0, or null if the table did not fit; then `packets` has no room either.
    pub(crate) slots: *mut u32,
    pub(crate) last_slot: usize,
}

impl<'a> OrderingTable<'a> {
    /// Takes `slots` (1 to [`MAX_SLOTS`]) words, and two more, from the packet space.
    #[inline]
    pub fn new(home: &'a mut Packets, slots: usize) -> Self {
        assert!((1..=MAX_SLOTS).contains(&slots), "an ordering table has 1 to 65,534 slots");
        let len = slots;
        let mut packets = home.take();
        let entry = packets.cursor;
        let mut slots = ptr::null_mut();
        if entry.wrapping_add(len + 2) < packets.end {
            // SAFETY: the entry link, the exit link and the slots all lie before `end`.
            unsafe {
                dma::link_backwards(entry.add(1), len + 1);
                entry.write(link(entry.add(len + 1)));
                slots = entry.add(2);
                packets.cursor = slots.add(len);
            }
        } else {
            packets.end = ptr::null_mut();
        }
        Self { home, packets, slots, last_slot: len - 1 }
    }

    /// Adds up to 16 words of whole GPU commands to `slot`. Anything deeper goes in the highest.
    #[inline(always)]
    pub fn insert(&mut self, slot: usize, packet: impl Packet) {
        if self.packets.has_room() {
            // SAFETY: there is room, so the table exists; the index is clamped to it.
            unsafe {
                let slot = self.slots.add(slot.min(self.last_slot));
                let onward = slot.replace(link(self.packets.cursor));
                self.packets.write(onward, packet);
            }
        }
    }
}

impl Drop for OrderingTable<'_> {
    #[inline]
    fn drop(&mut self) {
        if !self.slots.is_null() {
            // SAFETY: the exit link is the word before slot 0.
            unsafe { self.slots.sub(1).write(link(self.packets.cursor)) };
        }
        *self.home = self.packets.take();
    }
}
