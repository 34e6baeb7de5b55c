//! Works a mesh's triangles into the faces that the console draws best. Positions here are in model
//! units, and in the source's axes.

mod buried;
mod convex;
mod cutting;
pub mod decks;
mod grid;
mod host;
mod polygons;
mod quads;
mod rays;
mod round;
pub mod seams;
mod shells;
pub mod sides;
mod simplify;
pub mod swatches;
mod tiling;

pub use buried::Hosts;
pub use convex::outlines;
pub use grid::{CELL, METRE};
pub use polygons::{cut, halve, join, Cells};
pub use round::{round, Corner, Polygon, TexelGrid};
pub use simplify::simplify;
