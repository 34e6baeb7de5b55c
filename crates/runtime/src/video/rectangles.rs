//! A run of rectangles that can still be moved after they are written, as text needs.

use clutch_core::packet::{DrawMode, Packet, Rectangle, TexturedRectangle, Then};

use super::packets::Packets;

/// Every node of the run has a tag and four words, of which the second is a position.
const NODE_WORDS: usize = 1 + TexturedRectangle::WORDS;
const POSITION: usize = 2;

/// The end of a frame's packets, to which only nodes of one shape are added.
pub struct Rectangles(Packets);

/// The start of a node of a run, or its end. It is of use only with the run that gave it.
#[derive(Clone, Copy)]
pub struct Mark(*mut u32);

impl Rectangles {
    #[inline(always)]
    pub fn new(packets: Packets) -> Self {
        Self(packets)
    }

    #[inline(always)]
    pub fn into_packets(self) -> Packets {
        self.0
    }

    #[inline(always)]
    pub fn take(&mut self) -> Self {
        Self(self.0.take())
    }

    #[inline(always)]
    pub fn push(&mut self, rectangle: TexturedRectangle) {
        self.0.push(rectangle);
    }

    /// Adds it if there is room. If not, the frame is not yet counted as cut short.
    #[inline(always)]
    pub fn try_push(&mut self, rectangle: TexturedRectangle) -> bool {
        let has_room = self.0.cursor < self.0.end;
        if has_room {
            self.0.push(rectangle);
        }
        has_room
    }

    /// A rectangle of no size gives the node the shape of the others.
    #[inline(always)]
    pub fn set_mode(&mut self, mode: DrawMode) {
        self.0.push(Then(Rectangle::new(0, 0, 0), mode));
    }

    #[inline(always)]
    pub fn mark(&self) -> Mark {
        Mark(self.0.cursor)
    }

    #[inline(always)]
    pub fn reposition(
        &mut self,
        Mark(mut node): Mark,
        Mark(end): Mark,
        change: impl Fn(u32) -> u32,
    ) {
        while node < end {
            // SAFETY: the nodes between two marks of this run are written and have that shape, and
            // DMA does not have the buffer while the run holds its writer.
            unsafe {
                node.add(POSITION).write(change(node.add(POSITION).read()));
                node = node.add(NODE_WORDS);
            }
        }
    }
}
