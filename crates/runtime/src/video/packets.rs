//! A frame's packets: a chain of nodes in a `'static` buffer, which DMA sends in the background.
//!
//! A node is a tag, `words << 24 | next`, and then its words. Nodes are laid end to end, each
//! pointing to the next, so adding one needs no read. Empty nodes join the runs of each layer.

use core::marker::PhantomData;
use core::ptr;

use clutch_core::packet::{Packet, TexturedRectangle};

use crate::hw::cpu::{opaque, unroll};
use crate::hw::dma;
use crate::hw::gpu::{self, FIFO_WORDS};

/// How many layers a frame has.
pub const LAYERS: usize = 8;

/// A buffer starts with an empty node for each layer, and then where each layer now ends.
const HEADER_WORDS: usize = 2 * LAYERS;
/// Past `end` there is room for the largest node and the links that close the frame.
const SLACK_WORDS: usize = 1 + FIFO_WORDS + 2;
/// The least that two buffers can be made from.
pub const MIN_WORDS: usize = 2 * (HEADER_WORDS + SLACK_WORDS + 32);

const END_OF_CHAIN: u32 = 0x00FF_FFFF;

/// An empty node that leads to `next`.
#[inline(always)]
pub(crate) fn link(next: *const u32) -> u32 {
    // Statics are in KSEG0. Subtracting, unlike masking, folds into the caller's constant.
    (next.expose_provenance() as u32).wrapping_sub(0x8000_0000)
}

/// The first word of a node of `words`, which leads on to where the empty node `onward` does.
#[inline(always)]
pub(crate) fn tag(onward: u32, words: usize) -> u32 {
    onward.wrapping_add((words as u32) << 24)
}

/// Two buffers: DMA reads one while the other is written.
pub struct Buffers {
    building: *mut u32,
    sent: *mut u32,
    words: usize,
}

impl Buffers {
    /// Halves `space`, which must hold [`MIN_WORDS`].
    #[inline]
    pub fn new(space: &'static mut [u32]) -> Self {
        assert!(space.len() >= MIN_WORDS, "the packet space is too small");
        let words = space.len() / 2;
        let building = space.as_mut_ptr();
        Self { building, sent: building.wrapping_add(words), words }
    }

    /// Starts a chain in the free buffer, on layer 0.
    ///
    /// The writer must not outlive the next [`Self::send`], and only one may be in use: `Frame`
    /// sees to both by borrowing the console.
    #[inline]
    pub fn begin(&mut self) -> Packets {
        let base = self.building;
        // SAFETY: the header and the slack fit, by `new`'s check, and DMA is done with this buffer.
        unsafe {
            // This runs from a cold cache, where a loop is as quick as the code that unrolling makes.
            for layer in 0..opaque(LAYERS) {
                base.add(layer).write(link(base.add(layer + 1)));
                base.add(LAYERS + layer).write(layer as u32);
            }
            base.add(LAYERS - 1).write(END_OF_CHAIN);
            let mut packets = Packets {
                cursor: base.add(HEADER_WORDS),
                end: base.add(self.words - SLACK_WORDS),
                not_send: PhantomData,
            };
            self.enter(&mut packets, 0);
            packets
        }
    }

    /// Moves from layer `from` to the end of layer `to`. A full buffer stays where it is.
    #[inline]
    pub fn switch(&mut self, packets: &mut Packets, from: usize, to: usize) -> bool {
        packets.has_room() && {
            self.leave(packets, from);
            self.enter(packets, to);
            true
        }
    }

    #[inline]
    fn enter(&mut self, packets: &mut Packets, layer: usize) {
        // SAFETY: the header holds an offset into this buffer for every layer.
        unsafe {
            let tail = self.building.add(LAYERS + layer % LAYERS).read();
            self.building.add(tail as usize).write(link(packets.cursor));
        }
    }

    #[inline]
    fn leave(&mut self, packets: &mut Packets, layer: usize) {
        let layer = layer % LAYERS;
        let last = layer == LAYERS - 1;
        // SAFETY: the cursor never passes `end` by more than a node, which leaves slack for this.
        unsafe {
            let onward = if last { END_OF_CHAIN } else { link(self.building.add(layer + 1)) };
            packets.cursor.write(onward);
            let tail = packets.cursor.offset_from(self.building);
            self.building.add(LAYERS + layer).write(tail as u32);
            packets.cursor = packets.cursor.add(1);
        }
    }

    /// Ends the chain, whose writer is on `layer`, and returns the bytes it took.
    #[inline]
    pub fn close(&mut self, mut packets: Packets, layer: usize) -> usize {
        self.leave(&mut packets, layer);
        packets.cursor.addr() - self.building.addr()
    }

    /// Starts sending the closed chain, once the last one is drawn.
    #[inline]
    pub fn send(&mut self) {
        gpu::wait_drawn();
        // SAFETY: the buffer is `'static`, and the swap keeps writers off it until the next send.
        unsafe { dma::send_chain(self.building) };
        (self.building, self.sent) = (self.sent, self.building);
    }
}

/// Where the next node goes. Once one does not fit, none does, so a frame is only ever cut short.
pub struct Packets {
    pub(crate) cursor: *mut u32,
    /// A node of any size may start before this. Null once the buffer has overflowed.
    pub(crate) end: *mut u32,
    not_send: PhantomData<*mut ()>,
}

impl Packets {
    /// A writer that has no room.
    pub const NONE: Self =
        Self { cursor: ptr::null_mut(), end: ptr::null_mut(), not_send: PhantomData };

    /// Whether another node fits. If not, the frame has overflowed.
    #[inline(always)]
    pub fn has_room(&mut self) -> bool {
        self.cursor < self.end || {
            self.end = ptr::null_mut();
            false
        }
    }

    #[inline(always)]
    pub fn overflowed(&self) -> bool {
        self.end.is_null()
    }

    /// Adds a node that holds `packet`.
    #[inline(always)]
    pub fn push<P: Packet>(&mut self, packet: P) {
        if self.has_room() {
            // SAFETY: just checked.
            unsafe { self.write(link(self.cursor.wrapping_add(P::WORDS + 1)), packet) };
        }
    }

    /// Adds a node for each of the [pieces](TexturedRectangle::pieces) of `whole`.
    #[inline(always)]
    pub fn push_pieces(&mut self, whole: TexturedRectangle) {
        if self.has_room() {
            // SAFETY: just checked.
            unsafe {
                // A call has only four registers for its arguments, so the command goes ahead.
                self.cursor.add(1).write(whole.command);
                self.cursor = write_pieces(self.cursor, whole.position, whole.texel, whole.size);
            }
        }
    }

    /// Writes a node that leads on to `onward`.
    ///
    /// # Safety
    ///
    /// [`Self::has_room`] must have said yes since the last node.
    #[inline(always)]
    pub(super) unsafe fn write<P: Packet>(&mut self, onward: u32, packet: P) {
        const { assert!(P::WORDS <= FIFO_WORDS) };
        let words = (&raw const packet).cast::<u32>();
        // SAFETY: a packet is made of words, and the slack past `end` holds the largest node.
        unsafe {
            self.cursor.write(tag(onward, P::WORDS));
            unroll!(index < P::WORDS => self.cursor.add(1 + index).write(words.add(index).read()));
            self.cursor = self.cursor.add(P::WORDS + 1);
        }
    }

    /// Moves the writer out, and leaves one that has no room.
    #[inline(always)]
    pub fn take(&mut self) -> Self {
        let taken = Self { ..*self };
        self.end = ptr::null_mut();
        taken
    }
}

/// Writes the pieces of a rectangle whose command is in place, and returns where they end.
///
/// # Safety
///
/// As for [`Packets::write`].
#[inline(never)]
unsafe fn write_pieces(cursor: *mut u32, position: u32, texel: u32, size: u32) -> *mut u32 {
    const NODE_WORDS: usize = 1 + TexturedRectangle::WORDS;
    const { assert!(3 * NODE_WORDS <= 1 + FIFO_WORDS) };
    let mut packets = Packets { cursor, ..Packets::NONE };
    // SAFETY: the three nodes together take no more room than the largest one does.
    unsafe {
        let whole = TexturedRectangle { command: cursor.add(1).read(), position, texel, size };
        whole.pieces(|piece| packets.write(link(packets.cursor.wrapping_add(NODE_WORDS)), piece));
    }
    packets.cursor
}
