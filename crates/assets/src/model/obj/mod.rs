//! Reads Wavefront OBJ, with its MTL.

mod geometry;
mod lines;
mod materials;
mod outline;

pub use geometry::read;
