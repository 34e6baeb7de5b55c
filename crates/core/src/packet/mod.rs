//! The GPU's drawing commands, as structs that have the layout of their words.
//!
//! Nothing is encoded when a packet is sent: its bytes are copied as they are.

pub mod command;
mod polygon;
mod rectangle;
mod state;

pub use polygon::{
    Flat, Gouraud, OptionalWord, Polygon, PolygonLayout, Shading, Textured, Untextured, Vertex,
};
pub use rectangle::{FillRectangle, Rectangle, TexturedRectangle, TexturedSquare};
pub use state::{ClearCache, DrawArea, DrawMode, PlainDrawing};

/// Whole GPU commands. Each type that has this trait is made of `u32` alone, with no padding.
pub trait Packet: Copy + sealed::Sealed {
    /// How many words it has.
    const WORDS: usize = size_of::<Self>() / 4;
}

impl<P: Copy + sealed::Sealed> Packet for P {}

/// Two packets that are sent one after the other.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Then<A, B>(pub A, pub B);

mod sealed {
    use super::*;

    /// The runtime reads a packet as words, so no other crate may add to these.
    pub trait Sealed {}

    impl<const N: usize> Sealed for [u32; N] {}
    impl<A: Sealed, B: Sealed> Sealed for Then<A, B> {}
    impl<const N: usize, S: Shading, T: polygon::OptionalWord> Sealed for Polygon<N, S, T> {}
    impl Sealed for FillRectangle {}
    impl Sealed for Rectangle {}
    impl Sealed for TexturedRectangle {}
    impl Sealed for TexturedSquare {}
    impl Sealed for ClearCache {}
    impl Sealed for DrawArea {}
    impl Sealed for DrawMode {}
    impl Sealed for PlainDrawing {}
}
