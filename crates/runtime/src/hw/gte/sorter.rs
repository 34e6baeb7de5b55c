//! An ordering table, together with the scratchpad that drawing into it works from.

use core::marker::PhantomData;
use core::mem::{offset_of, size_of};
use core::ptr;

use clutch_core::model::mesh::layout::CLUSTER_VERTICES;

use super::Projected;
use crate::hw::gpu::FIFO_WORDS;
use crate::hw::ordering::OrderingTable;
use crate::hw::packets::link;

/// How many slots lie behind those that sort by depth.
pub const LAYERS: usize = 8;

pub(super) const SCRATCHPAD: usize = 0x1F80_0000;
const SCRATCHPAD_BYTES: usize = 1024;

#[repr(C)]
struct Scratchpad<S> {
    vertices: [Projected; CLUSTER_VERTICES],
    pen: Pen,
    ink: Ink,
    state: S,
}

/// Where packets go. `slots` plus any offset within `slot_mask` lies in the table.
pub(super) struct Pen {
    pub cursor: *mut u32,
    /// A node may start before this. It is null if the table did not fit, or after an overflow.
    pub end: *mut u32,
    pub slots: *mut u32,
    pub slot_mask: u32,
    depth_slots: *mut u32,
    depth_mask: u32,
}

/// How the faces of a run are drawn. No value here can make a write go astray.
#[derive(Default)]
pub struct Ink {
    /// Slots per unit of depth in 16.16, divided by one, two and three.
    pub slot_scales: [u32; 3],
    /// What is added to a face's depth for sorting.
    pub bias: i32,
    /// The first depth that is too far.
    pub far: i32,
    /// What each colour is ANDed with.
    pub color_mask: u32,
    /// The texture's top left in its page, in both halves.
    pub texel_offset: u32,
    /// The CLUT's id, in the high half.
    pub clut: u32,
    /// The page's id, in the high half.
    pub page: u32,
    /// What a face's first word is ORed with, to blend it.
    pub command: u32,
    /// A command to send before each untextured face, or 0.
    pub prefix: u32,
    /// -1 to reverse the winding, or else 0.
    pub flip: i32,
    /// The depth at which fog starts.
    pub fog_near: i32,
    /// The depth that it takes to become complete.
    pub fog_range: i32,
    /// 2^24 over `fog_range`, rounded up.
    pub fog_scale: u32,
    /// If not 0, fog moves the CLUT by up to this many rows and leaves the colour alone.
    pub fog_rows: i32,
    /// Twice the pixels by which a texture may be out of place.
    pub warp: u32,
}

impl Ink {
    /// How thick the fog is at `depth`, from 0 to 4096.
    #[inline(always)]
    fn fog(&self, depth: u32) -> u32 {
        match depth as i32 - self.fog_near {
            ..=0 => 0,
            into if into >= self.fog_range => 4096,
            into => (into as u32 * self.fog_scale) >> 12,
        }
    }

    /// How far a colour at `depth` moves towards the fog's, from 0 to 4096.
    #[inline(always)]
    pub fn color_fog(&self, depth: u32, textured: bool) -> u32 {
        if textured && self.fog_rows != 0 {
            0
        } else {
            self.fog(depth)
        }
    }

    /// The CLUT of a face at `depth`, in the high half.
    #[inline(always)]
    pub fn clut_at(&self, depth: u32) -> u32 {
        match self.fog_rows {
            0 => self.clut,
            rows => {
                self.clut.wrapping_add_signed((self.fog(depth) as i32 * rows + 2048) >> 12 << 22)
            }
        }
    }

    /// The slot of a face at `depth`, in 16.16.
    #[inline(always)]
    pub(super) fn slot_at(&self, depth: u32) -> u32 {
        ((depth as i32 + self.bias).max(0).min(self.far - 1) as u32)
            .wrapping_mul(self.slot_scales[0])
    }
}

impl Pen {
    /// Puts the node of `words` at `node` into `slot`, which is in 16.16.
    ///
    /// # Safety
    ///
    /// The node must lie in the packet space, which shows that the table exists.
    #[inline(always)]
    pub unsafe fn attach(slots: *mut u32, mask: u32, slot: u32, node: *mut u32, words: usize) {
        // SAFETY: the mask keeps the offset aligned and within the table.
        unsafe {
            let onward = slots.byte_add((slot >> 14 & mask) as usize).replace(link(node));
            node.write(onward.wrapping_add((words as u32) << 24));
        }
    }
}

// These point into the scratchpad, and are good while a `Sorter` exists.
pub(super) const VERTICES: *mut [Projected; CLUSTER_VERTICES] = SCRATCHPAD as *mut _;
pub(super) const PEN: *mut Pen = (SCRATCHPAD + offset_of!(Scratchpad<()>, pen)) as *mut _;
pub(super) const INK: *mut Ink = (SCRATCHPAD + offset_of!(Scratchpad<()>, ink)) as *mut _;

/// Sorts packets by depth, and keeps an `S` in the scratchpad, which reads seven times as fast as
/// RAM. Only one can be in use, since there is only one frame for a table to borrow.
pub struct Sorter<'a, S> {
    table: OrderingTable<'a>,
    state: PhantomData<S>,
}

impl<'a, S: Copy> Sorter<'a, S> {
    const STATE: *mut S = (SCRATCHPAD + offset_of!(Scratchpad<S>, state)) as *mut S;

    /// `table` has a power of two of slots for depths, and then [`LAYERS`] more.
    pub fn new(table: OrderingTable<'a>, ink: Ink, state: S) -> Self {
        const { assert!(size_of::<Scratchpad<S>>() <= SCRATCHPAD_BYTES) };
        assert!(table.last_slot >= LAYERS);
        let (slots, mask) = (table.slots, (table.last_slot - LAYERS) as u32 * 4);
        let (cursor, end) = (table.packets.cursor, table.packets.end);
        // SAFETY: everything fits the scratchpad, and nothing else in the runtime uses that.
        unsafe {
            PEN.write(Pen {
                cursor,
                end,
                slots,
                slot_mask: mask,
                depth_slots: slots,
                depth_mask: mask,
            });
            INK.write(ink);
            Self::STATE.write(state);
        }
        Self { table, state: PhantomData }
    }

    #[inline(always)]
    pub fn state(&self) -> &S {
        // SAFETY: `new` wrote it, and `self` stands for the scratchpad.
        unsafe { &*Self::STATE }
    }

    #[inline(always)]
    pub fn state_mut(&mut self) -> &mut S {
        // SAFETY: as in `state`.
        unsafe { &mut *Self::STATE }
    }

    #[inline(always)]
    pub fn ink(&self) -> &Ink {
        // SAFETY: as in `state`.
        unsafe { &*INK }
    }

    #[inline(always)]
    pub fn ink_mut(&mut self) -> &mut Ink {
        // SAFETY: as in `state`.
        unsafe { &mut *INK }
    }

    #[inline(always)]
    pub(super) fn pen(&mut self) -> &mut Pen {
        // SAFETY: as in `state`.
        unsafe { &mut *PEN }
    }

    /// Sorts what follows by depth or, whatever its depth, puts it in a layer: 0 is furthest back.
    #[inline(always)]
    pub fn set_layer(&mut self, layer: Option<u8>) {
        let pen = self.pen();
        (pen.slots, pen.slot_mask) = match layer {
            None => (pen.depth_slots, pen.depth_mask),
            Some(layer) => {
                let behind = LAYERS - usize::from(layer).min(LAYERS - 1);
                (pen.depth_slots.wrapping_add(behind).wrapping_byte_add(pen.depth_mask as usize), 0)
            }
        };
    }

    /// Whether the packet space has run out.
    #[inline(always)]
    pub fn is_full(&mut self) -> bool {
        self.pen().end.is_null()
    }

    /// Adds a node at `depth`. `fill` writes whole GPU commands, and says how many words they take.
    #[inline(always)]
    pub fn insert(&mut self, depth: u32, fill: impl FnOnce(&Ink, &mut [u32; FIFO_WORDS]) -> usize) {
        let Pen { cursor, end, slots, slot_mask, .. } = *self.pen();
        if cursor >= end {
            self.pen().end = ptr::null_mut();
            return;
        }
        // SAFETY: a node of any size may start before `end`.
        unsafe {
            let words = fill(self.ink(), &mut *cursor.add(1).cast()).min(FIFO_WORDS);
            Pen::attach(slots, slot_mask, self.ink().slot_at(depth), cursor, words);
            self.pen().cursor = cursor.add(1 + words);
        }
    }
}

impl<S> Drop for Sorter<'_, S> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: `new` wrote the pen.
        (self.table.packets.cursor, self.table.packets.end) =
            unsafe { ((*PEN).cursor, (*PEN).end) };
    }
}
