//! Writes the indexed meshes that the console draws a glTF or an OBJ from.

mod cluster;
mod colors;
pub mod sorting;
mod tree;

pub use colors::ColorTable;
pub use tree::{assembly, mesh, transform, Level, Piece};
