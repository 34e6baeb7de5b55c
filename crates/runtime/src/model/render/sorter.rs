//! An ordering table, together with the scratchpad that drawing into it works from.

use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};
use core::ptr;

use clutch_core::model::mesh::layout::CLUSTER_VERTICES;

use super::walk::Walk;
use super::{Ink, Projected};
use crate::hw::gpu::FIFO_WORDS;
use crate::video::ordering::OrderingTable;
use crate::video::packets::link;

/// How many slots lie behind those that sort by depth.
pub const LAYERS: usize = 8;

const SCRATCHPAD: usize = 0x1F80_0000;
const SCRATCHPAD_BYTES: usize = 1024;

#[repr(C)]
pub(super) struct Scratchpad<S> {
    /// These come first, so that a vertex's slot is its offset.
    pub vertices: [Projected; CLUSTER_VERTICES],
    pub pen: Pen,
    pub ink: Ink,
    pub walk: Walk,
    pub state: S,
}

/// Where packets go. `slots` plus any offset within `slot_mask` lies in the table.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub cursor: *mut u32,
    /// A node may start before this. It is null if the table did not fit, or after an overflow.
    pub end: *mut u32,
    slots: *mut u32,
    slot_mask: u32,
    depth_slots: *mut u32,
    depth_mask: u32,
}

impl Pen {
    /// Puts the node of `words` at `node` into the slot that is `slot` bytes into the table.
    ///
    /// # Safety
    ///
    /// The node must lie in the packet space, which shows that the table exists.
    #[inline(always)]
    pub unsafe fn attach(&self, slot: u32, node: *mut u32, words: usize) {
        // SAFETY: the mask keeps the offset aligned and within the table.
        unsafe {
            let onward = self.slots.byte_add((slot & self.slot_mask) as usize).replace(link(node));
            node.write(onward.wrapping_add((words as u32) << 24));
        }
    }
}

/// The scratchpad, whose fields are good while a `Sorter` exists.
#[inline(always)]
pub(super) fn scratchpad<S>() -> *mut Scratchpad<S> {
    // Shown the constant, the compiler would spend an instruction on the address of every field.
    #[cfg(target_os = "psx")]
    // SAFETY: it only sets a register.
    let address = unsafe {
        let address: usize;
        core::arch::asm!(".set noat", "lui {}, {}", out(reg) address, const SCRATCHPAD >> 16, options(pure, nomem, nostack));
        address
    };
    #[cfg(not(target_os = "psx"))]
    let address = SCRATCHPAD;
    ptr::with_exposed_provenance_mut(address)
}

/// Sorts packets by depth, and keeps an `S` in the scratchpad, which reads seven times as fast as
/// RAM. Only one can be in use, since there is only one frame for a table to borrow.
pub struct Sorter<'a, S> {
    table: OrderingTable<'a>,
    pub(super) desk: Desk<S>,
}

impl<'a, S: Copy> Sorter<'a, S> {
    /// `table` has a power of two of slots for depths, and then [`LAYERS`] more.
    pub fn new(table: OrderingTable<'a>, ink: Ink, state: S) -> Self {
        // A host, which only checks this code, has wider pointers.
        const { assert!(cfg!(not(target_os = "psx")) || size_of::<Scratchpad<S>>() <= SCRATCHPAD_BYTES) };
        assert!(table.last_slot >= LAYERS);
        let (slots, mask) = (table.slots, (table.last_slot - LAYERS) as u32 * 4);
        let (cursor, end) = (table.packets.cursor, table.packets.end);
        // SAFETY: everything fits the scratchpad, and nothing else in the runtime uses that.
        unsafe {
            let pad = scratchpad::<S>();
            (&raw mut (*pad).pen).write(Pen {
                cursor,
                end,
                slots,
                slot_mask: mask,
                depth_slots: slots,
                depth_mask: mask,
            });
            (&raw mut (*pad).ink).write(ink);
            (&raw mut (*pad).walk).write(Walk::START);
            (&raw mut (*pad).state).write(state);
        }
        Self { table, desk: Desk(PhantomData) }
    }
}

impl<S> Deref for Sorter<'_, S> {
    type Target = Desk<S>;

    #[inline(always)]
    fn deref(&self) -> &Desk<S> {
        &self.desk
    }
}

impl<S> DerefMut for Sorter<'_, S> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Desk<S> {
        &mut self.desk
    }
}

impl<S> Drop for Sorter<'_, S> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: `new` wrote the pen.
        let pen = unsafe { &(*scratchpad::<S>()).pen };
        (self.table.packets.cursor, self.table.packets.end) = (pen.cursor, pen.end);
    }
}

/// All of a [`Sorter`]'s scratchpad but the vertices, which can thus be borrowed beside it.
pub struct Desk<S>(PhantomData<(S, *mut ())>);

impl<S> Desk<S> {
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
    pub fn ink(&self) -> &Ink {
        // SAFETY: as in `state`.
        unsafe { &(*scratchpad::<S>()).ink }
    }

    #[inline(always)]
    pub fn ink_mut(&mut self) -> &mut Ink {
        // SAFETY: as in `state`.
        unsafe { &mut (*scratchpad::<S>()).ink }
    }

    #[inline(always)]
    pub(super) fn pen(&self) -> &Pen {
        // SAFETY: as in `state`.
        unsafe { &(*scratchpad::<S>()).pen }
    }

    #[inline(always)]
    fn pen_mut(&mut self) -> &mut Pen {
        // SAFETY: as in `state`.
        unsafe { &mut (*scratchpad::<S>()).pen }
    }

    /// Sorts what follows by depth or, whatever its depth, puts it in a layer: 0 is furthest back.
    #[inline(always)]
    pub fn set_layer(&mut self, layer: Option<u8>) {
        let pen = self.pen_mut();
        (pen.slots, pen.slot_mask) = (pen.depth_slots, pen.depth_mask);
        if let Some(layer) = layer {
            assert!(usize::from(layer) < LAYERS, "the layers of Sort::Behind are 0 to 7");
            let behind = LAYERS - usize::from(layer);
            pen.slots = pen.slots.wrapping_add(behind).wrapping_byte_add(pen.slot_mask as usize);
            pen.slot_mask = 0;
        }
    }

    /// Whether the packet space has run out.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.pen().end.is_null()
    }

    /// Adds a node at `depth`. `fill` writes whole GPU commands, and says how many words they take.
    #[inline(always)]
    pub fn insert(&mut self, depth: u32, fill: impl FnOnce(&Ink, &mut [u32; FIFO_WORDS]) -> usize) {
        let Pen { cursor, end, .. } = *self.pen();
        if cursor >= end {
            self.pen_mut().end = ptr::null_mut();
            return;
        }
        // SAFETY: a node of any size may start before `end`.
        unsafe {
            let words = fill(self.ink(), &mut *cursor.add(1).cast()).min(FIFO_WORDS);
            self.pen().attach(self.ink().slot_at(depth), cursor, words);
            self.pen_mut().cursor = cursor.add(1 + words);
        }
    }
}
