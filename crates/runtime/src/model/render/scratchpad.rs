//! What the renderer keeps in the scratchpad, the CPU's 1 KiB of fast memory.

use core::ptr;

use clutch_core::model::mesh::layout::CLUSTER_VERTICES;

use super::{Projected, Settings};
use crate::video::packets::link;

const SCRATCHPAD: usize = 0x1F80_0000;
pub const SCRATCHPAD_BYTES: usize = 1024;

#[repr(C)]
pub struct Scratchpad<S> {
    /// These come first, so that a vertex's slot is its offset.
    pub vertices: [Projected; CLUSTER_VERTICES],
    pub writer: TableWriter,
    pub settings: Settings,
    pub walk: Walk,
    pub state: S,
}

/// Where packets go. `slots` plus any offset within `slot_mask` lies in the table.
#[derive(Clone, Copy)]
pub struct TableWriter {
    pub cursor: *mut u32,
    /// A node may start before this. It is null if the table did not fit, or after an overflow.
    pub end: *mut u32,
    pub slots: *mut u32,
    pub slot_mask: u32,
    pub depth_slots: *mut u32,
    pub depth_mask: u32,
}

impl TableWriter {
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
pub fn scratchpad<S>() -> *mut Scratchpad<S> {
    // If the compiler knew this address, it would load it anew for each field. Assembly hides it.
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

/// No record's packet is more than this many times its size.
pub const GROWTH: usize = 3;

/// Draws the records between two addresses, given their run's first word. It returns the second
/// address, which saves the caller a register.
///
/// A `Sorter` must exist, the addresses must lie in one slice, and there must be room at the cursor
/// for [`GROWTH`] times that.
pub type PlainLoop = unsafe fn(*const u32, *const u32, u32) -> *const u32;

/// The loop for each kind of face, and from 16 on for blocks.
pub type PlainLoops = [PlainLoop; 32];

/// How far the plain loops have got in a mesh. The stack would be slower to read.
pub struct Walk {
    pub loops: &'static PlainLoops,
    pub mesh_end: *const u32,
    pub cluster_end: *const u32,
    pub run: *const u32,
}
